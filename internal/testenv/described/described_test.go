package described

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/samber/lo"

	_ "github.com/oclutest/oclutest/cases"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// misdescribed are cases whose descriptions are wrong, each with what the test must say of it.
var misdescribed = map[string]struct {
	about utest.About
	says  string
}{
	"planted/no_kernel":    {utest.About{Kernel: utest.NoKernel(), Needs: []string{"images"}}, "makes a program"},
	"planted/other_file":   {utest.About{Kernel: utest.KernelFiles("api/advance"), Needs: []string{"images"}}, "reads smoke/ladder.cl"},
	"planted/other_kernel": {utest.About{Kernel: utest.KernelFiles("smoke/ladder:store_id"), Needs: []string{"images"}}, "creates the kernel store_constant"},
	"planted/no_needs":     {utest.About{Kernel: utest.KernelFiles("smoke/ladder")}, `skips without "images"`},
}

func TestMain(m *testing.M) {
	for name, planted := range misdescribed {
		utest.Register(name, func(t *utest.T) {
			utest.Require(t, utest.Images)
			utest.CreateKernelFromFile(t, "smoke/ladder", "store_constant")
		}, utest.DescribedBy(func() utest.About { return planted.about }))
	}
	for _, c := range registry.All() {
		if run := c.Run; run != nil {
			c.Run = func(outer *harness.Case) { inspect(outer, c, run) }
		}
	}
	clitest.Main(m, kernels.FS)
}

var everyCase = flag.Bool("every-case", false, "inspect all the cases of a table's family, and not only its last")

// sample has one case for each family that a table makes, and every other case.
func sample() []string {
	tables := []string{"builtin/", "operator/", "api/image/", "api/sampler/", "api/buffer/", "language/conversion/", "language/random/"}
	chosen := map[string]string{}
	for _, c := range registry.All() {
		key := c.Name
		if !*everyCase && strings.Count(key, "/") > lo.Ternary(strings.HasPrefix(key, "api/"), 2, 1) &&
			slices.ContainsFunc(tables, func(table string) bool { return strings.HasPrefix(key, table) }) {
			key = c.Family
		}
		if c.Run != nil {
			chosen[key] = c.Name
		}
	}
	return slices.Sorted(maps.Values(chosen))
}

func TestCasesDoAsTheyAreDescribed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "results.json")
	// The cases run in workers, since some crash the driver. Those go unjudged.
	out, _ := exec.Command("utest_run", append(sample(), "--baseline", "none", "--timeout", "5", "--json", file)...).CombinedOutput()
	runs, err := report.Load(file)
	if err != nil || !runs[0].Finished {
		t.Fatalf("the run did not finish: %v\n%s", err, out)
	}
	for _, r := range runs[0].Results {
		if planted, ok := misdescribed[r.Name]; ok && !strings.Contains(r.Message, planted.says) {
			t.Errorf("%s: got %q, want a failure that says %q", r.Name, r.Message, planted.says)
		} else if !ok && r.Status == result.Fail {
			t.Errorf("%s: %s", r.Name, r.Message)
		}
	}
	if judged := lo.CountBy(runs[0].Results, func(r *result.Result) bool { return r.Status == result.Pass }); judged < len(runs[0].Results)*95/100 {
		t.Errorf("only %d of %d cases were found right", judged, len(runs[0].Results))
	}
}

// inspect runs a case on both devices, and fails where it does what its description does not say.
func inspect(outer *harness.Case, c *registry.Case, run func(*harness.Case)) {
	outer.Checked()
	about, s := c.About(), outer.Session()
	actual := s.Caps
	defer func() { s.Caps, s.Finder.Embedded = actual, kernels.FS }()
	for _, caps := range []*cl.Caps{claimingMuch(*actual, about.Needs), claimingLittle(*actual)} {
		seen := &trace{}
		s.Caps, s.Finder.Embedded = caps, seen
		s.ReleasePrograms()
		outcome := s.Run(c.Name, run, harness.Setup{Watch: seen.watch})
		problems := seen.against(about.Kernel, outcome.Status == result.Pass)
		if outcome.Status == result.Skip && c.Missing == "" {
			problems = append(problems, unnamed(outcome.Message, about.Needs)...)
		}
		for _, problem := range problems {
			outer.Record(result.Failure{Kind: result.BrokenCase, Text: problem})
		}
	}
}

func claimingMuch(caps cl.Caps, needs []string) *cl.Caps {
	names := append(strings.Fields(strings.Join(needs, " ")), "cl_khr_fp16")
	caps.Extensions, caps.Features = slices.Concat(caps.Extensions, names), slices.Concat(caps.Features, names)
	return &caps
}

func claimingLittle(caps cl.Caps) *cl.Caps {
	caps.Version, caps.CVersion, caps.Embedded = cl.MakeVersion(1, 2), cl.MakeVersion(1, 2), true
	caps.Extensions, caps.Features, caps.Half, caps.Double = nil, nil, 0, 0
	return &caps
}

// unnamed complains of each need in a skip's message that the description lacks. A message may add figures to a need.
func unnamed(message string, needs []string) (problems []string) {
	for lacking := range strings.SplitSeq(strings.TrimPrefix(message, "needs "), " and ") {
		if !slices.ContainsFunc(needs, func(need string) bool { return strings.HasPrefix(lacking, need) }) {
			problems = append(problems, fmt.Sprintf("it skips without %q, which is not among its needs %q", lacking, needs))
		}
	}
	return problems
}

// A trace is what a case has done with kernels.
type trace struct {
	sync.Mutex
	files, kernels     []string
	programs, commands int
}

func (t *trace) Open(name string) (fs.File, error) {
	file, err := kernels.FS.Open(name)
	if err == nil {
		t.Lock()
		defer t.Unlock()
		t.files = append(t.files, name)
	}
	return file, err
}

// watch skips the compiler, and cuts short a case of many commands.
func (t *trace) watch(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
	const enough = 100
	t.Lock()
	switch {
	case name == "clCreateProgramWithSource":
		t.programs++
	case name == "clCreateKernel" && args[1].Value() != 0:
		t.kernels = append(t.kernels, icd.GoString(args[1].Value()))
	case strings.HasPrefix(name, "clEnqueue"):
		t.commands++
	}
	tooLong := t.commands > enough
	t.Unlock()
	switch {
	case (name == "clBuildProgram" || name == "clCompileProgram") && args[len(args)-2].Value() == 0: // no callback awaits it
		return uintptr(cl.Success), nil
	case tooLong && strings.HasPrefix(name, "clEnqueue") && name != "clEnqueueUnmapMemObject":
		return 0, fmt.Errorf("%s: enough has been seen", name)
	}
	return proceed()
}

// against returns where the trace contradicts a description. ended says that the case did all that it had to.
func (t *trace) against(k registry.Kernel, ended bool) (problems []string) {
	var files, named []string
	for _, name := range k.Files {
		file, kernel := registry.SplitKernel(name)
		files, named = append(files, file), append(named, kernel)
	}
	switch {
	case k.Source == registry.NoKernel && t.programs > 0:
		problems = append(problems, "it makes a program, and says that it has no kernel")
	case k.Source != registry.NoKernel && k.Source != registry.Assembled && ended && t.programs == 0:
		problems = append(problems, "it makes no program, and says that it has a kernel")
	}
	// The files after the first may be ones that it includes.
	if len(t.files) > 0 && !slices.Contains(files, path.Clean(t.files[0])) {
		problems = append(problems, fmt.Sprintf("it reads %s, which is not among its files %q", t.files[0], files))
	}
	if len(named) > 0 && !slices.Contains(named, "") {
		for _, kernel := range lo.Without(lo.Uniq(t.kernels), named...) {
			problems = append(problems, fmt.Sprintf("it creates the kernel %s, and names %q", kernel, named))
		}
	}
	return problems
}
