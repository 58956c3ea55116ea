package api

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
	"github.com/oclutest/oclutest/utest"
)

// A Sample is some sequences that a fixed case runs.
type Sample struct {
	Seed         uint64
	First, Count int
	Without      []string // signatures
	MostMemory   int      // a sequence that may need more is passed over
}

// Run runs each sequence as a part. A failure comes with the command that reduces it.
func (s Sample) Run(t *utest.T) {
	c := (*harness.Case)(t)
	limits := limitsOf(c)
	without := lo.Map(s.Without, func(text string, _ int) fuzz.Signature { return fuzz.ParseSignature(text) })
	for index := s.First; index < s.First+s.Count; index++ {
		if diceFor(s.Seed, index).size(limits).memory() > s.MostMemory {
			continue
		}
		t.IndependentPart(fmt.Sprint(index), func() {
			var passed bool
			// A failure names its step. No line of the model's code would say more.
			c.InRow(harness.Site{}, func() { passed = draw(limits, s.Seed, index, without).run(c) })
			if !passed {
				t.ReplaceWorker() // a misplaced transfer may have gone into the driver's heap
				const command = "to reduce it: utest_run fuzz api --seed %d --first %d --count 1 --baseline none --without %s"
				c.Explain(fmt.Sprintf(command, s.Seed, index, strings.Join(s.Without, ",")))
			}
		})
	}
}
