// Package clitest tests a suite through its command line, with testscript. A test binary plays utest_run, with the
// cases that it has registered:
//
//	func TestMain(m *testing.M)    { clitest.Main(m, kernels) }
//	func TestScripts(t *testing.T) { clitest.Run(t, "testdata/script") }
//
// Besides testscript's commands, a script has "exits STATUS COMMAND...", which is exec with an exact exit status.
package clitest

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest/cli"
)

// Main is a TestMain. It puts utest_run on the PATH, for scripts and for Go tests.
func Main(m *testing.M, kernels fs.FS, options ...cli.Option) {
	pocl.Use()
	options = append(options, cli.NoWarnings()) // as utest_run has

	testscript.Main(m, map[string]func(){"utest_run": func() { cli.Main(kernels, options...) }})
}

// Run runs the *.txtar scripts of a folder. Each of env is NAME=VALUE.
func Run(t *testing.T, dir string, env ...string) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir: dir, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(e *testscript.Env) error {
			for _, variable := range os.Environ() {
				// The driver keeps its cache, and the go command its own, under the real home.
				for _, prefix := range []string{"HOME=", "XDG_CACHE_HOME=", "OCL_", "POCL_", "LD_LIBRARY_PATH=", "GO"} {
					if strings.HasPrefix(variable, prefix) {
						e.Vars = append(e.Vars, variable)
					}
				}
			}
			e.Vars = append(e.Vars, env...)
			return nil
		},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS COMMAND...")
	}
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit := new(*exec.ExitError); errors.As(err, exit) {
		status, err = (*exit).ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}
