package calls

import (
	"bufio"
	"encoding/gob"
	"io"

	"github.com/oclutest/oclutest/utest/cl"
)

// An entry is a line of the journal. A call is written before it is made, so that a crash leaves it there.
type entry struct {
	Objects []Object // new ones, which take the next numbers
	Begin   *Call
	End     *end
	Symptom *Symptom
	Overlap bool   // a call began while another was under way
	Stopped string // why nothing more is recorded
}

type end struct {
	Call   int
	Status cl.Status
}

// A Log is a journal, read.
type Log struct {
	objects        []Object // by ID
	calls          []Call
	symptoms       []Symptom
	overlapped     bool
	setsProperties bool // of some queue, after its creation
	stopped        string
}

func newLog() Log {
	return Log{objects: []Object{Platform: {Type: "cl_platform_id", Maker: -1}, Device: {Type: "cl_device_id", Maker: -1}}}
}

// Read stops at the first entry that is not whole, as the last of a worker that died may be.
func Read(journal io.Reader) *Log {
	l := newLog()
	for decoder := gob.NewDecoder(bufio.NewReader(journal)); ; {
		var e entry
		if decoder.Decode(&e) != nil {
			return &l
		}
		l.objects = append(l.objects, e.Objects...)
		l.add(e)
	}
}

// add takes in all of an entry but its objects.
func (l *Log) add(e entry) {
	l.overlapped = l.overlapped || e.Overlap
	switch {
	case e.Begin != nil:
		l.calls = append(l.calls, *e.Begin)
		l.setsProperties = l.setsProperties || e.Begin.Name == "clSetCommandQueueProperty"
	case e.End != nil:
		l.calls[e.End.Call].Returned, l.calls[e.End.Call].Status = true, e.End.Status
	case e.Symptom != nil:
		l.symptoms = append(l.symptoms, *e.Symptom)
		if e.Symptom.Kind == WrongStatus {
			l.calls[e.Symptom.Call].Blamed = true
		}
	case e.Stopped != "":
		l.stopped = e.Stopped
	}
}

// isInOrder reports whether a queue is known to run its commands in order.
func (l *Log) isInOrder(queue ID) bool {
	maker := l.objects[queue].Maker
	if queue == 0 || maker < 0 {
		return false
	}
	if l.setsProperties {
		return false
	}
	properties := l.calls[maker].Arg("properties")
	for _, a := range append([]Arg{properties}, properties.Items...) {
		if a.Type == "cl_command_queue_properties" && cl.QueueFlags(a.Word)&cl.QueueOutOfOrderExecModeEnable != 0 {
			return false
		}
	}
	return true
}
