package run

import (
	"fmt"
	"path"
	"slices"
	"testing"

	"github.com/samber/lo"
	"pgregory.net/rapid"

	"github.com/oclutest/oclutest/internal/core/result"
)

func suite(sizes []int) (names []string) {
	for group, size := range sizes {
		for i := range size {
			names = append(names, fmt.Sprintf("group%d/%d", group, i))
		}
	}
	return names
}

// homes maps each name to its shard.
func homes(t rapid.TB, names []string, count int) map[string]int {
	home := map[string]int{}
	for i := 1; i <= count; i++ {
		for _, name := range pickShard(names, path.Dir, result.Shard{Index: i, Count: count}) {
			if home[name] != 0 {
				t.Fatalf("%s is in shards %d and %d", name, home[name], i)
			}
			home[name] = i
		}
	}
	return home
}

func TestShardsPartitionEvenlyAndKeepGroupsWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(1, 12), 1, 40).Draw(t, "sizes")
		count := rapid.IntRange(1, 9).Draw(t, "count")
		names := suite(sizes)
		home, shuffled := homes(t, names, count), homes(t, rapid.Permutation(names).Draw(t, "order"), count)
		for _, name := range names {
			if home[name] == 0 || home[name] != home[path.Dir(name)+"/0"] || home[name] != shuffled[name] {
				t.Fatalf("%s is in shard %d, and in %d after a shuffle", name, home[name], shuffled[name])
			}
		}
		loads := lo.CountValues(lo.Values(home))
		if most := lo.Max(lo.Values(loads)); most > len(names)/count+slices.Max(sizes) {
			t.Fatalf("uneven: %v", loads)
		}
	})
}

func TestANewGroupMovesFewCases(t *testing.T) {
	sizes := lo.Times(400, func(i int) int { return 1 + i*7%11 })
	before, after := homes(t, suite(sizes), 8), homes(t, suite(append(sizes, 6)), 8)
	moved := lo.CountBy(lo.Keys(before), func(name string) bool { return before[name] != after[name] })
	if moved > len(before)/20 {
		t.Errorf("%d of %d cases moved", moved, len(before))
	}
}

func TestDigestIgnoresOrderOnly(t *testing.T) {
	if d := digest([]string{"a", "bc"}); d != digest([]string{"bc", "a"}) || d == digest([]string{"ab", "c"}) {
		t.Error("the digest does not identify the set of names")
	}
}
