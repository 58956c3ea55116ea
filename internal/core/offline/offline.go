// Package offline compiles OpenCL C to SPIR-V with clang and llvm-spirv, for one device.
package offline

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/wording"
	"github.com/oclutest/oclutest/utest/cl"
)

// Tools names the programs. Without a Validator, modules go to the driver unchecked.
type Tools struct{ Clang, Translator, Validator string }

// Debian gives these programs the number of their LLVM release, and the translator reads no later release's output.
const oldestLLVM, newestLLVM = 15, 30

// Find returns the tools with each one's path: that of the given name, or else of the newest pair that is installed.
func (t Tools) Find() (found Tools, err error) {
	suffix := ""
	for release := newestLLVM; release >= oldestLLVM && suffix == ""; release-- {
		if s := fmt.Sprint("-", release); installed("clang"+s) && installed("llvm-spirv"+s) {
			suffix = s
		}
	}
	found.Validator, _ = locate("spirv-val")
	if found.Clang, err = locate(cmp.Or(t.Clang, "clang"+suffix)); err == nil {
		found.Translator, err = locate(cmp.Or(t.Translator, "llvm-spirv"+suffix))
	}
	return found, err
}

func installed(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}

// locate returns a path that holds in any working folder.
func locate(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// An Error is a failure of the tools, which says nothing of a driver.
type Error struct {
	Tool string
	Why  string // in one line
}

func (e *Error) Error() string {
	return fmt.Sprintf("the offline tools cannot make the SPIR-V, which is not the driver's fault: %s: %s", e.Tool, e.Why)
}

// A Unit is what to compile.
type Unit struct {
	Text, Options string
	// Linked says that other units may define what this one lacks.
	Linked bool
}

// Compile returns a module of the latest version that the device and the tools share. Its error is an *Error.
func (t Tools) Compile(unit Unit, caps *cl.Caps) ([]byte, error) {
	version, ok := Target(caps)
	if !ok {
		return nil, &Error{"llvm-spirv", "the device lists no version of SPIR-V up to " + latestSPIRV.String()}
	}
	bitcode, err := pipe(t.Clang, clangArguments(unit, caps), []byte(preamble(caps)+unit.Text))
	if err != nil {
		return nil, err
	}
	module, err := pipe(t.Translator, translatorArguments(version, caps), bitcode)
	if err != nil {
		return nil, err
	}
	if err := checkModule(module, caps, unit.Linked); err != nil {
		return nil, &Error{filepath.Base(t.Translator), err.Error()}
	}
	if t.Validator != "" {
		if _, err := pipe(t.Validator, []string{"--target-env", "spv" + version.String(), "-"}, module); err != nil {
			return nil, err
		}
	}
	return module, nil
}

// toolTimeout is well under a case's usual limit, so that a tool that hangs costs no worker.
const toolTimeout = 30 * time.Second

func pipe(tool string, arguments []string, input []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), toolTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, tool, arguments...)
	cmd.Stdin, cmd.WaitDelay = bytes.NewReader(input), time.Second
	output, err := cmd.Output()
	if err == nil {
		return output, nil
	}
	why := cmp.Or(ctx.Err(), err).Error()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		why = cmp.Or(lo.Ellipsis(wording.FirstError(string(exit.Stderr)), 300), why)
	}
	return nil, &Error{filepath.Base(tool), why}
}
