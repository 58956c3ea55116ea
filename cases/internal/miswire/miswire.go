// Package miswire runs cases on a real driver with a fault in a kernel's text or in a call, for the tests that see
// each kind of check fail.
package miswire

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Fault is one thing that a driver could get wrong.
type Fault struct {
	Case string
	Part string // the part that must notice, and pass without the fault; empty for the whole case
	Says string // some of the failure's message

	// Either Old becomes New in a kernel file,
	File, Old, New string
	// or Spoil replaces each call of an entry point.
	Call  string
	Spoil func(args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error)
}

// Succeed is a Spoil that does nothing and reports success.
func Succeed([]icd.Arg, func() (uintptr, error)) (uintptr, error) { return uintptr(cl.Success), nil }

// Argument returns a Spoil that passes another value for one argument.
func Argument(index int, value icd.Arg) func([]icd.Arg, func() (uintptr, error)) (uintptr, error) {
	return func(args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
		args[index] = value
		return proceed()
	}
}

// Check runs each fault's case without the fault and with it.
func Check(t *testing.T, faults map[string]Fault) {
	device := clitest.Device(t).Handle()
	for name, f := range faults {
		t.Run(name, func(t *testing.T) {
			if r := (Fault{Case: f.Case}).run(t, device); r.Status == result.Skip || f.noticed(r) {
				t.Fatalf("without the fault: %v: %s", r.Status, r.Message)
			}
			if r := f.run(t, device); !f.noticed(r) || !strings.Contains(r.Message, f.Says) {
				t.Errorf("with the fault: %v: %s\nwant a failure that says %q", r.Status, r.Message, f.Says)
			}
		})
	}
}

func (f Fault) noticed(r result.Result) bool {
	return r.Status == result.Fail && (f.Part == "" || slices.Contains(r.Parts, f.Part))
}

func (f Fault) run(t *testing.T, device cl.Device) result.Result {
	c := registry.Lookup(f.Case)
	if c == nil {
		t.Fatalf("there is no case %s", f.Case)
	}
	options := harness.Options{Seed: 1}
	if f.File != "" {
		options.KernelDir = f.rewrite(t)
	}
	session := harness.NewSession(device, kernels.FS, options)
	defer session.Close()
	return session.Run(c.Name, c.Run, harness.Setup{
		Watch: func(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
			if name == f.Call {
				return f.Spoil(args, proceed)
			}
			return proceed()
		},
	}).Result
}

// rewrite returns a folder that holds the faulty kernel file.
func (f Fault) rewrite(t *testing.T) string {
	text, err := kernels.FS.ReadFile(f.File)
	if err != nil || !strings.Contains(string(text), f.Old) {
		t.Fatalf("%s does not hold %q (%v)", f.File, f.Old, err)
	}
	dir := t.TempDir()
	path := filepath.Join(dir, f.File)
	if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
		err = os.WriteFile(path, []byte(strings.ReplaceAll(string(text), f.Old, f.New)), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
