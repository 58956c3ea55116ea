package run

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/selection"
)

// Shard returns the cases of one part of a run that is split over several machines.
func Shard(cases []*registry.Case, s result.Shard) []*registry.Case {
	return pickShard(cases, func(c *registry.Case) string { return selection.Work(c)[0].Group }, s)
}

// pickShard returns the items of one shard, in their order. Items of one group stay together.
//
// A group goes to the shard that the hash of its name picks, unless that would fill the shard past an even share. So
// the split depends on nothing but the groups' names and sizes, and a new case moves few others.
func pickShard[T any](items []T, group func(T) string, s result.Shard) []T {
	if s.Count <= 1 {
		return items
	}
	sizes := lo.CountValuesBy(items, group)
	largestFirst := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int {
		return cmp.Or(sizes[b]-sizes[a], cmp.Compare(a, b))
	})
	loads, share := make([]int, s.Count), len(items)/s.Count
	mine := map[string]bool{}
	for _, name := range largestFirst {
		digest := sha256.Sum256([]byte(name))
		home := int(binary.BigEndian.Uint64(digest[:]) % uint64(s.Count))
		chosen := home
		for step := 1; step < s.Count && loads[chosen] > 0 && loads[chosen]+sizes[name] > share; step++ {
			if next := (home + step) % s.Count; loads[next] < loads[chosen] {
				chosen = next
			}
		}
		loads[chosen] += sizes[name]
		mine[name] = chosen == s.Index-1
	}
	return lo.Filter(items, func(item T, _ int) bool { return mine[group(item)] })
}

// digest identifies a selection of cases, in whatever order.
func digest(names []string) string {
	h := sha256.New()
	for _, name := range slices.Sorted(slices.Values(names)) {
		fmt.Fprintf(h, "%d:%s", len(name), name)
	}
	return hex.EncodeToString(h.Sum(nil)[:8])
}
