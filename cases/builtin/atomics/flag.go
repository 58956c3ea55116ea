package atomics

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerFlag, "builtin") }

func registerFlag() {
	register := func(name string, unlock bool, variants ...variant) {
		utest.Register("builtin/"+name+"/atomic_flag", func(t *utest.T) {
			utest.KernelInit(t, "atomics/flag", "contend", t.Caps().Std())
			eachVariant(t, variants, func(inLocal bool, v variant) { contend(t, inLocal, v, unlock) })
		}, utest.Group("builtin/atomic_flag"), utest.Needs(utest.CVersion(2, 0)))
	}
	register("atomic_flag_test_and_set", false, c11Variants...)
	// A flag guards plain memory only if its calls acquire and release, or fences do that for them.
	register("atomic_flag_clear", true, c11Variants[0], c11Variants[2], c11Variants[3])
	utest.Alias("builtin/atomic_work_item_fence/atomic_flag", []string{"builtin/atomic_flag_clear/atomic_flag"})
}

// contend has work-items race for flags. A flag that is never cleared has one winner. One that is used as a lock may
// have any number, and its counter must have counted them all.
func contend(t *utest.T, inLocal bool, v variant, unlock bool) {
	const flags, groups, rounds = 8, 32, 64 // FLAGS in flag.cl
	share := lo.Ternary(v.deviceWide && !inLocal, 0, flags)
	zeros := make([]uint32, flags+(groups-1)*share)
	states, counters := utest.CreateBufferFrom(t, cl.MemReadWrite, zeros), utest.CreateBufferFrom(t, cl.MemReadWrite, zeros)
	wins := utest.CreateBuffer[uint32](t, cl.MemWriteOnly, groups*groupSize)
	utest.SetArgs(t, states, counters, wins, lo.Ternary[int32](inLocal, 1, 0), v.id, lo.Ternary[int32](unlock, 1, 0),
		int32(rounds), int32(share))
	utest.NDRange(t, utest.Range{groups * groupSize}, utest.Range{groupSize})

	won := make([]uint32, len(zeros))
	for item, n := range utest.ReadBuffer(t, wins) {
		won[item/groupSize*share+item%flags] += n
	}
	if !unlock {
		utest.Compare(t, "the winners of each flag", won, lo.Times(len(won), func(int) uint32 { return 1 }))
		return
	}
	utest.Expectf(t, lo.Min(won) > 0, "a flag that began clear was never found clear")
	utest.CheckBuffer(t, "the counter that each flag guards", counters, won)
	if !inLocal {
		utest.CheckBuffer(t, "the flags, which were all cleared", states, zeros)
	}
}
