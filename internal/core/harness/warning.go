package harness

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/internal/core/wording"
	"github.com/oclutest/oclutest/utest/cl"
)

// What looks like a mistake of a case's author may be meant, so it is a warning and fails nothing.

// warns reports whether the case gets warnings. One that is being watched must make no calls but its own, and one
// without an author's line is the framework's.
func (c *Case) warns() bool {
	return c.session.Warnings && !c.nested && c.setup.Watch == nil && c.line(here()) != ""
}

// Warnf adds a warning about the author's current line.
func (c *Case) Warnf(format string, args ...any) {
	if c.warns() {
		c.warnAt(here(), fmt.Sprintf(format, args...))
	}
}

func (c *Case) warnAt(at Site, text string) {
	const most = 20
	text = c.line(at) + ": " + clip(text)
	var isNew bool
	c.Attach(func(r *result.Result) {
		isNew = len(r.Warnings) < most && !slices.Contains(r.Warnings, text)
		if isNew {
			r.Warnings = append(r.Warnings, text)
		}
	})
	if isNew && c.session.Observer != nil {
		c.session.Observer.Warned(text)
	}
}

// NewKernel creates a kernel, which the caller releases. If the program has none of that name, the failure lists those
// that it has.
func (c *Case) NewKernel(program cl.Program, name string) cl.Kernel {
	kernel, err := cl.CreateKernel(program, name)
	if err == nil {
		return kernel
	}
	f := FailureOf(err)
	f.What = "kernel " + name
	if errors.Is(err, cl.InvalidKernelName) {
		f.Log = kernelsOf(program, name)
	}
	c.Stop(f)
	return 0
}

// kernelsOf says which kernels a program has, those most like a name first.
func kernelsOf(program cl.Program, wanted string) string {
	const most = 10
	list, err := cl.Info(program, cl.ProgramKernelNames)
	if err != nil {
		return "" // OpenCL 1.1 has no such query
	}
	names := strings.FieldsFunc(list, func(r rune) bool { return r == ';' })
	if len(names) == 0 {
		return "  the program has no kernel"
	}
	distance := func(name string) int { return levenshtein.ComputeDistance(name, wanted) }
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(distance(a)-distance(b), strings.Compare(a, b)) })
	return "  the program has " + wording.Some(names, most)
}

// CheckSizes warns of a launch whose local size is probably not what its author meant.
func (c *Case) CheckSizes(kernel cl.Kernel, global, local []int) {
	if !c.warns() {
		return
	}
	if len(local) == 0 {
		c.watchChosenSize(kernel, slices.Clone(global))
		return
	}
	for i := range local {
		if local[i] > global[i] && !c.Fits(kernel, local) {
			c.Warnf("the local size %v is larger than the global size %v, and than the device allows; are the two swapped?", local, global)
			return
		}
	}
}

// watchChosenSize has a case that gets wrong values say that the driver chose the local size, if the kernel can tell.
func (c *Case) watchChosenSize(kernel cl.Kernel, global []int) {
	if locked(c, func() bool { return c.watchesSize }) {
		return
	}
	text := locked(c, func() string { return c.created[kernel].text })
	name, _ := cl.Info(kernel, cl.KernelFunctionName) // without it, the whole program counts
	if alone, ok := source.Isolate(text, name); ok {
		text = alone
	}
	use := regexp.MustCompile(`\b(?:get_(?:enqueued_)?local_\w+|get_group_id|get_num_groups|barrier|work_group_\w+)\s*\(`).FindString(text)
	if use == "" {
		return
	}
	at := here()
	c.update(func() { c.watchesSize = true })
	c.Cleanup(func() {
		isWrong := func(f result.Failure) bool { return f.Kind == result.WrongValue }
		if !locked(c, func() bool { return slices.ContainsFunc(c.failures, isWrong) }) {
			return
		}
		text := fmt.Sprintf("kernel %s calls %s, and the launch leaves the local size to the driver", name, strings.TrimRight(use, " \t\n("))
		if chosen := c.chosenSize(global); chosen != nil {
			text += fmt.Sprintf(", which for the global size %v chooses %v in a small kernel", global, chosen)
		}
		c.warnAt(at, text)
	})
}

// chosenSize returns the local size that the driver chooses for a global size, or nil. No query tells it, so a kernel does.
func (c *Case) chosenSize(global []int) []int {
	const text = `kernel void chosen(global uint *size) {
		if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)
			for (uint i = 0; i < 3; i++) size[i] = get_local_size(i);
	}`
	program, err := c.buildAside(text, "")
	if err != nil {
		return nil
	}
	kernel, err := cl.CreateKernel(program, "chosen")
	if err != nil {
		return nil
	}
	c.Own(kernel)
	var size [3]uint32
	buffer, err := cl.CreateBuffer(c.Context(), cl.MemWriteOnly, 4*len(size), nil)
	if err != nil {
		return nil
	}
	c.Own(buffer)
	defer c.launches.Store(c.launches.Load()) // this launch is not the case's
	if cl.SetKernelArg(kernel, 0, buffer) != nil || cl.EnqueueNDRangeKernel(c.Queue(), kernel, nil, global, nil, nil, nil) != nil ||
		cl.EnqueueReadBuffer(c.Queue(), buffer, true, 0, size[:], nil, nil) != nil {
		return nil
	}
	return []int{int(size[0]), int(size[1]), int(size[2])}[:len(global)]
}
