package harness

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// A conforming device may be small. Every build, launch and memory object of a helper is held against the device's
// limits in this file, so that a case cannot forget them. Beyond a limit, the case or its part skips, and gives the limit.

// ask returns the answer to a query on which only a limit depends. Where the driver gives none, the result says so, and
// the zero that is returned stands for no limit.
func ask[O cl.Object, V any](c *Case, object O, query cl.Query[O, V], name string) V {
	answer, err := cl.Info(object, query)
	if err != nil {
		c.goOnWithout(name, err)
		var none V
		return none
	}
	return answer
}

// requireAtMost skips the case if it needs more than a limit that is known. what has a %d for the amount, and least is
// the lowest limit that any version or profile allows.
func (c *Case) requireAtMost(what string, amount, limit, least uint64) {
	if limit != 0 && amount > limit {
		c.exceed(fmt.Sprintf("needs "+what+"; the device allows %d", amount, limit), limit >= least)
	}
}

// exceed skips the case, unless the limit is one that no device may have: a skip must not hide that.
func (c *Case) exceed(reason string, possible bool) {
	if !possible {
		c.refuseLimit(reason + ", which is less than any device may")
	}
	c.Skipf("%s", reason)
}

// refuseLimit fails the case, except on a custom device, which has no minimums.
func (c *Case) refuseLimit(text string) {
	if c.session.Caps.Kind&cl.DeviceTypeCustom == 0 {
		c.Stop(result.Failure{Kind: result.WrongValue, Suspect: "a limit that the device reports", Text: text})
	}
}

func (c *Case) requireCompiler() {
	if !c.session.Caps.NoCompiler {
		return
	}
	if !c.session.Caps.Embedded {
		c.refuseLimit("the device reports no compiler, which the full profile requires")
	}
	c.Skipf("needs a compiler")
}

// requireLinker is for compiling and linking in separate steps.
func (c *Case) requireLinker() {
	c.requireCompiler()
	c.requireCallsOf12()
	if c.session.Caps.NoLinker {
		c.refuseLimit("the device reports no linker, which one with a compiler must have")
		c.Skipf("needs a linker")
	}
}

// requireCallsOf12 goes by the platform too, which offers its entry points to all its devices.
func (c *Case) requireCallsOf12() {
	if caps := c.session.Caps; max(caps.Version, caps.PlatformVersion) < cl.MakeVersion(1, 2) {
		c.Skipf("needs OpenCL 1.2")
	}
}

// withArgumentInfo has the driver remember which arguments are in constant memory, on a device that may have only 1 KB
// of it. Other devices get the case's options as they are.
func (c *Case) withArgumentInfo(options string) string {
	const option = "-cl-kernel-arg-info"
	if caps := c.session.Caps; !caps.Embedded || caps.Version < cl.MakeVersion(1, 2) || strings.Contains(options, option) {
		return options
	}
	return strings.TrimSpace(options + " " + option)
}

// RequireAllocation skips the case unless the device allows one object of this many bytes. what is "a buffer", say.
func (c *Case) RequireAllocation(what string, size int) {
	c.requireAtMost(what+" of %d bytes", uint64(size), c.session.Caps.MaxAllocation, 1<<20)
}

// Fits reports whether a kernel can run in work-groups of a size.
func (c *Case) Fits(kernel cl.Kernel, local []int) bool { return c.groupLimit(kernel, local) == "" }

// FitsDevice reports whether the device allows any kernel work-groups of a size.
func (c *Case) FitsDevice(local []int) bool { return c.deviceGroupLimit(local) == "" }

// deviceGroupLimit returns the limit of the device that work-groups of a size exceed, or "".
func (c *Case) deviceGroupLimit(local []int) string {
	caps := c.session.Caps
	for i, n := range local {
		if limits := caps.MaxWorkItemSizes; i < len(limits) && n > limits[i] {
			if limits[i] < 1 {
				c.exceed(fmt.Sprintf("needs work-groups of %v; CL_DEVICE_MAX_WORK_ITEM_SIZES is %v", local, limits), false)
			}
			return fmt.Sprint(limits)
		}
	}
	if most := caps.MaxWorkGroupSize; most != 0 && lo.Product(local) > most {
		return fmt.Sprintf("%d work-items", most)
	}
	return ""
}

// groupLimit is deviceGroupLimit with the kernel's own limit.
func (c *Case) groupLimit(kernel cl.Kernel, local []int) string {
	if limit := c.deviceGroupLimit(local); limit != "" || len(local) == 0 {
		return limit
	}
	most := ask(c, c.onDevice(kernel), cl.KernelWorkGroupSize, "CL_KERNEL_WORK_GROUP_SIZE")
	if most != 0 && lo.Product(local) > most {
		return fmt.Sprintf("this kernel %d work-items", most)
	}
	return ""
}

func (c *Case) onDevice(kernel cl.Kernel) cl.KernelWorkGroup {
	return cl.KernelWorkGroup{Kernel: kernel, Device: c.session.Device}
}

func (c *Case) requireLaunch(kernel cl.Kernel, local []int) {
	if limit := c.groupLimit(kernel, local); limit != "" {
		c.Skipf("needs work-groups of %v; the device allows %s", local, limit)
	}
	used := ask(c, c.onDevice(kernel), cl.KernelLocalMemSize, "CL_KERNEL_LOCAL_MEM_SIZE")
	if used > max(c.session.Caps.LocalMemory, 1<<30) { // a wrong answer must not make a skip of every launch
		c.goOnWithout("CL_KERNEL_LOCAL_MEM_SIZE", fmt.Errorf("%d bytes cannot be right", used))
		used = 0
	}
	arguments := locked(c, func() map[int]argument { return maps.Clone(c.arguments[kernel]) })
	var size int
	var inArguments uint64 // which some drivers leave out of their answer
	for _, a := range arguments {
		size += a.size
		inArguments += a.local
	}
	c.requireAtMost("%d bytes of local memory", max(used, inArguments), c.session.Caps.LocalMemory, 1<<10)
	c.requireAtMost("%d bytes of arguments", uint64(size), uint64(c.session.Caps.MaxParameterSize), 256)
	c.requireConstants(kernel, arguments)
	c.requireImageArguments(arguments)
}

// requireConstants asks about address spaces only where the answer can matter. A driver need not give it for a program
// that was built without -cl-kernel-arg-info, and the launch is then made as it is.
func (c *Case) requireConstants(kernel cl.Kernel, arguments map[int]argument) {
	caps := c.session.Caps
	sizes := map[int]uint64{}
	c.update(func() {
		for index, a := range arguments {
			if i := slices.IndexFunc(c.buffers, func(b *Buffer) bool { return b.Mem == cl.Mem(a.handle) }); i >= 0 {
				sizes[index] = uint64(c.buffers[i].Size)
			}
		}
	})
	var count uint64
	for _, index := range slices.Sorted(maps.Keys(sizes)) {
		if sizes[index] <= caps.MaxConstantBuffer && len(sizes) <= caps.MaxConstantArgs {
			continue
		}
		space, err := cl.Info(cl.KernelArg{Kernel: kernel, Index: index}, cl.KernelArgAddressQualifier)
		if err != nil {
			if !errors.Is(err, cl.KernelArgInfoNotAvailable) && !errors.Is(err, cl.ErrMissing) {
				c.goOnWithout("CL_KERNEL_ARG_ADDRESS_QUALIFIER", err)
			}
			return
		}
		if space == cl.KernelArgAddressConstant {
			c.requireAtMost("a constant buffer of %d bytes", sizes[index], caps.MaxConstantBuffer, 1<<10)
			count++
		}
	}
	c.requireAtMost("%d arguments in constant memory", count, uint64(caps.MaxConstantArgs), 4)
}

// requireImageArguments counts the images that a kernel can only write. An embedded device before OpenCL 2.0 may
// allow just one.
func (c *Case) requireImageArguments(arguments map[int]argument) {
	var written uint64
	c.update(func() {
		for _, a := range arguments {
			if slices.ContainsFunc(c.images, func(m *Image) bool { return m.writeOnly && m.Mem == cl.Mem(a.handle) }) {
				written++
			}
		}
	})
	if written > 1 {
		limit := ask(c, c.session.Device, cl.DeviceMaxWriteImageArgs, "CL_DEVICE_MAX_WRITE_IMAGE_ARGS")
		c.requireAtMost("%d images that a kernel writes", written, uint64(limit), 1)
	}
}

var imageLimits = map[cl.MemObjectType][]cl.Query[cl.Device, int]{
	cl.MemObjectImage1D:       {cl.DeviceImage2DMaxWidth},
	cl.MemObjectImage1DBuffer: {cl.DeviceImageMaxBufferSize},
	cl.MemObjectImage1DArray:  {cl.DeviceImage2DMaxWidth, cl.DeviceImageMaxArraySize},
	cl.MemObjectImage2D:       {cl.DeviceImage2DMaxWidth, cl.DeviceImage2DMaxHeight},
	cl.MemObjectImage2DArray:  {cl.DeviceImage2DMaxWidth, cl.DeviceImage2DMaxHeight, cl.DeviceImageMaxArraySize},
	cl.MemObjectImage3D:       {cl.DeviceImage3DMaxWidth, cl.DeviceImage3DMaxHeight, cl.DeviceImage3DMaxDepth},
}

// requireImage skips the case unless the device claims to have such an image. Here a limit of zero is one: it is how a
// device says that it has no 3D images.
func (c *Case) requireImage(m *Image, spec ImageSpec) {
	c.requireCallsOf12()
	for i, query := range imageLimits[m.kind] {
		limit, err := cl.Info(c.session.Device, query)
		if err != nil {
			c.goOnWithout("a limit of images", err)
		} else if m.Region[i] > limit {
			const leastOfAnySide = 256 // the layers of an embedded device's array
			possible := limit >= leastOfAnySide || limit == 0 && (m.kind == cl.MemObjectImage3D || !c.session.Caps.HasFeature("__opencl_c_images"))
			c.exceed(fmt.Sprintf("needs a %v of %v pixels; the device allows %d in dimension %d", m.kind, m.Region, limit, i), possible)
		}
	}
	c.RequireAllocation("an image", m.Size(m.Region))
	access := cmp.Or(spec.Flags&(cl.MemReadWrite|cl.MemReadOnly|cl.MemWriteOnly), cl.MemReadWrite)
	formats, err := cl.GetSupportedImageFormats(c.Context(), access, m.kind)
	if err != nil {
		c.goOnWithout("the list of image formats", err)
	} else if !slices.Contains(formats, spec.Format) {
		c.Skipf("needs a %v in the format %v", m.kind, spec.Format)
	}
}
