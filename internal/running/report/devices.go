package report

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// One command may test several devices. Each gets a run of its own, which lists them all.

// twin counts the devices before this run's, in its command, that have its name and driver: a machine's identical GPUs.
func (r *Run) twin() int {
	return lo.CountBy(r.Devices, func(d result.Device) bool { return d.Index < r.Device.Index && d.String() == r.Device.String() })
}

// DeviceName tells identical devices apart.
func (r *Run) DeviceName() string {
	if r.twin() > 0 {
		return fmt.Sprintf("%v, device %d", r.Device, r.Device.Index)
	}
	return r.Device.String()
}

// withAbsentDevices adds an unfinished run for each device that a command did not come to.
func withAbsentDevices(runs []*Run) []*Run {
	type key struct {
		device result.Device
		shard  result.Shard
	}
	keyOf := func(r *Run) key { return key{identity(r), r.Shard} }
	present, all := lo.KeyBy(runs, keyOf), slices.Clone(runs)
	for _, r := range runs {
		for _, d := range r.Devices {
			absent := &Run{Run: r.Run, Source: r.Source}
			absent.Device, absent.Baseline = d, ""
			if present[keyOf(absent)] == nil {
				present[keyOf(absent)] = absent
				all = append(all, absent)
			}
		}
	}
	return all
}

func ofSeveralDevices(runs []*Run) bool {
	return slices.ContainsFunc(runs, func(r *Run) bool { return len(r.Devices) > 1 })
}

// ForDevice returns the reports that one of several devices has to itself: the CSV files, each of which can be a baseline.
func (p Paths) ForDevice(index int) Paths {
	if p.Output == "" {
		return Paths{}
	}
	return Paths{Output: filepath.Join(p.Output, fmt.Sprint("device-", index))}
}

// folderNumbers returns each run's index, or its place where merged runs of several machines have the same one.
func folderNumbers(runs []*Run) []int {
	indexes := lo.Map(runs, func(r *Run, _ int) int { return r.Device.Index })
	if len(lo.FindDuplicates(indexes)) > 0 {
		return lo.Range(len(runs))
	}
	return indexes
}

// worstOfEach keeps one result for each name, since a CSV file has no column for the device.
func worstOfEach(results []*result.Result) []*result.Result {
	rank := func(r *result.Result) int {
		switch {
		case r.Judged().Unexpected():
			return 0
		case r.Status.Failed():
			return 1
		case r.Status == result.Pass:
			return 2
		}
		return 3
	}
	results = slices.Clone(results)
	slices.SortStableFunc(results, func(a, b *result.Result) int { return rank(a) - rank(b) })
	return lo.UniqBy(results, func(r *result.Result) string { return r.Name })
}

// ofOneCommand reports whether each of some runs is that of another device of the same command.
func ofOneCommand(runs []*Run) bool {
	first := runs[0]
	return len(lo.UniqBy(runs, identity)) == len(runs) && lo.EveryBy(runs, func(r *Run) bool {
		return len(r.Devices) > 1 && slices.Equal(r.Devices, first.Devices) && r.Seed == first.Seed && r.Selection == first.Selection
	})
}

// OnDevice returns what the file of a run from [LoadForResume] holds for one device of its command. For one that the
// command did not come to, that is a run without results. A nil run gives nil.
func (r *Run) OnDevice(d result.Device) *Run {
	if r == nil {
		return nil
	}
	for _, sibling := range r.siblings {
		if sibling.Device.Index == d.Index && sibling.Device.String() == d.String() {
			return sibling
		}
	}
	return &Run{Run: r.Run, Source: r.Source}
}
