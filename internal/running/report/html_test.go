package report

import (
	"bytes"
	"fmt"
	"io"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// synthetic returns a run in which one case in a thousand fails.
func synthetic(device string, cases int) *Run {
	run := &Run{Run: result.Run{Device: result.Device{Name: device}}, Finished: true}
	for i := range cases {
		r := &result.Result{Name: fmt.Sprintf("builtin/f%06d/float", i), Status: result.Pass, Seconds: 0.01}
		if i%1000 == 999 {
			r.Status, r.Message, r.Repeat = result.Fail, fmt.Sprintf("got %d\nwant 0", i), "utest_run "+r.Name
		}
		run.Results = append(run.Results, r)
	}
	return run
}

func BenchmarkMerge100000(b *testing.B) {
	whole := synthetic("one", 100_000)
	var files bytes.Buffer
	for i, results := range lo.Chunk(whole.Results, 25_000) {
		part := Run{Run: whole.Run, Results: results, Finished: true}
		part.Shard = result.Shard{Index: i + 1, Count: 4}
		lo.Must0(WriteJSON(&files, []*Run{&part}))
	}
	for b.Loop() {
		merged := Merge(lo.Must(Read(bytes.NewReader(files.Bytes()), "shards")))
		lo.Must0(Paths{JSON: "-", JUnit: "-", HTML: "-"}.Write(io.Discard, merged))
	}
}
