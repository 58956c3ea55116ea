package api

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// A sequence's constructs are its operations, their forms, and what the model notes of them: a type of image, or a size
// or a count past a threshold.

func (c *call) note(construct string) { c.constructs = append(c.constructs, construct) }

const (
	over           = "-over-"
	recordedPrefix = "recorded-"
)

type threshold struct {
	amount int
	name   string
}

var (
	byteThresholds  = []threshold{{4 << 10, "4K"}, {64 << 10, "64K"}, {1 << 20, "1M"}, {16 << 20, "16M"}, {256 << 20, "256M"}, {2 << 30, "2G"}}
	countThresholds = []threshold{{1, "1"}, {16, "16"}, {256, "256"}}
)

func (c *call) noteOver(thresholds []threshold, noun string, amount int) {
	for _, t := range thresholds {
		if amount > t.amount {
			c.note(noun + over + t.name)
		}
	}
}

func (c *call) noteBytes(noun string, size int) { c.noteOver(byteThresholds, noun, size) }

func (c *call) noteCount(noun string, n int) { c.noteOver(countThresholds, noun, n) }

// What the model notes, besides operations, forms, and the names that IsConstruct puts together.
var (
	facts = []string{
		"after-launch", "alignment", "dimensions", "global-offset", "image2d-over-buffer", "other-format", "padded", "padding-past-end",
		"rebuild", "same-object", "wait-list", "svm-argument-replaced", "image-output", "printf-output",
		"device-usm", "inner-pointer", "usm-argument", "usm-argument-replaced", "sync-point", "no-commands",
		"other-queue", "while-pending", "update-while-pending",
	}
	sized   = []string{"bytes", "items", "local", "offset", "size", "source"}
	counted = []string{
		"chain", "commands", "events", "headers", "kernels", "mappings", "name", "objects", "options", "parameters", "pattern",
		"references", "rows", "slices", "strings", "submissions", "sync-points", "times", "units",
	}
)

// IsConstruct implements [fuzz.Kind].
func (Kind) IsConstruct(name string) bool {
	if noun, amount, ok := strings.Cut(name, over); ok && operationNamed(name) == nil && !slices.Contains(facts, name) {
		isAmount := func(t threshold) bool { return t.name == amount }
		return slices.Contains(sized, noun) && slices.ContainsFunc(byteThresholds, isAmount) ||
			slices.Contains(counted, noun) && slices.ContainsFunc(countThresholds, isAmount)
	}
	names := slices.Clone(facts)
	for _, noun := range nouns {
		names = append(names, "query-"+noun, "release-"+noun)
	}
	for _, t := range imageTypes {
		names = append(names, "image"+typeName(t), "kernel-image"+typeName(t))
	}
	for _, op := range recordable {
		names = append(names, recordedPrefix+op)
	}
	for _, kind := range []ParamKind{"global", valueParam, structParam, constantParam, localParam, indirectParam, imageParam, sampledParam} {
		names = append(names, string(kind)+"-argument")
	}
	isForm := slices.ContainsFunc(operations(), func(op *operation) bool { return slices.Contains(op.forms, Form(name)) })
	return isForm || operationNamed(name) != nil || slices.Contains(names, name)
}

// implied reports whether the sequence is past a higher threshold of the same amount.
func (m *model) implied(construct string) bool {
	noun, name, _ := strings.Cut(construct, over)
	for _, thresholds := range [][]threshold{byteThresholds, countThresholds} {
		i := slices.IndexFunc(thresholds, func(t threshold) bool { return t.name == name })
		if i >= 0 && i+1 < len(thresholds) {
			return m.constructs[noun+over+thresholds[i+1].name]
		}
	}
	return false
}

// onlyRecords reports whether the sequence has an operation in command buffers alone.
func (m *model) onlyRecords(op string) bool {
	return m.constructs[recordedPrefix+op] && !slices.ContainsFunc(m.calls, func(c *call) bool { return c.Op == op && c.recorded == nil })
}

// signature returns the operations that a failure is put down to, and the other constructs. The operations that nearly
// every sequence needs are blamed only if it has no other.
func (m *model) signature() (blamed, details fuzz.Signature) {
	names := lo.Reject(slices.Sorted(maps.Keys(m.constructs)), func(name string, _ int) bool { return m.implied(name) })
	ops, details := lo.FilterReject(names, func(name string, _ int) bool {
		return operationNamed(strings.TrimPrefix(name, recordedPrefix)) != nil
	})
	ops = slices.DeleteFunc(ops, m.onlyRecords)
	for _, ordinary := range [][]string{
		{
			"buffer", "image", "image-over-buffer", "svm-alloc", "queue", "kernel", "program", "read-buffer", "read-image", "read-svm", "unmap", "set-user-event", "marker",
			"usm-alloc", "read-usm", "command-buffer", "finalize",
		},
		{"buffer", "image", "image-over-buffer", "svm-alloc", "usm-alloc", "queue"},
	} {
		if rest := lo.Without(ops, ordinary...); len(rest) > 0 {
			return rest, details
		}
	}
	return ops, details
}

func (m *model) hasAll(s fuzz.Signature) bool {
	return len(s) > 0 && lo.EveryBy(s, func(name string) bool { return m.constructs[name] })
}

// text lists the steps, with what the model has added to each.
func (m *model) text() string {
	first := lo.KeyBy(m.calls, func(c *call) ID { return c.ID })
	var text strings.Builder
	for _, s := range m.steps {
		c := first[s.ID]
		for _, q := range c.flushes {
			fmt.Fprintln(&text, strings.TrimSuffix("   flush queue="+q.id.String(), " queue=#0"))
		}
		for _, e := range c.waitList {
			s.Wait = lo.Union(s.Wait, []ID{e.id.first()})
		}
		if c.recorded != nil {
			for _, earlier := range c.recorded.waitList {
				s.Wait = lo.Union(s.Wait, []ID{earlier.id.first()})
			}
		}
		fmt.Fprintln(&text, s)
	}
	return text.String()
}
