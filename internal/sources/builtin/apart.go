package builtin

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// unbuiltPart holds a part for each spelling that does not build.
const unbuiltPart = "build"

// A separation makes a workload's calls in a program for each part, where one program for all has crashed or does not
// build. So an overload that is missing, or that crashes, keeps no other from being checked.
type separation struct {
	work     *workload
	sites    []*site
	function string
	options  string

	refused map[string]error // by spelling: why it did not build alone, in some part
	unbuilt []*site
}

// run makes the calls of each site that builds.
func (s *separation) run() {
	t := s.work.t
	for _, sites := range lo.PartitionBy(s.sites, (*site).part) {
		if !sites[0].needed((*harness.Case)(t)) {
			continue
		}
		(*harness.Case)(t).SurvivablePart(sites[0].part(), func() {
			kernels := s.buildWhatBuilds(sites)
			if len(kernels) == 0 {
				t.Skipf("none of its calls builds")
			}
			s.work.launchAll(kernels)
			utest.Finish(t) // so that a crash comes in this part
			s.work.kernels = append(s.work.kernels, kernels...)
		})
	}
}

// buildWhatBuilds takes few builds, since a spelling that one width lacks is mostly missing from all. Those are tried
// together, and apart from the rest.
func (s *separation) buildWhatBuilds(sites []*site) []kernel {
	suspect, others := lo.FilterReject(sites, func(x *site, _ int) bool { return s.refused[x.spelling.Call] != nil })
	kernels, err := s.build(others)
	if err != nil {
		for _, alike := range bySpelling(others) {
			built, err := s.build(alike)
			if err != nil {
				s.refused[alike[0].spelling.Call] = err
				s.unbuilt = append(s.unbuilt, alike...)
			}
			kernels = append(kernels, built...)
		}
	}
	built, err := s.build(suspect)
	if err != nil {
		s.unbuilt = append(s.unbuilt, suspect...)
	}
	return append(kernels, built...)
}

func bySpelling(sites []*site) [][]*site {
	return lo.PartitionBy(sites, func(x *site) string { return x.spelling.Call })
}

// build returns the kernels of a program that has only these sites, or the compiler's refusal.
func (s *separation) build(sites []*site) ([]kernel, error) {
	if len(sites) == 0 {
		return nil, nil
	}
	kernels := kernelsOf(s.work.kind, sites)
	var text strings.Builder
	text.WriteString(preamble())
	for _, k := range kernels {
		writeKernel(&text, k, s.sites, s.work.groupSize)
	}
	_, err := utest.BuildProgram(s.work.t, text.String(), s.options)
	if errors.Is(err, cl.BuildProgramFailure) {
		return nil, err
	}
	harness.Must(err)
	harness.Must(createAll(s.work.t, kernels, text.String(), s.options))
	return kernels, nil
}

var calledName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w#]+\(`) })

// report fails a part for each spelling that did not build.
func (s *separation) report() {
	spellings := lo.Uniq(lo.Map(s.sites, func(x *site, _ int) string { return x.spelling.Call }))
	for _, sites := range bySpelling(s.unbuilt) {
		call := sites[0].spelling.Call
		name := strings.NewReplacer("#", "", "(", "").Replace(calledName().FindString(call))
		if name == "" {
			name = fmt.Sprint("spelling_", 1+lo.IndexOf(spellings, call))
		}
		labels := lo.Uniq(lo.Map(sites, func(x *site, _ int) string { return x.label() }))
		f := harness.FailureOf(s.refused[call])
		f.Kind, f.Part, f.Function = result.FailedBuild, unbuiltPart+"/"+name, s.function
		f.What, f.Also = labels[0], labels[1:]
		(*harness.Case)(s.work.t).Record(f)
	}
}

// checkApart follows a crash of the whole program, or its refusal, which is then given.
func (s *separation) checkApart(refusal error) {
	s.refused = map[string]error{}
	s.work.kernels = nil
	s.run()
	if refusal != nil && (len(s.work.kernels) == 0 || len(s.unbuilt) == 0) {
		// No overload is to blame: all are missing, or each builds when it is not with the others.
		(*harness.Case)(s.work.t).Fail(harness.FailureOf(refusal))
		return
	}
	s.report()
}
