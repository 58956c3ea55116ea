package ledger

import (
	_ "embed"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/baselines"
	_ "github.com/oclutest/oclutest/cases"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

var (
	record = flag.String("record", "", "run these selectors, and add what they check to checked.tsv")
	driver = flag.String("driver", "pocl-3.1", "the name in checked.tsv of the driver that the tests run on")
)

const checkedFile = "testdata/checked.tsv"

func TestMain(m *testing.M) {
	// This makes an invalid call, and accepts any error.
	utest.Register("planted/lax", func(t *utest.T) {
		utest.Finish(t)
		_, err := cl.CreateBuffer(t.Context(), 0, 0, nil)
		utest.Assert(t, err != nil)
	})
	for _, c := range registry.All() {
		if run := c.Run; run != nil {
			c.Run = func(outer *harness.Case) { testify(outer, c, run) }
		}
	}
	clitest.Main(m, kernels.FS)
}

// rows returns the fields of each line of a table, but for its comments.
func rows(file string) [][]string { return parse(string(lo.Must(os.ReadFile(file)))) }

func parse(table string) (all [][]string) {
	for line := range strings.Lines(table) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			all = append(all, strings.Split(line, "\t"))
		}
	}
	return all
}

//go:embed testdata/inventory.tsv
var inventoryText string

type items struct {
	all     []string
	has     map[string]bool
	askedBy map[string][]string // the queries and limits, by their call and value
}

var inventory = sync.OnceValue(func() items {
	list := items{has: map[string]bool{}, askedBy: map[string][]string{}}
	for _, row := range parse(inventoryText) {
		list.all, list.has[row[0]] = append(list.all, row[0]), true
		if len(row) > 1 {
			list.askedBy[row[1]] = append(list.askedBy[row[1]], row[0])
		}
	}
	return list
})

// A sighting is the case that checks an item, and the driver on which it was seen to.
type sighting struct{ caseName, driver string }

func checked() map[string]sighting {
	return lo.SliceToMap(rows(checkedFile), func(row []string) (string, sighting) { return row[0], sighting{row[1], row[2]} })
}

// evidenceOf returns each case's result, whose notes are the evidence. The cases run in workers, since some crash the
// driver, and those give none.
func evidenceOf(t *testing.T, selectors ...string) map[string]result.Result {
	file := filepath.Join(t.TempDir(), "results.json")
	out, _ := exec.Command("utest_run", append(selectors, "--baseline", "none", "--json", file)...).CombinedOutput()
	runs, err := report.Load(file)
	if err != nil || !runs[0].Finished {
		t.Fatalf("the run did not finish: %v\n%s", err, out)
	}
	return lo.SliceToMap(runs[0].Results, func(r *result.Result) (string, result.Result) { return r.Name, *r })
}

// TestRecord prefers a case that is about the item, and then one that the ledger runs already.
func TestRecord(t *testing.T) {
	if *record == "" {
		return
	}
	evidence, ledger := evidenceOf(t, strings.Fields(*record)...), checked()
	for _, mark := range []string{aimed, ""} {
		named := lo.Keyify(lo.MapToSlice(ledger, func(_ string, s sighting) string { return s.caseName }))
		first, rest := lo.FilterReject(slices.Sorted(maps.Keys(evidence)), func(name string, _ int) bool { return lo.HasKey(named, name) })
		for _, name := range append(first, rest...) {
			for _, note := range evidence[name].Notes {
				if item, ok := strings.CutSuffix(note, mark); ok && inventory().has[item] && !lo.HasKey(ledger, item) {
					ledger[item] = sighting{name, *driver}
				}
			}
		}
	}
	lines := lo.MapToSlice(ledger, func(item string, s sighting) string { return item + "\t" + s.caseName + "\t" + s.driver + "\n" })
	slices.Sort(lines)
	lo.Must0(os.WriteFile(checkedFile, []byte(strings.Join(lines, "")), 0o666))
}

func TestTheNamedCasesCheckTheirItems(t *testing.T) {
	const lax = "planted/lax"
	known, isAnother := anotherPoCL(t)
	here := map[string]string{}
	for item, s := range checked() {
		if registry.Lookup(s.caseName) == nil || !inventory().has[item] {
			t.Fatalf("%s: the item, or its case %s, does not exist", item, s.caseName)
		}
		if s.driver == *driver && !known.Lists(s.caseName) {
			here[item] = s.caseName
		}
	}
	results := evidenceOf(t, append(lo.Uniq(lo.Values(here)), lax)...)
	if isAnother {
		// CL_INVALID_OPERATION is mostly the status for a feature that the device lacks, and this one may have it.
		here = lo.OmitBy(here, func(item, name string) bool {
			return results[name].Status == result.Skip || strings.HasSuffix(item, " CL_INVALID_OPERATION")
		})
	}
	if len(here) == 0 {
		t.Fatalf("no line of %s for %s can be checked", checkedFile, *driver)
	}
	for item, name := range here {
		if notes := results[name].Notes; !slices.Contains(notes, item) && !slices.Contains(notes, item+aimed) && !lackedMemory(name, notes) {
			t.Errorf("%s no longer checks %q; take the line out of %s, and use -record", name, item, checkedFile)
		}
	}
	if notes := strings.Join(results[lax].Notes, "\n"); notes == "" || strings.Contains(notes, "error clCreateBuffer") {
		t.Errorf("a case that accepts any error has the evidence %q", notes)
	}
}

// anotherPoCL reports whether the lines of one PoCL are being checked on another, and gives that one's known bugs. A case
// that meets such a bug, or needs what that release lacks, may end before it comes to its item.
func anotherPoCL(t *testing.T) (known expect.Judge, isAnother bool) {
	if !strings.HasPrefix(*driver, "pocl-") {
		return known, false
	}
	baseline := lo.Must(expect.Bundled(baselines.FS, pocl.Device(t).Device, "", ""))
	if baseline != nil && strings.HasPrefix(baseline.Name, *driver+" ") {
		return known, false
	}
	known.Bind(baseline, func() []string { return registry.Names(registry.All()) })
	return known, true
}

// lackedMemory reports whether a large case has not run, as on a small machine.
func lackedMemory(name string, notes []string) bool {
	return registry.Lookup(name).Memory != nil && len(notes) == 0
}

// The classes of an item, as the columns of docs/ledger.md have them.
var classes = []string{"seen", "unseen", "uncheckable", "open"}

func TestEachItemHasACaseOrAReason(t *testing.T) {
	ledger, reasons, used := checked(), rows("testdata/unchecked.tsv"), map[string]bool{}
	counts := map[[2]string]int{}
	for _, item := range inventory().all {
		kind, _, _ := strings.Cut(item, " ")
		if s, ok := ledger[item]; ok {
			counts[[2]string{kind, "seen"}]++
			t.Logf("%s: %s, on %s", item, s.caseName, s.driver)
			continue
		}
		reason, ok := lo.Find(reasons, func(row []string) bool { return lo.Must(path.Match(row[0], item)) })
		if !ok {
			t.Errorf("%s has no case and no reason", item)
			continue
		}
		used[reason[0]] = true
		counts[[2]string{kind, reason[1]}]++
		t.Logf("%s: %s: %s", item, reason[1], reason[2])
	}
	for _, row := range reasons {
		if !used[row[0]] || !slices.Contains(classes[1:], row[1]) {
			t.Errorf("the reason for %q is not needed, or has no class", row[0])
		}
		if name, _, _ := strings.Cut(row[2], ": "); row[1] == "unseen" && registry.Lookup(name) == nil {
			t.Errorf("the reason for %q does not begin with a case's name", row[0])
		}
	}

	page := string(lo.Must(os.ReadFile("../../../docs/ledger.md")))
	for _, kind := range []string{"call", "query", "error", "option", "macro", "limit"} {
		figures := lo.Map(classes, func(class string, _ int) int { return counts[[2]string{kind, class}] })
		line := fmt.Sprintf("| `%s` | %d | %d | %d | %d | %d |", kind, lo.Sum(figures), figures[0], figures[1], figures[2], figures[3])
		if !strings.Contains(page, line) {
			t.Errorf("docs/ledger.md lacks the line %s", line)
		}
	}
}

func TestTheChangesOf31NameCasesThatExist(t *testing.T) {
	_, section, _ := strings.Cut(string(lo.Must(os.ReadFile("../../../docs/ledger.md"))), "## What OpenCL 3.1 changed")
	section, _, _ = strings.Cut(section, "\n## ")
	names := regexp.MustCompile("`(\\w+/[^`]+)`").FindAllStringSubmatch(section, -1)
	if len(names) == 0 {
		t.Fatal("docs/ledger.md names no case for the changes")
	}
	for _, name := range names {
		if !slices.ContainsFunc(registry.All(), func(c *registry.Case) bool { return strings.HasPrefix(c.Name+"/", name[1]+"/") }) {
			t.Errorf("docs/ledger.md names %s, which is no case or family", name[1])
		}
	}
}
