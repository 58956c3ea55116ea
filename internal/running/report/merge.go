package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/wording"
)

// identity is what two runs share if they tested the same thing. The shards of one run may have found the device at
// different indices, and the library under different paths.
func identity(r *Run) result.Device {
	d := result.Device{Name: r.Device.Name, Platform: r.Device.Platform, Driver: r.Device.Driver, Index: r.twin()}
	if r.Shard == (result.Shard{}) {
		d.Library = r.Device.Library
	}
	return d
}

// Merge joins the runs of each device into one, sorted by name. A run that is not whole says why in its Problems.
func Merge(runs []*Run) []*Run {
	return lo.Map(lo.PartitionBy(withAbsentDevices(runs), identity), func(parts []*Run, _ int) *Run { return join(parts) })
}

func join(parts []*Run) *Run {
	first := parts[0]
	merged := &Run{Run: first.Run, Source: first.Source}
	merged.Shard, merged.Cases = result.Shard{}, 0
	type split struct {
		selection string
		count     int
	}
	splits := lo.PartitionBy(parts, func(r *Run) split { return split{r.Selection, r.Shard.Count} })
	for _, shards := range splits {
		merged.checkShards(shards)
	}
	if len(splits) > 1 {
		merged.Selection = ""
		if len(merged.Problems) > 0 {
			merged.problem("%s and %s were not split from one run: their cases or their numbers of shards differ",
				splits[0][0].Source, splits[1][0].Source)
		}
	}
	for _, part := range parts {
		merged.checkPart(part, first)
		merged.Results = append(merged.Results, part.Results...)
	}
	merged.sort()
	merged.dropRepeats()
	merged.Cases, merged.Finished = merged.caseResults(), len(merged.Problems) == 0
	return merged
}

// mostListed is how many shards or cases a problem names.
const mostListed = 8

func (r *Run) problem(format string, args ...any) {
	r.Problems = append(r.Problems, fmt.Sprintf(format, args...))
}

func (r *Run) checkShards(shards []*Run) {
	count := shards[0].Shard.Count
	byIndex := lo.GroupBy(shards, func(r *Run) int { return r.Shard.Index })
	var missing []string
	for i := 1; i <= count; i++ {
		switch given := byIndex[i]; {
		case len(given) == 0:
			missing = append(missing, strconv.Itoa(i)+"/"+strconv.Itoa(count))
		case len(given) > 1:
			r.problem("shard %d/%d is repeated: %s and %s", i, count, given[0].Source, given[1].Source)
		}
	}
	if len(missing) > 0 {
		r.problem("missing %s %s", lo.Ternary(len(missing) == 1, "shard", "shards"), wording.Some(missing, mostListed))
	}
}

// decisiveFlags are those under which the same case may give another result.
var decisiveFlags = []string{"build-options", "via", "compare", "kernels", "no-guards", "fault", "repeat"}

// DifferingFlags returns the flags in which two runs differ, of those under which a case may give another result.
func DifferingFlags(a, b map[string]string) []string {
	return lo.Filter(decisiveFlags, func(flag string, _ int) bool { return a[flag] != b[flag] })
}

func (r *Run) checkPart(part, first *Run) {
	if part.Seed != first.Seed {
		r.problem("%s has seed %d, and %s has seed %d", first.Source, first.Seed, part.Source, part.Seed)
	}
	for _, flag := range DifferingFlags(first.Flags, part.Flags) {
		r.problem("%s has --%s=%q, and %s has %q", first.Source, flag, first.Flags[flag], part.Source, part.Flags[flag])
	}
	if !part.Finished {
		device := lo.Ternary(len(part.Devices) > 1, fmt.Sprint(", device ", part.Device.Index), "")
		r.problem("%s is unfinished: %s", part.Source+labelled(", shard ", part.Shard.String())+device, part.progress())
	}
}

func (r *Run) progress() string {
	if r.caseResults() < r.Cases {
		return fmt.Sprintf("it has %d of %d results", r.caseResults(), r.Cases)
	}
	return fmt.Sprintf("it stops after %d results", r.caseResults())
}

// dropRepeats keeps one result for each name, and an unexpected one before any other.
func (r *Run) dropRepeats() {
	var repeated []string
	kept := r.Results[:0]
	for _, res := range r.Results {
		last := len(kept) - 1
		if last < 0 || kept[last].Name != res.Name {
			kept = append(kept, res)
			continue
		}
		if !res.Incident { // each shard may have had the same one
			repeated = append(repeated, res.Name)
		}
		if res.Judged().Unexpected() {
			kept[last] = res
		}
	}
	r.Results = kept
	if len(repeated) > 0 {
		r.problem("repeated results for %s", wording.Some(slices.Compact(repeated), mostListed))
	}
}
