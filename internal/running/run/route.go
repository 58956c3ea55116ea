package run

import (
	"fmt"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/offline"
	"github.com/oclutest/oclutest/internal/running/setting"
	"github.com/oclutest/oclutest/utest/cl"
)

// findTools settles once which offline tools the workers use.
func (s *Settings) findTools() (err error) {
	if s.Route != harness.ViaSPIRV {
		return nil
	}
	if s.Tools, err = s.Tools.Find(); err != nil {
		return fmt.Errorf("%s spirv needs clang and llvm-spirv of one release, such as Debian 12's clang-15 and llvm-spirv-15 or "+
			"Debian 13's clang-19 and llvm-spirv-19; --clang and --llvm-spirv name others: %w", setting.Name("via"), err)
	}
	if s.Tools.Validator == "" {
		s.Notice("spirv-val is not installed (Debian: spirv-tools), so an invalid module would count against the driver")
	}
	return nil
}

// checkRoute refuses a route that the device lacks. The cases without a program would pass, and so would the run.
func (s Settings) checkRoute(caps *cl.Caps) error {
	var lacking string
	switch s.Route {
	case harness.ViaSPIRV:
		if _, ok := offline.Target(caps); !ok {
			lacking = "lists no version of SPIR-V that the tools can write"
		}
	case harness.ViaLink:
		if !caps.HasLinker() {
			lacking = "has no linker"
		}
	}
	if lacking != "" {
		return fmt.Errorf("%s %s: %s %s", setting.Name("via"), s.Route, caps.Name, lacking)
	}
	return s.tryTools(caps)
}

// tryTools refuses offline tools that can compile nothing for the device, under the run's options. Every program would skip.
func (s Settings) tryTools(caps *cl.Caps) error {
	if s.Route != harness.ViaSPIRV {
		return nil
	}
	trivial := offline.Unit{Text: "__kernel void utest_trivial(__global int *utest_out) { *utest_out = 1; }", Options: s.BuildOptions}
	if _, err := s.Tools.Compile(trivial, caps); err != nil {
		return fmt.Errorf("%s spirv fails on a trivial kernel; --clang and --llvm-spirv name other tools: %w", setting.Name("via"), err)
	}
	return nil
}
