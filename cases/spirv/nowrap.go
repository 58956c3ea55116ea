package spirv

import (
	"math"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/spvasm"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func registerNoWrap() {
	const ofOpenCL = "cl_khr_spirv_no_integer_wrap_decoration"
	const checks = "an operation with NoSignedWrap may still wrap as unsigned, and one with NoUnsignedWrap as signed, "
	files := []string{"no_wrap"}
	moduleCase{
		name: "no_wrap/core", checks: checks + "in SPIR-V 1.4", files: files, rule: spec.Environment("required-capabilities-1.4"), needs: needs(utest.SPIRV(1, 4)),
	}.register(func(t *utest.T) { noWrap(t, spvasm.Text(t, "no_wrap")) })
	moduleCase{
		name: "no_wrap/extension", checks: checks + "in SPIR-V 1.0 with the extension", files: files, rule: spec.Environment("_" + ofOpenCL),
		needs: needs(version10), skips: []string{ofOpenCL},
	}.register(func(t *utest.T) {
		requireExtension(t, ofOpenCL)
		noWrap(t, strings.Replace(spvasm.Text(t, "no_wrap"), "; Version: 1.4", declaration(ofOpenCL), 1))
	})
}

// A sense is a way to read a word as a number.
type sense struct {
	name        string
	value       func(uint32) int64
	least, most int64
}

func noWrap(t *utest.T, text string) {
	const step = 0x30000000
	signed := sense{"signed", func(x uint32) int64 { return int64(int32(x)) }, math.MinInt32, math.MaxInt32}
	unsigned := sense{"unsigned", func(x uint32) int64 { return int64(x) }, 0, math.MaxUint32}
	var choices []choice
	for _, s := range []struct{ own, other sense }{{signed, unsigned}, {unsigned, signed}} {
		for _, op := range []struct {
			name  string
			exact func(int64) int64
		}{
			{"add", func(x int64) int64 { return x + step }}, {"subtract", func(x int64) int64 { return x - step }},
			{"multiply", func(x int64) int64 { return x * 3 }}, {"shift", func(x int64) int64 { return x * 2 }},
		} {
			exact := func(x uint32) int64 { return op.exact(s.own.value(x)) }
			choices = append(choices, choice{
				name: s.own.name + "_" + op.name,
				inputs: func(t *utest.T) []uint32 {
					return lo.Times(items, func(int) uint32 {
						for {
							if x := t.Rand().Uint32(); exact(x) >= s.own.least && exact(x) <= s.own.most {
								return x
							}
						}
					})
				},
				model: func(x uint32) uint32 {
					result := uint32(exact(x))
					return lo.Ternary(s.other.value(result) > s.other.value(x), result, 1)
				},
			})
		}
	}
	build(t, text)
	checkChoices(t, choices)
}
