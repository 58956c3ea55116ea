package released

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/baselines"
	_ "github.com/oclutest/oclutest/cases"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cli"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS, cli.Baselines(baselines.FS)) }

func lines(text []byte) []string { return strings.Split(strings.TrimSpace(string(text)), "\n") }

func TestEveryCaseNameRemains(t *testing.T) {
	listed := lo.Must(exec.Command("utest_run", "-l", "--benchmarks", "*").Output())
	gone, _ := lo.Difference(lines(lo.Must(os.ReadFile("testdata/names.txt"))), lines(listed))
	if len(gone) > 0 {
		t.Errorf("%d names are gone: %q", len(gone), gone)
	}
}

// Each line of flags.txt is a subcommand, which is empty for a plain run, a colon, and its flags.
func TestEveryFlagRemains(t *testing.T) {
	flagInHelp := regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)`)
	for _, line := range lines(lo.Must(os.ReadFile("testdata/flags.txt"))) {
		command, released, _ := strings.Cut(line, ":")
		help := lo.Must(exec.Command("utest_run", append(strings.Fields(command), "--help")...).Output())
		var current []string
		for _, match := range flagInHelp.FindAllStringSubmatch(string(help), -1) {
			current = append(current, match[1:]...)
		}
		if gone, _ := lo.Difference(strings.Fields(released), current); len(gone) > 0 {
			t.Errorf("utest_run %s has lost %q", command, gone)
		}
	}
}

// buildSuite builds the released suite as a module of its own, on today's framework.
func buildSuite(t *testing.T) (binary string) {
	dir := filepath.Join(t.TempDir(), "suite")
	workspace := fmt.Sprintf("go 1.26.0\nuse .\nuse %q\n", lo.Must(filepath.Abs("../../..")))
	lo.Must0(os.CopyFS(dir, os.DirFS("testdata/suite")))
	lo.Must0(os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module suite\ngo 1.26.0\n"), 0o666))
	lo.Must0(os.WriteFile(filepath.Join(dir, "go.work"), []byte(workspace), 0o666))
	if out, err := exec.Command("go", "build", "-C", dir).CombinedOutput(); err != nil {
		t.Fatalf("the released suite does not build: %v\n%s", err, out)
	}
	return filepath.Join(dir, "suite")
}

// resumable copies the stored results with the names of this machine's device, since a run resumes only on its own.
func resumable(t *testing.T, stored string) string {
	device := pocl.Device(t)
	names := strings.NewReplacer(`"pthread-haswell-AMD EPYC"`, strconv.Quote(device.Name), `"3.1+debian"`, strconv.Quote(device.Driver))
	text := names.Replace(string(lo.Must(os.ReadFile(filepath.Join(stored, "results.json")))))
	path := filepath.Join(t.TempDir(), "results.json")
	lo.Must0(os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestStoredFilesAndSuites(t *testing.T) {
	stored := lo.Must(filepath.Abs("testdata/stored"))
	clitest.Run(t, "testdata/script", "SUITE="+buildSuite(t), "STORED="+stored, "RESUMABLE="+resumable(t, stored))
}
