package clitest_test

import (
	"fmt"
	"os"
	"time"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func twice(x uint32) uint32 { return 2 * x }

// Each fault is followed, in the same group, by a sound case.
func init() {
	plant := func(name string, register func(name string)) {
		register("fault/" + name + "/a")
		utest.Register("fault/"+name+"/b_sound", utest.Unary(twice, "planted:twice"))
	}
	for name, kernel := range map[string]string{"wrong": "planted:wrong_once", "idle": "planted:never_writes", "no_file": "absent"} {
		plant(name, func(name string) { utest.Register(name, utest.Unary(twice, kernel)) })
	}
	for name, body := range map[string]func(*utest.T){
		"144_ints": func(t *utest.T) {
			utest.CreateKernelFromFile(t, "get_num_groups", "get_num_groups_of_item")
			utest.SetArg(t, 0, utest.CreateBuffer[int32](t, cl.MemWriteOnly, 144))
			utest.NDRange(t, utest.Range{4, 4, 4}, utest.Range{2, 2, 2})
			utest.Assert(t, true)
		},
		"underrun": func(t *utest.T) { storeAt(t, -1) },
		"wild":     func(t *utest.T) { storeAt(t, 1<<60) },
		"endless": func(t *utest.T) {
			utest.CreateKernelFromFile(t, "planted", "endless")
			utest.SetArg(t, 0, utest.CreateBufferFrom(t, cl.MemReadWrite, []int32{0}))
			utest.NDRange(t, utest.Range{1}, nil)
			if path := os.Getenv("PID_FILE"); path != "" {
				utest.Call(t, os.WriteFile(path, fmt.Append(nil, os.Getpid()), 0o666))
			}
			utest.Finish(t)
		},
		"panic": func(t *utest.T) {
			utest.CreateKernelFromFile(t, "planted", "twice")
			var missing *int
			utest.Equal(t, "nothing", *missing, 0)
		},
		"no_check": func(t *utest.T) { utest.CreateKernelFromFile(t, "planted", "twice") },
		"mapped": func(t *utest.T) {
			utest.CreateKernelFromFile(t, "planted", "talk")
			b := utest.CreateBuffer[int32](t, cl.MemReadWrite, 1)
			utest.SetArg(t, 0, b)
			utest.MapBuffer(t, b)
			utest.NDRange(t, utest.Range{1}, nil)
		},
		"unset": func(t *utest.T) {
			utest.CreateKernelFromFile(t, "planted", "talk")
			utest.NDRange(t, utest.Range{1}, nil)
		},
	} {
		plant(name, func(name string) { utest.Register(name, body) })
	}
	utest.Register("fault/build/a_sound", utest.Unary(twice, "shared:sound"))
	utest.Register("fault/build/b", utest.Unary(twice, "shared:broken"))
	utest.Register("fault/compiler/a_sound", utest.Unary(twice, "poisonous:sound"))
	utest.Register("fault/compiler/b", utest.Unary(twice, "poisonous:kills_compiler"))

	utest.Register("talk", func(t *utest.T) {
		utest.CreateKernelFromFile(t, "planted", "talk")
		out := utest.CreateOutput(t, []int32{1})
		utest.SetArg(t, 0, out)
		utest.NDRange(t, utest.Range{1}, nil)
		utest.CheckBuffer(t, "out", out, []int32{1})
	})
	utest.Register("blind/launch", func(t *utest.T) { storeAt(t, 0) })
	utest.Register("blind/bit", func(t *utest.T) { utest.Assert(t, uint8(storeAt(t, 0)[0]) == 7) })
	if os.Getenv("REGISTER_TWICE") != "" {
		utest.Register("talk", pass)
	}
}

func storeAt(t *utest.T, index int64) []int32 {
	utest.CreateKernelFromFile(t, "planted", "store_at")
	out := utest.CreateBuffer[int32](t, cl.MemReadWrite, 4)
	utest.SetArgs(t, out, index)
	utest.NDRange(t, utest.Range{1}, nil)
	utest.Assert(t, true)
	return utest.ReadBuffer(t, out)
}

func pass(t *utest.T) { utest.Assert(t, true) }

const hostile = `odd/<script>alert(1)</script> "q" 'a',$(touch pwned);`

// These need no kernel.
func init() {
	utest.Register("host/pass", pass)
	utest.Register("host/fail", func(t *utest.T) { t.Errorf("seeded %d", t.Rand().Uint32()) })
	utest.Register("host/skip", pass, utest.Needs(utest.Extension("cl_test_absent")))
	utest.Register("host/parts", func(t *utest.T) {
		t.Part("one", func() { utest.Expectf(t, os.Getenv("MENDED") != "", "old bug") })
		t.Part("two", func() { utest.Assert(t, os.Getenv("NEW_BUG") == "") })
	})
	utest.Register("host/flaky", func(t *utest.T) { utest.Assert(t, os.Mkdir("tried", 0o777) != nil) })
	utest.Register("host/issue", pass, utest.WithIssue())
	utest.RegisterBenchmark("host/speed", "GB/s", func(*utest.T) float64 { return 1.5 })
	utest.Register("legacy", pass, utest.Family("legacy"))
	utest.Register("legacy_too", pass, utest.Family("legacy"))
	utest.Alias("old_name", []string{"host/pass", "host/skip"})
	utest.Alias("old_failure", []string{"host/pass", "host/parts"})
	utest.Register("context", func(t *utest.T) { utest.Assert(t, t.Context() != 0) })
	utest.Register("queue", func(t *utest.T) { utest.Assert(t, t.Queue() != 0) })
	utest.Register(hostile, func(t *utest.T) {
		fmt.Print("</script><script>alert(2)</script>\x00\x1b[2J\xff]]>\nforged()    [SUCCESS]\n")
		t.Errorf("<b>\x07\xfe&")
	})
	for i := range 300 {
		utest.Register(fmt.Sprintf("many/%d/%d", i%23, i), func(t *utest.T) {
			time.Sleep(5 * time.Millisecond)
			n := t.Rand().IntN(1000)
			utest.Assertf(t, n%10 != 0, "drew %d", n)
		})
	}
}
