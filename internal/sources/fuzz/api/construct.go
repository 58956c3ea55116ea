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

const over = "-over-"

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

// signature returns the operations that a failure is put down to, and the other constructs. The operations that nearly
// every sequence needs are blamed only if it has no other.
func (m *model) signature() (blamed, details fuzz.Signature) {
	names := lo.Reject(slices.Sorted(maps.Keys(m.constructs)), func(name string, _ int) bool { return m.implied(name) })
	ops, details := lo.FilterReject(names, func(name string, _ int) bool { return operationNamed(name) != nil })
	for _, ordinary := range [][]string{
		{"buffer", "image", "image-over-buffer", "svm-alloc", "queue", "kernel", "program", "read-buffer", "read-image", "read-svm", "unmap", "set-user-event", "marker"},
		{"buffer", "image", "image-over-buffer", "svm-alloc", "queue"},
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
		fmt.Fprintln(&text, s)
	}
	return text.String()
}
