package builtin

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A kernel makes the calls of some of a case's sites. All the kernels of a case take the same arguments and the same
// jobs, and do nothing in those of the other sites.
type kernel struct {
	name  string
	sites []*site
	use   func() // makes it the current kernel, once it has been created
}

// costlyLanes is how many scalar calls of a costly function one kernel holds.
const costlyLanes = 16

// kernelsOf divides the sites of a case at one type. Most cases have one kernel.
func kernelsOf(k cltype.Kind, sites []*site) []kernel {
	kernels := []kernel{{name: "check_" + k.String()}}
	var lanes int
	for _, s := range sites {
		if s.form.Costly {
			more := s.packing()
			if s.folded() {
				more = literalCount
			}
			if lanes+more > costlyLanes {
				kernels = append(kernels, kernel{name: fmt.Sprintf("check_%v_%d", k, len(kernels)+1)})
				lanes = 0
			}
			lanes += more
		}
		last := &kernels[len(kernels)-1]
		last.sites = append(last.sites, s)
	}
	return kernels
}

// createAll returns the error of a program that does not build.
func createAll(t *utest.T, kernels []kernel, text, options string) error {
	for i := range kernels {
		if err := (*harness.Case)(t).TryKernel(text, kernels[i].name, options); err != nil {
			return err
		}
		handle := t.Kernel()
		kernels[i].use = func() { utest.UseKernel(t, handle) }
	}
	return nil
}

// made reports whether the site's calls have been made.
func (work *workload) made(s *site) bool {
	return s.needed((*harness.Case)(work.t)) && work.kernelOf(s).use != nil
}

func (work *workload) kernelOf(s *site) kernel {
	k, _ := lo.Find(work.kernels, func(k kernel) bool { return slices.Contains(k.sites, s) })
	return k
}

// scratchKind returns the type of which each work-item has 16 in local memory, if a site needs that.
func scratchKind(sites []*site) (k cltype.Kind, needed bool) {
	s, needed := lo.Find(sites, func(s *site) bool { return s.spelling.Pointer == "local" })
	if needed {
		k = s.form.Results[1].Kind
	}
	return k, needed
}

// groupSizeOf returns the largest work-group for some sites. It leaves half of the local memory to the driver.
func groupSizeOf(caps *cl.Caps, sites []*site) int {
	size := jobSize
	k, needed := scratchKind(sites)
	for needed && size > 1 && uint64(size*16*k.Size()) > caps.LocalMemory/2 {
		size /= 2
	}
	return size
}
