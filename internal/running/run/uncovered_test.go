package run_test

import (
	"slices"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/running/run"
)

func TestAnExtensionIsCoveredByACaseThatNeedsIt(t *testing.T) {
	needing := func(need, missing string) *registry.Case {
		return &registry.Case{
			Name: "needy", Run: func(*harness.Case) {}, Missing: missing,
			Describe: func() registry.About { return registry.About{Needs: []string{need}} },
		}
	}
	cases := []*registry.Case{
		needing("half precision (cl_khr_fp16)", ""), needing("cl_khr_subgroups or cl_intel_subgroups", ""),
		needing("cl_khr_command_buffer_mutable_dispatch", ""), needing("cl_intel_planar_yuv", "no driver has it"),
	}
	device := []string{"cl_khr_icd", "cl_khr_fp16", "cl_khr_command_buffer", "cl_intel_subgroups", "cl_intel_planar_yuv", "cl_khr_command_buffer"}
	if got, want := run.Uncovered(device, cases), []string{"cl_intel_planar_yuv", "cl_khr_command_buffer"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
