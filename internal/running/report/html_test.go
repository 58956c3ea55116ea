package report

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"strings"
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

func TestThePageInChromium(t *testing.T) {
	b := startBrowser(t)
	search := func(text string) string {
		return fmt.Sprintf(`(search.value = %q, search.dispatchEvent(new Event("input")), all(".name"))`, text)
	}
	t.Run("surprises come first among 10,000 cases", func(t *testing.T) {
		run := synthetic("one", 10_000)
		var picture bytes.Buffer
		lo.Must0(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 5, 3))))
		run.Results[999].Images = []result.Image{{Label: "difference", PNG: picture.Bytes()}}
		run.Results[0].Accuracy = stored()[0].Results[6].Accuracy
		b.open(t, run)
		b.expect(t, `all("h1")`, "10 unexpected results in 10,000 cases")
		b.expect(t, `all("td.status").slice(9, 11)`, "fail,pass")
		b.expect(t, `all(".details pre").slice(0, 2)`, "got 999\nwant 0,utest_run builtin/f000999/float")
		b.expect(t, `document.images[0].decode().then(() => document.images[0].naturalWidth)`, "5")
		b.expect(t, `all(".plot circle")`, "0.4 ulp at 0x1p+0,0.9 ulp at 0x1.4p+4")
		b.expect(t, `(more.click(), all("#shown"))`, "500 of 10,000 shown")
		b.expect(t, search("GOT 4999"), "builtin/f004999/float")
		b.expect(t, search("f009998"), "builtin/f009998/float")
		b.expect(t, `(document.querySelector("[value=unexpected]").click(), all("#shown"))`, "No case matches")
		b.expect(t, search("")+".length", "10")
	})
	t.Run("several devices make a table", func(t *testing.T) {
		one, two := synthetic("one", 4), synthetic("two", 3)
		two.Results[1].Status = result.Crash
		b.open(t, Merge([]*Run{one, two})...)
		b.expect(t, `all("th")`, "Case,one,two")
		b.expect(t, `(differ.click(), all(".case td"))`, "builtin/f000001/float,pass,crash,builtin/f000003/float,pass,absent")
	})
	t.Run("hostile text stays text", func(t *testing.T) {
		b.open(t, hostileRun())
		b.expect(t, `[document.title, document.scripts.length, document.images.length]`, "1 unexpected result in 1 case,2,1")
		b.expect(t, `all(".name")`, OneLine(hostile))
		b.expect(t, `all(".details pre")`, strings.Repeat(","+Visible(hostile), 6)[1:])
	})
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
