package reduce

import (
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

func (r *reducer) dropOptions() (edits []edit) {
	for _, option := range r.draft.Options {
		edits = append(edits, func() { set(r, &r.draft.Options, lo.Without(r.draft.Options, option)) })
	}
	return edits
}

func (r *reducer) addOption(option string) edit {
	return func() { set(r, &r.draft.Options, append(slices.Clip(r.draft.Options), option)) }
}

// shrinkLaunch takes away dimensions, groups and work-items. The data of those that stay may come from the middle of the
// buffers, since a bug may need a rare input.
func (r *reducer) shrinkLaunch() (edits []edit) {
	l, inputs, kernel := r.draft.Launch, r.draft.Inputs, r.draft.Kernel()
	add := func(smaller tree.Launch, skipped int) {
		edits = append(edits, func() {
			set(r, &r.draft.Launch, smaller)
			set(r, &r.draft.Inputs, skip(kernel, inputs, l.Items(), skipped))
			if len(kernel.Attributes) > 0 {
				set(r, &kernel.Attributes, []string{eval.RequiredSize(smaller)})
			}
		})
	}
	flat := func(groups, size int) tree.Launch {
		return tree.Launch{Groups: []int{groups}, Local: []int{size}, Offset: []int{0}}
	}
	size := l.GroupSize()
	for _, n := range []int{1, 2, 3, 4, 8, (size + 1) / 2, size} {
		if n <= size {
			add(flat(1, n), 0)
		}
	}
	add(flat(1, (size+1)/2), size/2)
	for group := 1; group < l.GroupCount(); group++ {
		add(flat(1, size), group*size)
	}
	add(flat(l.GroupCount(), size), 0)
	for d := range l.Local {
		for _, n := range []int{1, 2, (l.Local[d] + 1) / 2, l.Local[d] - 1} {
			add(tree.Launch{Groups: l.Groups, Local: withElement(l.Local, d, max(1, n)), Offset: l.Offset}, 0)
		}
		add(tree.Launch{Groups: withElement(l.Groups, d, 1), Local: l.Local, Offset: l.Offset}, 0)
	}
	add(tree.Launch{Groups: l.Groups, Local: l.Local, Offset: make([]int, len(l.Local))}, 0)
	return edits
}

func withElement[T any](list []T, i int, value T) []T {
	list = slices.Clone(list)
	list[i] = value
	return list
}

// skip returns the inputs with the data of the first few work-items moved to the end.
func skip(kernel *tree.Function, inputs map[string]tree.Input, items, skipped int) map[string]tree.Input {
	inputs = maps.Clone(inputs)
	for _, param := range kernel.Params {
		input := inputs[param.Name]
		if input.Count%items == 0 && len(input.Values) > 0 {
			n := skipped * (input.Count / items) * valuesPerElement(param) % len(input.Values)
			inputs[param.Name] = tree.Input{Count: input.Count, Values: slices.Concat(input.Values[n:], input.Values[:n])}
		}
	}
	return inputs
}

// simplifyInputs makes each input's values few and small.
func (r *reducer) simplifyInputs() (edits []edit) {
	for _, param := range r.draft.Kernel().Params {
		change := func(f func(values []uint64) []uint64) {
			edits = append(edits, func() {
				inputs := maps.Clone(r.draft.Inputs)
				inputs[param.Name] = tree.Input{Count: inputs[param.Name].Count, Values: f(inputs[param.Name].Values)}
				set(r, &r.draft.Inputs, inputs)
			})
		}
		k, n := param.Type.Innermost().Kind, len(r.draft.Inputs[param.Name].Values)
		small := func(i int) uint64 { return recast(tree.Int.Kind, k, uint64(i)) }
		if n == 0 {
			continue
		}
		change(func([]uint64) []uint64 { return []uint64{0} })
		change(func([]uint64) []uint64 { return []uint64{small(1)} })
		for _, i := range lo.Uniq([]int{0, min(1, n-1), n / 2, n - 1}) {
			change(func(values []uint64) []uint64 { return values[i%len(values):][:1] })
		}
		change(func([]uint64) []uint64 { return lo.Times(min(n, 100), func(i int) uint64 { return small(i + 1) }) })
		const few = 8
		for i := 0; i < n && n <= few; i++ {
			change(func(values []uint64) []uint64 { return withElement(values, i%len(values), 0) })
		}
	}
	return edits
}
