package repro

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
)

// PoCL 3.1 takes no SPIR-V, so this program is only compiled.
func TestByTheRouteOfSPIRVTheProgramHasAModuleAndNoSource(t *testing.T) {
	const source = "kernel void k(void) {}"
	s := candidate{
		Program:  program{Source: source, Route: harness.ViaSPIRV},
		Launches: []launch{{Kernel: "k", Global: []int{1}}}, Symptom: crash,
	}
	made := Request{Case: &registry.Case{Name: "planted"}}.write(s, []byte{3, 2, 0x23, 7}, "")
	text := made.Files[0].Text
	if !strings.Contains(text, "clCreateProgramWithIL(") || strings.Contains(text, "clCreateProgramWithSource") || made.Files[1] != (File{KernelFile, source}) {
		t.Errorf("got the files %v", made.Files)
	}
	cc := exec.Command("cc", "-std=c99", "-D_DEFAULT_SOURCE", "-Wall", "-Werror", "-fsyntax-only", "-x", "c", "-")
	cc.Stdin = strings.NewReader(text)
	if out, err := cc.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s\n%s", err, out, text)
	}
}
