package opencl2

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

func descriptions() utest.Descriptions {
	start, byGroup := spec.C("determining-when-a-child-kernel-begins-execution"), spec.C("built-in-work-group-pipe-read-and-write-functions")
	d := utest.Descriptions{
		"language/enqueue/*":               {Rule: spec.C("enqueuing-kernels"), Kernel: utest.KernelFiles("opencl2/enqueue:$1")},
		"language/enqueue/children":        {Checks: "each work-item enqueues three child kernels, and all of them run"},
		"language/enqueue/captures":        {Checks: "an enqueued block has the values that its variables had when it was made", Rule: spec.C("blocks")},
		"language/enqueue/block_call":      {Checks: "a block that captures a variable can be called as a function", Rule: spec.C("blocks")},
		"language/enqueue/wait_kernel":     {Checks: "with CLK_ENQUEUE_FLAGS_WAIT_KERNEL, a child sees what another parent work-item stores later", Rule: start},
		"language/enqueue/wait_work_group": {Checks: "with CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, a child sees what its parent's work-group stores later", Rule: start},
		"language/enqueue/ndrange":         {Checks: "a child gets the offsets and sizes of ndrange_3D and ndrange_2D", Rule: spec.C("built-in-functions-helper-functions")},
		"language/enqueue/local_memory":    {Checks: "a child gets two separate local arguments", Rule: spec.C("arguments-that-are-a-pointer-type-to-local-address-space")},
		"language/enqueue/events":          {Checks: "children run in the order that their events, a marker and a user event give", Rule: spec.C("built-in-functions-event-functions")},
		"language/enqueue/nested":          {Checks: "a parent is not complete until its grandchild is", Rule: spec.C("determining-when-a-parent-kernel-has-finished-execution")},
		"language/enqueue/queries":         {Checks: "a block runs at the size that get_kernel_work_group_size gives", Rule: spec.C("built-in-functions-kernel-query-functions")},
		"language/enqueue/queue_argument":  {Checks: "a kernel enqueues a child on a queue that is its argument"},

		"language/generic/*": {Rule: spec.C("the-generic-address-space"), Kernel: utest.KernelFiles("opencl2/generic:$1")},
		"language/generic/to_named": {
			Checks: "to_private, to_local, to_global and get_fence tell where a generic pointer leads", Rule: spec.C("address-space-qualifier-functions"),
		},
		"language/generic/function": {Checks: "a function, vload4 and vstore4 take generic pointers to private, local or global memory"},
		"language/generic/built_in": {Checks: "frexp stores through a generic pointer, which compares rightly with NULL and a private one"},
		"language/generic/atomic":   {Checks: "an atomic addition through a generic pointer goes to the local or the global counter that it names"},

		"language/pipe": {Rule: spec.C("built-in-pipe-read-and-write-functions"), Kernel: utest.KernelFiles("opencl2/pipe")},
		"language/pipe/query": {
			Checks: "get_pipe_num_packets and get_pipe_max_packets follow the writes and the reads", Rule: spec.C("built-in-pipe-query-functions"),
		},
		"language/pipe/plain/*":          {Checks: "read_pipe gives each $1 packet that write_pipe took, once"},
		"language/pipe/plain/empty":      {Checks: "read_pipe fails on an empty pipe"},
		"language/pipe/plain/full":       {Checks: "write_pipe fails on a full pipe"},
		"language/pipe/reserved/*":       {Checks: "the $1 packets of a work-item's reservation stay together and in order"},
		"language/pipe/reserved/empty":   {Checks: "reserve_read_pipe fails on an empty pipe, which stays usable"},
		"language/pipe/reserved/full":    {Checks: "reserve_write_pipe fails on a full pipe, which keeps its packets"},
		"language/pipe/work_group/*":     {Checks: "the $1 packets of a work-group's reservation stay together and in order", Rule: byGroup},
		"language/pipe/work_group/empty": {Checks: "work_group_reserve_read_pipe fails on an empty pipe, which stays usable"},
		"language/pipe/work_group/full":  {Checks: "work_group_reserve_write_pipe fails on a full pipe, which keeps its packets"},

		"language/program_scope":          {Rule: spec.C("global-or-global"), Kernel: utest.KernelFiles("opencl2/program_scope")},
		"language/program_scope/initial":  {Checks: "global variables at program scope start with their initializers, or as zero"},
		"language/program_scope/kept":     {Checks: "global variables at program scope keep their values from one kernel to the next"},
		"language/program_scope/separate": {Checks: "two programs of one source each have their own global variables"},
	}
	for _, typ := range []string{"char", "short", "int", "long"} {
		d["language/generic/pointer_"+typ] = utest.About{Checks: "a store through a generic pointer to " + typ + " goes to the private, local or global variable that it names"}
	}
	return d
}
