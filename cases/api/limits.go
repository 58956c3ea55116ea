package api

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerLimits, "api") }

// These cases use what the device reports, where the others of the family use the minimum. A driver may run out of
// something before its limit, which is a skip.
func registerLimits() {
	limit := func(name string, body func(*utest.T), checks string, options ...utest.Option) {
		utest.Helper()
		declare("limit/reported/"+name, body, "device-queries-table", checks,
			append(options, utest.Needs(conformant), utest.Group("api/limit"), withKernel(utest.GeneratedKernel()))...)
	}
	images := utest.Needs(utest.Images)
	limit("mem_alloc_size", largestAllocation, "a buffer may be as large as reported, and each form of transfer reaches its end and each power of two",
		withKernel(advanceKernel()), utest.Group("api/limit/mem_alloc_size"), utest.Memory(func(c *cl.Caps) uint64 { return c.MaxAllocation }))
	limit("parameter_size", largestArgument, "a struct argument may fill the reported size, is copied when it is set, and can change in one word")
	limit("constant_args", mostConstantArguments, "a kernel takes as many constant arguments as reported, if its parameters have room")
	limit("constant_buffer_size", largestConstantBuffer, "a kernel reads all over a constant buffer of the reported size",
		utest.Memory(func(c *cl.Caps) uint64 { return min(c.MaxConstantBuffer, c.MaxAllocation) }))
	limit("local_mem_size", allLocalMemory, "a kernel uses all the local memory that is reported, less what the driver says that it keeps",
		withKernel(utest.KernelFiles("api/limits:fold_local")))
	limit("work_item_dimensions", mostDimensions, "a launch may have as many dimensions as reported", withKernel(advanceKernel()))
	limit("work_group_size", largestWorkGroup, "the simplest kernel runs in the largest work-group that the device and the kernel report, in each dimension",
		withKernel(utest.InlineKernel()))
	limit("sub_groups", mostSubGroups, "a kernel runs with as many sub-groups as are reported for it, if some local size gives that many",
		utest.Needs(openCL21, batch.SubGroups), skipsWithout("sub-groups", "a local size"), withKernel(utest.InlineKernel()))
	limit("sub_devices", mostSubDevices, "a device is split into as many sub-devices as reported, and each has a working queue",
		utest.Group("api/limit/sub_devices"), skipsWithout(partitionable), withKernel(utest.NoKernel()))
	limit("image_buffer_size", longestImageBuffer, "a kernel reads all over a 1D image buffer of as many pixels as reported, within a quarter of the largest buffer", images,
		withKernel(utest.InlineKernel()), utest.Group("api/limit/image_buffer_size"), utest.Memory(func(c *cl.Caps) uint64 { return c.MaxAllocation / 4 }))
	limit("read_image_args", mostImages(cl.DeviceMaxReadImageArgs, "read_only"), "a kernel reads as many images as reported, if its parameters have room", images)
	limit("write_image_args", mostImages(cl.DeviceMaxWriteImageArgs, "write_only"), "a kernel writes as many images as reported, if its parameters have room", images)
	limit("read_write_image_args", mostImages(cl.DeviceMaxReadWriteImageArgs, "read_write"),
		"a kernel reads and writes as many images as reported, if its parameters have room", utest.Needs(utest.Feature("__opencl_c_read_write_images")))
	limit("samplers", mostSamplers, "a kernel uses as many samplers as reported, if its parameters have room", images)
	limit("printf_buffer_size", fullPrintfBuffer, "a kernel prints half as many bytes as the reported buffer holds, and none is lost")
	limit("global_variable_size", largestGlobalVariable, "a program's variable may be as large as reported, and counts in the program's total",
		utest.Needs(utest.Feature("__opencl_c_program_scope_global_variables")), skipsWithout("a limit on a variable"))
	limit("pipe_args", mostPipes, "a kernel writes to as many pipes as reported, if its parameters have room", utest.Needs(utest.Feature("__opencl_c_pipes")))
	limit("pipe_reservations", mostReservations, "a work-item holds as many reservations of a pipe as reported, up to 1,024, and their packets come in order",
		utest.Needs(utest.Feature("__opencl_c_pipes")))
	limit("on_device_events", mostDeviceEvents, "a kernel holds as many events as reported, up to 1,024", utest.Needs(deviceEnqueue))
	limit("on_device_queues", mostDeviceQueues, "a context may have as many queues on the device as reported, one of the largest size",
		utest.Needs(deviceEnqueue), withKernel(utest.NoKernel()))
}

var deviceEnqueue = utest.Feature("__opencl_c_device_enqueue")

// launchAtLimit is a launch that may be refused for lack of resources.
func launchAtLimit(t *utest.T, global, local []int) {
	utest.CallOrSkip(t, cl.EnqueueNDRangeKernel(t.Queue(), t.Kernel(), nil, global, local, nil, nil))
	utest.CallOrSkip(t, cl.Finish(t.Queue()))
}

func checkAtLimit(t *utest.T, what string, want ...uint32) {
	checkGroupAtLimit(t, what, []int{1}, want)
}

// checkGroupAtLimit is checkAtLimit for one work-group of a size.
func checkGroupAtLimit(t *utest.T, what string, local []int, want []uint32) {
	dst := utest.CreateOutput(t, want)
	utest.SetArg(t, 0, dst)
	launchAtLimit(t, local, local)
	utest.CheckBuffer(t, what, dst, want)
}

func bufferAtLimit(t *utest.T, flags cl.MemFlag, size int) cl.Mem {
	m, err := cl.CreateBuffer(t.Context(), flags, size, nil)
	utest.CallOrSkip(t, err)
	return utest.Own(t, m)
}

// landmarks returns the offsets of pieces of a size that lie at the start of a buffer, across each power of two from
// 1 MiB, and at its end. An offset that loses its high bits lands in the first.
func landmarks(total, size, unit int) []int {
	offsets := []int{0}
	last := (total - size) / unit * unit
	for power := mb; power+size <= last; power *= 2 {
		offsets = append(offsets, (power-size/2)/unit*unit)
	}
	return append(offsets, last)
}

// largestAllocation touches little of the buffer, since gigabytes take seconds.
func largestAllocation(t *utest.T) {
	total, q := int(hostapi.DeviceInfo(t, cl.DeviceMaxMemAllocSize)), t.Queue()
	size := 2 * max(mirrorSize, t.Caps().BaseAddressAlign)
	large, small := bufferAtLimit(t, cl.MemReadWrite, total), newBuffer(t, 0, size, nil)
	answers(t, "CL_MEM_SIZE", large, cl.MemSize, total)
	call := func(err error) { utest.CallOrSkip(t, err) }
	rectAt := func(offset int) cl.Rect {
		return rectOf([3]int{size / 2, 2, 1}, side{origin: [3]int{offset % (size / 2), offset / (size / 2)}}, side{})
	}
	mapAt := func(offset int, flags cl.MapFlags, use func([]byte)) {
		mapped, err := cl.EnqueueMapBuffer(q, large, true, flags, offset, size, nil, nil)
		call(err)
		use(mapped)
		call(cl.EnqueueUnmapMemObject(q, large, mapped, nil, nil))
	}
	// A writer may change the data to what it has really stored.
	type transfer func(offset int, data []byte)
	write := func(offset int, data []byte) { call(cl.EnqueueWriteBuffer(q, large, true, offset, data, nil, nil)) }
	read := func(offset int, data []byte) { call(cl.EnqueueReadBuffer(q, large, true, offset, data, nil, nil)) }
	offsets := landmarks(total, size, size/2)
	try := func(name string, write, read transfer) {
		t.IndependentPart(name, func() {
			want := lo.Map(offsets, func(offset, _ int) []byte {
				data := randomBytes(t, size)
				write(offset, data)
				return data
			})
			for i, offset := range offsets {
				got := make([]byte, size)
				read(offset, got)
				utest.Compare(t, fmt.Sprintf("the bytes at %#x", offset), got, want[i])
			}
		})
	}
	try("write", write, read)
	try("write_rect", func(offset int, data []byte) {
		call(cl.EnqueueWriteBufferRect(q, large, true, rectAt(offset), data, nil, nil))
	}, read)
	try("read_rect", write, func(offset int, data []byte) {
		call(cl.EnqueueReadBufferRect(q, large, true, rectAt(offset), data, nil, nil))
	})
	try("copy_to", func(offset int, data []byte) {
		call(cl.EnqueueWriteBuffer(q, small, true, 0, data, nil, nil))
		call(cl.EnqueueCopyBuffer(q, small, large, 0, offset, size, nil, nil))
	}, read)
	try("copy_from", write, func(offset int, data []byte) {
		call(cl.EnqueueCopyBuffer(q, large, small, offset, 0, size, nil, nil))
		call(cl.EnqueueReadBuffer(q, small, true, 0, data, nil, nil))
	})
	try("fill", func(offset int, data []byte) {
		repeatInto(data, data[:16])
		call(cl.EnqueueFillBuffer(q, large, data[:16], offset, size, nil, nil))
	}, read)
	try("map_write", func(offset int, data []byte) { mapAt(offset, cl.MapWrite, func(m []byte) { copy(m, data) }) }, read)
	try("map_read", write, func(offset int, data []byte) { mapAt(offset, cl.MapRead, func(m []byte) { copy(data, m) }) })
	try("sub_buffer", func(offset int, data []byte) {
		call(cl.EnqueueWriteBuffer(q, newSubBuffer(t, large, 0, offset, size), true, 0, data, nil, nil))
	}, read)
	try("kernel", func(offset int, data []byte) {
		write(offset, data)
		utest.CreateKernel(t, "api/advance")
		utest.SetArgs(t, large, uint32(offset>>12))
		call(cl.EnqueueNDRangeKernel(q, t.Kernel(), []int{offset / 4}, []int{size / 4}, nil, nil, nil))
		batch.Advance(utest.View[uint32](data), uint32(offset>>12))
	}, read)
}

func largestArgument(t *utest.T) {
	words := randomWords(t, (hostapi.DeviceInfo(t, cl.DeviceMaxParameterSize)-8)/4)
	utest.CreateKernelFromSource(t, fmt.Sprintf(`typedef struct { uint words[%d]; } block;
kernel void fold(global uint *dst, block b) {
  uint sum = 0;
  for (int i = 0; i < %[1]d; i++) sum = sum * 31 + b.words[i];
  dst[0] = sum;
}
`, len(words)), "fold", "")
	set := func() {
		raw := slices.Clone(utest.View[byte](words))
		utest.CallOrSkip(t, cl.SetKernelArgBytes(t.Kernel(), 1, len(raw), raw))
		clear(raw)
	}
	set()
	checkAtLimit(t, "the fold of the struct", fold(words))

	dst, gate := newBuffer(t, 0, 4, nil), utest.CreateUserEvent(t)
	utest.SetArg(t, 0, dst)
	got := make([]uint32, 3)
	want := lo.Map([]int{len(words) - 1, len(words) / 2, 0}, func(changed, i int) uint32 {
		words[changed] ^= 1 << 24
		set()
		launchAndRead(t, t.Kernel(), dst, got[i:], gate)
		return fold(words)
	})
	utest.SetUserEventStatus(t, gate, cl.Complete)
	utest.Finish(t)
	utest.Compare(t, "the folds after a change of the last, a middle and the first word", got, want)
}

// roomFor returns a reported number of arguments, or as many handles as fit beside some others.
func roomFor(t *utest.T, q cl.Query[cl.Device, uint32], others int) int {
	reported := int(hostapi.DeviceInfo(t, q))
	n := min(reported, min(255, t.Caps().MaxParameterSize/8)-others)
	if n < reported {
		t.Logf("the device reports %d, and a kernel's parameters have room for %d", reported, n)
	}
	return n
}

func mostConstantArguments(t *utest.T) {
	words := randomWords(t, roomFor(t, cl.DeviceMaxConstantArgs, 1))
	createFoldKernel(t, len(words), "constant uint *a%d", "a%d[0]")
	for i := range words {
		utest.SetArg(t, 1+i, utest.CreateBufferFrom(t, cl.MemReadOnly, words[i:i+1], utest.NoGuards))
	}
	checkAtLimit(t, "the fold of the buffers", fold(words))
}

// readLandmarks has the current kernel fetch words from all over an array, into its first argument. The second takes
// their indices.
func readLandmarks(t *utest.T, indices, want []uint32) {
	dst := utest.CreateOutput(t, want)
	utest.SetArgs(t, dst, utest.CreateBufferFrom(t, cl.MemReadOnly, indices))
	launchAtLimit(t, []int{len(want)}, nil)
	utest.CheckBuffer(t, fmt.Sprintf("the words %#x", indices), dst, want)
}

// landmarkWords returns 0, each power of two, and the last of n indices.
func landmarkWords(n int) []uint32 {
	n = min(n, math.MaxInt32)
	indices := []uint32{0}
	for i := 1; i < n-1; i *= 2 {
		indices = append(indices, uint32(i))
	}
	return append(indices, uint32(n-1))
}

// bufferWithLandmarks returns a buffer of n words, of which only the landmarks are written.
func bufferWithLandmarks(t *utest.T, n int) (m cl.Mem, indices, words []uint32) {
	m, indices = bufferAtLimit(t, cl.MemReadOnly, 4*n), landmarkWords(n)
	words = randomWords(t, len(indices))
	for i, index := range indices {
		utest.CallOrSkip(t, cl.EnqueueWriteBuffer(t.Queue(), m, true, 4*int(index), words[i:i+1], nil, nil))
	}
	return m, indices, words
}

func largestConstantBuffer(t *utest.T) {
	size := int(min(hostapi.DeviceInfo(t, cl.DeviceMaxConstantBufferSize), t.Caps().MaxAllocation))
	utest.CreateKernelFromSource(t, `kernel void fetch(global uint *dst, global const uint *at, constant uint *table) {
  dst[get_global_id(0)] = table[at[get_global_id(0)]];
}
`, "fetch", "")
	table, indices, want := bufferWithLandmarks(t, size/4)
	utest.SetArg(t, 2, table)
	readLandmarks(t, indices, want)
}

func largestGlobalVariable(t *utest.T) {
	// The compiler holds the variable too, in the program's binary.
	const most = 256 * mb
	size := hostapi.DeviceInfo(t, cl.DeviceMaxGlobalVariableSize)
	if size > most {
		t.Skipf("needs a limit on a variable of at most %d bytes; the device reports %d", most, size)
	}
	utest.CreateKernelFromSource(t, fmt.Sprintf(`global uint table[%d];
kernel void step_up(global uint *dst, global const uint *at) {
  size_t i = get_global_id(0);
  dst[i] = table[at[i]] += i + 1;
}
`, size/4), "step_up", t.Caps().Std())
	satisfies(t, "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE", buildOf(t, t.Program()), cl.ProgramBuildGlobalVariableTotalSize,
		"at least the variable's size", func(n int) bool { return n >= size/4*4 })
	indices := landmarkWords(size / 4)
	for launches := 1; launches <= 2; launches++ {
		readLandmarks(t, indices, lo.Times(len(indices), func(i int) uint32 { return uint32(launches * (i + 1)) }))
	}
}

func allLocalMemory(t *utest.T) {
	utest.CreateKernelFromFile(t, "api/limits", "fold_local")
	total := int(hostapi.DeviceInfo(t, cl.DeviceLocalMemSize))
	used := func() int {
		return int(utest.Must(cl.Info(cl.KernelWorkGroup{Kernel: t.Kernel(), Device: t.Device()}, cl.KernelLocalMemSize)))
	}
	// What the driver keeps may grow by some padding once the argument is set.
	utest.SetArg(t, 3, utest.Local[uint32](128))
	n := (total - max(0, used()-4*128)) / 4
	utest.SetArg(t, 3, utest.Local[uint32](n))
	group := min(64, kernelLimit(t), t.Caps().MaxWorkItemSizes[0])
	words, want := randomWords(t, n), make([]uint32, group)
	for i, w := range words {
		want[i%group] = want[i%group]*31 + w
	}
	dst := utest.CreateOutput(t, want)
	utest.SetArgs(t, dst, utest.CreateBufferFrom(t, cl.MemReadOnly, words, utest.NoGuards), uint32(n))
	launchAtLimit(t, []int{group}, []int{group})
	utest.CheckBuffer(t, fmt.Sprintf("the fold of %d bytes", 4*n), dst, want)
}

func mostDimensions(t *utest.T) {
	l, key := newTrackedBuffer(t), t.Rand().Uint32()
	global := slices.Repeat([]int{1}, int(hostapi.DeviceInfo(t, cl.DeviceMaxWorkItemDimensions)))
	global[0] = items
	utest.SetArg(t, 1, key)
	launchAtLimit(t, global, nil)
	batch.Advance(l.want, key)
	l.check("the result")
}

// largestWorkGroup goes beyond api/launch/largest_group, whose kernel needs local memory and so may allow less.
func largestWorkGroup(t *utest.T) {
	utest.CreateKernelFromSource(t, `kernel void number(global uint *dst) {
  uint i = get_local_id(0) + get_local_id(1) + get_local_id(2);
  dst[i] = i;
}
`, "number", "")
	most := min(kernelLimit(t), hostapi.DeviceInfo(t, cl.DeviceMaxWorkGroupSize))
	for d, limit := range lo.Slice(hostapi.DeviceInfo(t, cl.DeviceMaxWorkItemSizes), 0, 3) {
		t.IndependentPart(fmt.Sprint("dimension_", d), func() {
			local := []int{1, 1, 1}
			local[d] = min(most, limit)
			checkGroupAtLimit(t, "each work-item's local id", local, lo.RangeFrom[uint32](0, local[d]))
		})
	}
}

func mostSubGroups(t *utest.T) {
	if !hasSubGroups(t) {
		t.Skipf("needs sub-groups")
	}
	utest.CreateKernelFromSource(t, `#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
kernel void count(global uint *dst) {
  if (get_sub_group_local_id() == 0) dst[get_sub_group_id()] = get_num_sub_groups();
}
`, "count", t.Caps().Std())
	about := cl.KernelSubGroup{Kernel: t.Kernel(), Device: t.Device()}
	n := min(int(hostapi.DeviceInfo(t, cl.DeviceMaxNumSubGroups)), utest.Must(cl.Info(about, cl.KernelMaxNumSubGroups)))
	about.Input = []int{n}
	local := utest.Must(cl.Info(about, cl.KernelLocalSizeForSubGroupCount))
	if local == [3]int{} {
		t.Skipf("needs a local size that gives %d sub-groups", n)
	}
	checkGroupAtLimit(t, fmt.Sprint("the count that each sub-group has, in a work-group of ", local), local[:], slices.Repeat([]uint32{uint32(n)}, n))
}

func mostSubDevices(t *utest.T) {
	requirePartition(t, cl.DevicePartitionByCounts)
	n := int(hostapi.DeviceInfo(t, cl.DevicePartitionMaxSubDevices))
	parts := subDevices(t, slices.Concat([]cl.Property{cl.DevicePartitionByCounts}, slices.Repeat([]cl.Property{1}, n),
		[]cl.Property{cl.DevicePartitionByCountsListEnd})...)
	utest.Equal(t, "the number of sub-devices", len(parts), n)
	c, data := utest.Own(t, hostapi.CreateContext(t, parts...)), randomBytes(t, 64)
	m := utest.Own(t, utest.Must(cl.CreateBuffer(c, cl.MemCopyHostPtr, len(data), data)))
	for i, d := range parts {
		checkMem(t, fmt.Sprint("a read on sub-device ", i), queueIn(t, c, d), m, data)
	}
}

func longestImageBuffer(t *utest.T) {
	reported := hostapi.DeviceInfo(t, cl.DeviceImageMaxBufferSize)
	n := min(reported, int(t.Caps().MaxAllocation)/4/plainFormat.Size())
	if n < reported {
		t.Logf("the device reports %d pixels, of which %d are used", reported, n)
	}
	utest.CreateKernelFromSource(t, `kernel void fetch(global uint *dst, global const uint *at, read_only image1d_buffer_t image) {
  dst[get_global_id(0)] = as_uint(convert_uchar4(read_imageui(image, (int)at[get_global_id(0)])));
}
`, "fetch", "")
	pixels, indices, want := bufferWithLandmarks(t, n)
	image, err := cl.CreateImage(t.Context(), cl.MemReadOnly, plainFormat, cl.ImageDesc{Type: cl.MemObjectImage1DBuffer, Width: n, Buffer: pixels}, nil)
	utest.CallOrSkip(t, err)
	utest.SetArg(t, 2, utest.Own(t, image))
	readLandmarks(t, indices, want)
}

// repeated returns n copies of a text, in each of which # is its number.
func repeated(n int, text string) string {
	return strings.Join(lo.Times(n, func(i int) string { return strings.ReplaceAll(text, "#", strconv.Itoa(i)) }), "")
}

var wordFormat = cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt32}

func newWordImage(t *utest.T, flags cl.MemFlag, words ...uint32) *utest.Image[cl.Vec4[uint32]] {
	pixels := lo.Map(words, func(w uint32, _ int) cl.Vec4[uint32] { return cl.Vec4[uint32]{w, w, w, w} })
	return utest.CreateImageFrom(t, flags, wordFormat, cl.ImageDesc{Type: cl.MemObjectImage2D, Width: len(words), Height: 1}, pixels)
}

func mostImages(limit cl.Query[cl.Device, uint32], access string) func(*utest.T) {
	return func(t *utest.T) {
		words, reads, writes := randomWords(t, roomFor(t, limit, 1)), access != "write_only", access != "read_only"
		var body, options string
		flags := cl.MemWriteOnly
		if reads {
			body, flags = "  sum = sum * 31 + read_imageui(a#, (int2)0).x;\n", cl.MemReadOnly
		}
		if writes {
			body += "  write_imageui(a#, (int2)0, (uint4)(# + 1));\n"
		}
		if reads && writes {
			options, flags = t.Caps().Std(), cl.MemReadWrite
		}
		utest.CreateKernelFromSource(t, fmt.Sprintf("kernel void use(global uint *dst%s) {\n  uint sum = 0;\n%s  dst[0] = sum;\n}\n",
			repeated(len(words), ", "+access+" image2d_t a#"), repeated(len(words), body)), "use", options)
		images := lo.Map(words, func(w uint32, i int) *utest.Image[cl.Vec4[uint32]] {
			image := newWordImage(t, flags, w)
			utest.SetArg(t, 1+i, image)
			return image
		})
		checkAtLimit(t, "the fold of the pixels", lo.Ternary(reads, fold(words), 0))
		if writes {
			got := lo.Map(images, func(m *utest.Image[cl.Vec4[uint32]], _ int) uint32 { return utest.ReadImage(t, m)[0][0] })
			utest.Compare(t, "the pixel of each image", got, lo.RangeFrom[uint32](1, len(images)))
		}
	}
}

// mostSamplers reads beside an image, where one kind of sampler gives the border and the other the edge.
func mostSamplers(t *utest.T) {
	n, edge := roomFor(t, cl.DeviceMaxSamplers, 2), t.Rand().Uint32()|1
	utest.CreateKernelFromSource(t, fmt.Sprintf("kernel void use(global uint *dst, read_only image2d_t image%s) {\n%s}\n",
		repeated(n, ", sampler_t s#"), repeated(n, "  dst[#] = read_imageui(image, s#, (int2)(-1, 0)).x;\n")), "use", "")
	utest.SetArg(t, 1, newWordImage(t, cl.MemReadOnly, edge, 0))
	samplers := map[uint32]func() cl.Sampler{
		0:    func() cl.Sampler { return utest.CreateSampler(t, false, cl.AddressClamp, cl.FilterNearest) },
		edge: func() cl.Sampler { return utest.CreateSampler(t, false, cl.AddressClampToEdge, cl.FilterNearest) },
	}
	want := lo.Times(n, func(int) uint32 { return lo.Ternary(coin(t), edge, 0) })
	for _, round := range []string{"the first samplers", "each sampler changed for the other kind"} {
		for i := range want {
			want[i] ^= edge
			utest.SetArg(t, 2+i, samplers[want[i]]())
		}
		checkAtLimit(t, "the reads with "+round, want...)
	}
}

// fullPrintfBuffer leaves half of the buffer for what a driver stores beside the text. Work-items may mix their output at
// any byte, so only the number of each byte is compared.
func fullPrintfBuffer(t *utest.T) {
	const perItem, most = 16, 64 * mb
	format := "%08x " + strings.Repeat("-", 118) + "\n"
	lines := max(1, min(hostapi.DeviceInfo(t, cl.DevicePrintfBufferSize)/2, most)/128)
	utest.CreateKernelFromSource(t, fmt.Sprintf(`kernel void print(uint lines) {
  for (uint i = get_global_id(0); i < lines; i += get_global_size(0)) printf(%q, i * 0x9e3779b9u);
}
`, format), "print", "")
	utest.SetArg(t, 0, uint32(lines))
	got, want := make([]uint32, 256), make([]uint32, 256)
	for i := range lines {
		for _, c := range fmt.Appendf(nil, format, uint32(i)*0x9e3779b9) {
			want[c]++
		}
	}
	for _, c := range []byte(utest.CapturePrintf(t, func() { launchAtLimit(t, []int{(lines + perItem - 1) / perItem}, nil) })) {
		got[c]++
	}
	utest.Compare(t, fmt.Sprintf("how often each byte is in the %d lines", lines), got, want)
}

func mostPipes(t *utest.T) {
	n := roomFor(t, cl.DeviceMaxPipeArgs, 1)
	source := fmt.Sprintf("kernel void put(global uint *dst%s) {\n  uint word;\n%s}\nkernel void take(global uint *dst%s) {\n%s}\n",
		repeated(n, ", write_only pipe uint p#"), repeated(n, "  word = # + 1;\n  dst[#] = write_pipe(p#, &word);\n"),
		repeated(n, ", read_only pipe uint p#"), repeated(n, "  read_pipe(p#, dst + #);\n"))
	putAndTake(t, source, n, lo.Times(n, func(int) cl.Mem { return utest.CreatePipe[uint32](t, 4) })...)
}

// putAndTake runs a kernel that writes the numbers from 1 to n to some pipes, and one that reads them.
func putAndTake(t *utest.T, source string, n int, pipes ...cl.Mem) {
	run := func(kernel, what string, want []uint32) {
		utest.CreateKernelFromSource(t, source, kernel, t.Caps().Std())
		for i, pipe := range pipes {
			utest.SetArg(t, 1+i, pipe)
		}
		checkAtLimit(t, what, want...)
	}
	run("put", "the status of each write", make([]uint32, n))
	run("take", "the packets", lo.RangeFrom[uint32](1, n))
}

func newDeviceQueue(t *utest.T, c cl.Context, flags cl.QueueFlags, size uint32) cl.Queue {
	q, err := cl.CreateCommandQueueWithProperties(c, t.Device(), []cl.Property{
		cl.Property(cl.QueueProperties), cl.Property(cl.QueueOnDevice | outOfOrder | flags), cl.Property(cl.QueueSize), cl.Property(size),
	})
	utest.CallOrSkip(t, err)
	t.Cleanup(func() { utest.Call(t, q.Release()) }) // the host cannot finish it
	return q
}

// withinReason returns a reported count, of which a CPU's driver may give the largest that its type holds.
func withinReason(t *utest.T, q cl.Query[cl.Device, uint32]) int {
	const most = 1024
	reported := hostapi.DeviceInfo(t, q)
	if reported > most {
		t.Logf("the device reports %d, of which %d are used", reported, most)
	}
	return int(min(reported, most))
}

func mostReservations(t *utest.T) {
	n := withinReason(t, cl.DevicePipeMaxActiveReservations)
	source := fmt.Sprintf(`kernel void put(global uint *dst, write_only pipe uint p) {
  reserve_id_t held[%d];
  for (uint i = 0; i < %[1]d; i++) held[i] = reserve_write_pipe(p, 1);
  for (uint i = 0; i < %[1]d; i++) {
    uint word = i + 1;
    dst[i] = is_valid_reserve_id(held[i]) ? write_pipe(p, held[i], 0, &word) : 1;
  }
  for (uint i = 0; i < %[1]d; i++)
    if (is_valid_reserve_id(held[i])) commit_write_pipe(p, held[i]);
}
kernel void take(global uint *dst, read_only pipe uint p) {
  for (uint i = 0; i < %[1]d; i++) read_pipe(p, dst + i);
}
`, n)
	putAndTake(t, source, n, utest.CreatePipe[uint32](t, n))
}

func mostDeviceEvents(t *utest.T) {
	n := withinReason(t, cl.DeviceMaxOnDeviceEvents)
	newDeviceQueue(t, t.Context(), cl.QueueOnDeviceDefault, hostapi.DeviceInfo(t, cl.DeviceQueueOnDevicePreferredSize))
	utest.CreateKernelFromSource(t, fmt.Sprintf(`kernel void hold(global uint *dst) {
  clk_event_t held[%d];
  for (uint i = 0; i < %[1]d; i++) held[i] = create_user_event();
  for (uint i = 0; i < %[1]d; i++) {
    dst[i] = is_valid_event(held[i]);
    if (dst[i]) {
      set_user_event_status(held[i], CL_COMPLETE);
      release_event(held[i]);
    }
  }
}
`, n), "hold", t.Caps().Std())
	checkAtLimit(t, "whether each event is valid", slices.Repeat([]uint32{1}, n)...)
}

func mostDeviceQueues(t *utest.T) {
	c, size := hostapi.NewContext(t), hostapi.DeviceInfo(t, cl.DeviceQueueOnDeviceMaxSize)
	for range withinReason(t, cl.DeviceMaxOnDeviceQueues) {
		answers(t, "CL_QUEUE_SIZE", newDeviceQueue(t, c, 0, size), cl.QueueSize, size)
		size = min(size, 16*kb)
	}
}
