package worker

import (
	"io"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
)

// The activity file is how the parent learns what a worker was doing when it died. Its first byte says whether a call is
// under way, and the fields of a [harness.Activity] follow, each ending in a zero. The traces of crashes come after
// activitySize.
const activitySize = 4096

// activityWriter is the worker's end, and a [harness.Observer].
type activityWriter struct {
	file *os.File // nil in a thread
	tell func(Event)

	mu    sync.Mutex
	calls int // that are under way
}

func (w *activityWriter) write(data string) {
	if w.file != nil {
		_, _ = w.file.WriteAt([]byte(data), 0) // if the driver has closed the file, a crash is reported without its call
	}
}

func (w *activityWriter) Begin(a harness.Activity) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.calls++
	record := "1" + strings.Join([]string{a.Call, string(a.During), strconv.FormatBool(a.Shared), a.At, a.Part, a.Omissible.Name, strconv.Itoa(a.Omissible.Ended), a.Arguments, ""}, "\x00")
	w.write(record[:min(len(record), activitySize)])
}

func (w *activityWriter) End() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.calls--
	if w.calls == 0 {
		w.write("0")
	}
}

func (w *activityWriter) Failed(f result.Failure) { w.tell(Event{Failure: &f}) }

func (w *activityWriter) Warned(text string) { w.tell(Event{Warning: text}) }

func (w *activityWriter) Offline(running bool) { w.tell(Event{Offline: &running}) }

// forget keeps one assignment's last call from passing for the next one's.
func (w *activityWriter) forget() {
	w.Begin(harness.Activity{})
	w.End()
}

// readActivity fills in what the file says of a worker that has ended.
func (e *Ending) readActivity(file *os.File) {
	const mostTraces = 1 << 20
	data, _ := io.ReadAll(io.NewSectionReader(file, 0, activitySize+mostTraces)) // what cannot be read is not known
	record, traces := string(data[:min(len(data), activitySize)]), string(data[min(len(data), activitySize):])
	if fields := strings.SplitN(record, "\x00", 9); len(fields) == 9 {
		var call string
		call, e.InCall = strings.CutPrefix(fields[0], "1")
		e.Activity = harness.Activity{
			Call: strings.TrimPrefix(call, "0"), During: result.Phase(fields[1]), Shared: fields[2] == "true", At: fields[3], Part: fields[4],
			Arguments: fields[7],
		}
		e.Activity.Omissible.Name = fields[5]
		e.Activity.Omissible.Ended, _ = strconv.Atoi(fields[6]) // the worker wrote a number
	}
	e.CrashSite, _ = sys.CrashSite(traces)
}
