package opencl2

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// slots are the results of a parent work-item and its children. The first stays CLK_SUCCESS, which is zero.
type slots = [16]int32

func waited(id, key int32) slots { return slots{1: key + id, key + (id ^ 1)} }

// parents holds the reference of each kernel in opencl2/enqueue.cl.
var parents = map[string]func(id, key int32) slots{
	"children":        func(_, key int32) slots { return slots{1: 9*key + 9} },
	"captures":        func(id, key int32) slots { return slots{1: -3, 5, 6, key, 1, 2, id} },
	"wait_kernel":     waited,
	"wait_work_group": waited,
	// The 48 work-items' mean global ids are 6.5, 8.5 and 7.5, and their mean local ids 0.5, 1 and 0.
	"ndrange":        func(_, _ int32) slots { return slots{1: 312, 408, 360, 24, 48, 0, 3 * 48, 2 * 24} },
	"local_memory":   func(_, key int32) slots { return slots{1: key + 103, key + 2, key + 301, key + 200} },
	"events":         func(_, key int32) slots { return slots{1: 3*key + 1, 1} },
	"nested":         func(_, key int32) slots { return slots{1: key, key + 1} },
	"queries":        func(_, key int32) slots { return slots{1: 1, 1, key} },
	"block_call":     func(id, key int32) slots { return slots{1: 4*id + 3*key} },
	"queue_argument": func(_, key int32) slots { return slots{1: key, key} },
}

func init() { utest.RegisterLazily(registerEnqueue, "language") }

func registerEnqueue() {
	needs := utest.Needs(utest.Feature("__opencl_c_device_enqueue"), utest.Feature("__opencl_c_atomic_scope_device"))
	for kernel, reference := range parents {
		utest.Register("language/enqueue/"+kernel, func(t *utest.T) {
			const n = 2 * groupSize
			queue, key := defaultDeviceQueue(t), 1+t.Rand().Int32N(1<<20)
			out := utest.CreateBufferFrom(t, cl.MemReadWrite, make([]slots, n))
			utest.KernelInit(t, "opencl2/enqueue", kernel, t.Caps().Std())
			utest.SetArgs(t, out, key)
			if kernel == "queue_argument" {
				utest.SetArg(t, 2, queue)
			}
			launch(t, n)
			utest.CheckBuffer(t, "the results", out, lo.Times(n, func(id int) slots { return reference(int32(id), key) }))
		}, needs)
	}
}

// defaultDeviceQueue creates the queue that get_default_queue returns, as large as every device must allow.
func defaultDeviceQueue(t *utest.T) cl.Queue {
	const flags = cl.QueueOnDevice | cl.QueueOnDeviceDefault | cl.QueueOutOfOrderExecModeEnable
	size := min(utest.Must(cl.Info(t.Device(), cl.DeviceQueueOnDeviceMaxSize)), 256<<10)
	return utest.Own(t, utest.Must(cl.CreateCommandQueueWithProperties(t.Context(), t.Device(), []cl.Property{
		cl.Property(cl.QueueProperties), cl.Property(flags), cl.Property(cl.QueueSize), cl.Property(size),
	})))
}
