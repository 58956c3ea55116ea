package finding_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/finding"
)

// seenOn is a catalogue: the drivers on which each case fails.
type seenOn map[string][]string

func (s seenOn) SeenOn(name string, _ result.Failure) []string { return s[name] }

func failed(name string, failures ...result.Failure) *result.Result {
	return &result.Result{Name: name, Status: failures[0].Kind.Status(), Failures: failures}
}

func wrong(function, part string) result.Failure {
	return result.Failure{Kind: result.WrongValue, Function: function, Part: part, Wrong: 2, Total: 9}
}

func unwritten(function, part string) result.Failure {
	f := wrong(function, part)
	f.Unwritten = f.Wrong
	return f
}

func offBy(ulps float64, function string) result.Failure {
	f := wrong(function, "1")
	f.Error, f.Unit = ulps, "ulp"
	return f
}

func status(call, got, want string) result.Failure {
	return result.Failure{Kind: result.WrongStatus, Call: call, Got: got, Want: want}
}

func refusedQuery(query string) result.Failure {
	f := status("clGetDeviceInfo", "CL_INVALID_VALUE", result.Success)
	f.Query = query
	return f
}

func crash(library, offset, signal, assertion string) result.Failure {
	return result.Failure{Kind: result.Crashed, Library: library, Offset: offset, Signal: signal, Assertion: assertion}
}

func TestWhatMakesOneFinding(t *testing.T) {
	const copyA, copyB = "api/buffer/copy/plain", "api/buffer/fill/plain"
	for name, c := range map[string]struct {
		a, b *result.Result
		want int
	}{
		"one built-in on two types": {failed("builtin/sin/float", wrong("sin", "1")), failed("builtin/sin/double", wrong("sin", "1")), 1},
		"two built-ins":             {failed("builtin/sin/float", wrong("sin", "1")), failed("builtin/cos/float", wrong("cos", "1")), 2},
		"one built-in, wrong in two ways": {
			failed("builtin/sin/float", wrong("sin", "1")), failed("builtin/sin/double", wrong("sin", "special")), 2,
		},
		"a peculiar symptom in two built-ins": {
			failed("builtin/sin/float", unwritten("sin", "literal")), failed("builtin/cos/float", unwritten("cos", "literal")), 1,
		},
		"one call and status": {
			failed(copyA, status("clFlush", "CL_INVALID_VALUE", result.Success)),
			failed(copyB, status("clFlush", "CL_INVALID_VALUE", result.Success)), 1,
		},
		"one call and two statuses": {
			failed(copyA, status("clFlush", "CL_INVALID_VALUE", result.Success)),
			failed(copyB, status("clFlush", "CL_INVALID_EVENT", result.Success)), 2,
		},
		"two checks that one call lacks": {
			failed("api/error/clCreateBuffer/size_0", status("clCreateBuffer", result.Success, "CL_INVALID_BUFFER_SIZE")),
			failed("api/error/clCreateBuffer/size_above_limit", status("clCreateBuffer", result.Success, "CL_INVALID_BUFFER_SIZE")), 2,
		},
		"one check, on two types of image": {
			failed("api/image/errors/create/too_large/2d/x", status("clCreateImage", result.Success, "CL_INVALID_IMAGE_SIZE")),
			failed("api/image/errors/create/too_large/3d/y", status("clCreateImage", result.Success, "CL_INVALID_IMAGE_SIZE")), 1,
		},
		"a status that any fault may give": {
			failed(copyA, status("clFinish", "CL_OUT_OF_RESOURCES", result.Success)),
			failed(copyB, status("clFinish", "CL_OUT_OF_RESOURCES", result.Success)), 2,
		},
		"one crash site": {
			failed(copyA, crash("libx.so", "+0x10", "SIGSEGV", "")), failed(copyB, crash("libx.so", "+0x10", "SIGSEGV", "")), 1,
		},
		"two crash sites": {
			failed(copyA, crash("libx.so", "+0x10", "SIGSEGV", "")), failed(copyB, crash("libx.so", "+0x20", "SIGSEGV", "")), 2,
		},
		"one call of abort": {
			failed(copyA, crash("libx.so", "+0x10", "SIGABRT", "")), failed(copyB, crash("libx.so", "+0x10", "SIGABRT", "")), 2,
		},
		"two queries that are refused": {
			failed(copyA, refusedQuery("CL_DEVICE_NAME")), failed(copyB, refusedQuery("CL_DEVICE_VENDOR")), 2,
		},
		"two parts that do not build": {
			failed(copyA, result.Failure{Kind: result.FailedBuild, Part: "plain"}),
			failed(copyA, result.Failure{Kind: result.FailedBuild, Part: "with_option"}), 2,
		},
		"two widths that do not build": {
			failed(copyA, result.Failure{Kind: result.FailedBuild, Part: "2"}), failed(copyA, result.Failure{Kind: result.FailedBuild, Part: "4"}), 1,
		},
		"a damaged heap": {
			failed(copyA, crash("", "", "SIGABRT", "free(): invalid pointer")), failed(copyB, crash("", "", "SIGABRT", "free(): invalid pointer")), 2,
		},
		"two lines of one file": {
			failed(copyA, crash("", "", "SIGABRT", "panicked at memory.rs:120:9:")),
			failed(copyB, crash("", "", "SIGABRT", "panicked at memory.rs:875:9:")), 2,
		},
		"one assertion, at two addresses": {
			failed(copyA, crash("", "", "SIGABRT", "LLVM ERROR: bad node 0x5511")),
			failed(copyB, crash("", "", "SIGABRT", "LLVM ERROR: bad node 0x77aa")), 1,
		},
	} {
		if got := finding.Group([]*result.Result{c.a, c.b}, seenOn{}); len(got) != c.want {
			t.Errorf("%s: got %d findings, want %d: %+v", name, len(got), c.want, got)
		}
	}
}

// ranked is in the order in which its findings must come.
func ranked() []*result.Result {
	signOfZero := wrong("sinpi", "special")
	signOfZero.Trivial = signOfZero.Wrong
	return []*result.Result{
		failed("builtin/sin/float", offBy(5000, "sin")),
		failed("builtin/cos/float", offBy(5, "cos")),
		failed("builtin/tan/float", wrong("tan", "special")),
		failed("compiler_rotate", crash("libx.so", "+0x10", "SIGSEGV", "")),
		failed("compiler_abs", status("clFlush", "CL_INVALID_VALUE", result.Success)),
		failed("api/error/clBuildProgram/null_device", crash("libx.so", "+0x20", "SIGSEGV", "")),
		failed("builtin/sinpi/float", signOfZero),
	}
}

func TestTheWorstComesFirst(t *testing.T) {
	findings := finding.Group(ranked(), seenOn{})
	severities := lo.Map(findings, func(f result.Finding, _ int) result.Severity { return f.Severity })
	if got, want := fmt.Sprint(severities), "[wrong wrong wrong crash refused minor minor]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for i, r := range ranked() {
		if findings[i].Cases[0] != r.Name {
			t.Errorf("finding %d is of %s, want %s", i, findings[i].Cases[0], r.Name)
		}
	}
}

func TestOnlyTheQueryOfAQueryCaseIsMinor(t *testing.T) {
	for call, want := range map[string]result.Severity{"clGetProgramInfo": result.SeverityMinor, "clBuildProgram": result.SeverityRefused} {
		r := failed("api/program/info", status(call, "CL_INVALID_PROGRAM", result.Success))
		if got := finding.Group([]*result.Result{r}, seenOn{})[0].Severity; got != want {
			t.Errorf("%s: got %s, want %s", call, got, want)
		}
	}
}

func TestAValidProgramIsRefusedInACaseOfAnInvalidCallToo(t *testing.T) {
	f := status("clBuildProgram", "CL_BUILD_PROGRAM_FAILURE", result.Success)
	f.Kind = result.FailedBuild
	r := failed("api/error/clEnqueueNDRangeKernel/count_without_wait_list", f)
	if got := finding.Group([]*result.Result{r}, seenOn{})[0].Severity; got != result.SeverityRefused {
		t.Errorf("got %s", got)
	}
}

func TestFindingsDependOnNeitherOrderNorSelection(t *testing.T) {
	results := append(ranked(), failed("builtin/sin/double", offBy(9, "sin")))
	whole := finding.Group(results, seenOn{})
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		random.Shuffle(len(results), reflect.Swapper(results))
		if got := finding.Group(results, seenOn{}); !reflect.DeepEqual(got, whole) {
			t.Fatalf("in another order: got %+v\nwant %+v", got, whole)
		}
		for _, part := range finding.Group(results[:3], seenOn{}) {
			if !slices.ContainsFunc(whole, func(f result.Finding) bool { return f.ID == part.ID && lo.Every(f.Cases, part.Cases) }) {
				t.Fatalf("the whole run has no finding like %+v", part)
			}
		}
	}
}

func TestAnAliasOfSeveralCasesHasTheirFindings(t *testing.T) {
	f := wrong("sin", "2")
	own := failed("builtin/sin/float", f)
	own.PassedParts = []string{"1"}
	f.Case = own.Name
	alias := failed("old_sin", f)
	alias.AliasOf, alias.PassedParts = []string{"builtin/sin/double", own.Name}, []string{own.Name + "/1"}
	if got := finding.Group([]*result.Result{own, alias}, seenOn{}); len(got) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestAFindingIsKnownOnlyIfAllOfItIs(t *testing.T) {
	listed, unlisted := failed("builtin/sin/float", wrong("sin", "1")), failed("builtin/sin/double", wrong("sin", "1"))
	listed.Verdict = result.VerdictExpectedFail
	catalogue := seenOn{unlisted.Name: {"B", "A"}, listed.Name: {"B"}}
	if f := finding.Group([]*result.Result{listed}, catalogue)[0]; !f.Known {
		t.Errorf("a listed failure is not known: %+v", f)
	}
	if f := finding.Group([]*result.Result{listed, unlisted}, catalogue)[0]; f.Known || fmt.Sprint(f.SeenOn) != "[A B]" {
		t.Errorf("got known %v and seen on %v, want false and [A B]", f.Known, f.SeenOn)
	}
}

func TestOnlyWhatIsLessSevereIsExcused(t *testing.T) {
	for limit, want := range map[result.Severity]int{
		result.SeverityWrong: 4, result.SeverityCrash: 3, result.SeverityRefused: 2, result.SeverityMinor: 0,
	} {
		if got := lo.CountBy(ranked(), func(r *result.Result) bool { return finding.Excused(r, limit) }); got != want {
			t.Errorf("--fail-on %s excuses %d, want %d", limit, got, want)
		}
	}
}

func BenchmarkGroup100000Failures(b *testing.B) {
	results := lo.Times(100_000, func(i int) *result.Result {
		if i%2 == 0 {
			return failed(fmt.Sprint("api/same/", i), status("clFlush", "CL_INVALID_VALUE", result.Success))
		}
		return failed(fmt.Sprintf("builtin/f%d/float", i), wrong(fmt.Sprint("f", i), "1"), wrong(fmt.Sprint("f", i), "2"))
	})
	for b.Loop() {
		finding.Group(results, seenOn{})
	}
}
