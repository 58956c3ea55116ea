package calls

import (
	"bytes"
	"runtime"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// shown is the part that a replay fails when it sees the symptom.
const shown = "shown"

// ShowsIn reports whether the result of a replay has the sequence's symptom.
func (s Sequence) ShowsIn(r result.Result) bool {
	switch s.Symptom.Kind {
	case Crash:
		return r.Status == result.Crash
	case Hang:
		return r.Status == result.Timeout
	}
	return slices.Contains(r.Parts, shown)
}

// A player makes the calls of a sequence.
type player struct {
	Sequence
	words map[ID]uintptr // each handle, and the start of each block
}

// pinned holds the memory of a replay. A replay releases nothing, so the driver may use it until the process ends.
var pinned runtime.Pinner

// Replay makes the calls that the sequence's C program makes. The process can run no other case afterwards.
func (s Sequence) Replay(c *harness.Case) {
	c.Checked()
	c.Session().Taint()
	p := player{s, map[ID]uintptr{Platform: uintptr(c.Session().Caps.Platform), Device: uintptr(c.Session().Device)}}
	var wrong bool
	if y := s.Symptom; y.Kind == WrongOutput {
		p.play(0, y.From)
		output := utest.CapturePrintf((*utest.T)(c), func() { p.play(y.From, len(s.Calls)) })
		line, _ := lo.Nth(strings.SplitAfter(output, "\n"), y.Line)
		wrong = line == string(y.Seen)
	} else {
		wrong = p.play(0, len(s.Calls)) || y.Block != 0 && p.holdsWrongData()
	}
	if wrong {
		c.Record(result.Failure{Kind: result.WrongValue, Part: shown, Text: s.Symptom.Summary})
	}
}

// play makes some of the calls, and reports whether the symptom's has the wrong status.
func (p player) play(from, to int) (wrong bool) {
	for i := from; i < to; i++ {
		c, y := p.Calls[i], p.Symptom
		status, made := p.call(c)
		switch {
		case y.Kind == WrongStatus && i == y.Call:
			refused := slices.Contains(y.Statuses, status) || y.Statuses == nil
			wrong = !refused || c.MustMakeOnlyOnSuccess() && (made != 0) != (status == cl.Success)
		case c.MustSucceed() && status != cl.Success:
			harness.Must(&cl.CallError{Call: c.Name, Err: status})
		}
	}
	return wrong
}

// MustMakeOnlyOnSuccess reports whether the call returns null exactly if it fails. A link that fails may leave a program
// for its log.
func (c Call) MustMakeOnlyOnSuccess() bool {
	return c.Makes != 0 && c.Name != "clLinkProgram" && c.Has("errcode_ret")
}

func (p player) call(c Call) (status cl.Status, returned uintptr) {
	if s := c.Before; s != nil {
		copy(icd.Memory[byte](p.words[s.Block]+uintptr(s.Offset), len(s.Data)), s.Data)
	}
	args := lo.Map(c.Args, func(a Arg, _ int) icd.Arg { return icd.Word(p.word(a)) })
	s, called := c.Signature(), make(chan struct{})
	if i := s.Index("pfn_notify"); i >= 0 && c.Args[i].Kind == clcall.Callback && !c.Args[i].IsNull() {
		args[i], args[i+1] = icd.Callback(1+strings.Count(c.Args[i].Type, ","), func(_, _ uintptr) { close(called) })
	}
	returned, err := icd.Call(c.Name, args...)
	harness.Must(err)
	status = cl.Status(s.Status(args, returned))
	if c.Makes != 0 {
		p.words[c.Makes] = returned
	}
	for i, a := range c.Args {
		for n, item := range a.Items {
			if a.Kind == clcall.Results {
				p.words[item.Object] = icd.Memory[uintptr](args[i].Value(), len(a.Items))[n]
			}
		}
	}
	if c.EndsInCallback() && status == cl.Success {
		<-called
	}
	return status, returned
}

// keep returns the address of a lasting copy of some data, with a zero after it.
func keep(data []byte, skew int) uintptr {
	const page = 4096
	room := make([]byte, len(data)+skew+2*page)
	pinned.Pin(&room[0])
	room = room[page-int(address(room)%page)+skew:]
	copy(room, data)
	return address(room)
}

// word returns what the driver is given for an argument.
func (p player) word(a Arg) uintptr {
	switch o := p.Objects[a.Object]; {
	case a.Object == 0 && (a.Kind == clcall.Number || a.IsNull()):
		return uintptr(a.Word)
	case a.Object != 0 && a.Kind == clcall.Bytes:
		return keep(icd.BytesOf(new(p.words[a.Object])), 0)
	case a.Object != 0:
		if (o.Type == Host || o.Type == Answer) && p.words[a.Object] == 0 {
			p.words[a.Object] = keep(o.Data, o.Skew)
		}
		return p.words[a.Object] + uintptr(a.Offset)
	case a.Items != nil:
		v := a.Value
		for _, item := range a.Items {
			v.Items = append(v.Items, clcall.Value{Type: item.Type, Word: uint64(p.word(item))})
		}
		return keep(v.Pack(), 0)
	case a.Kind == clcall.ErrorCode, a.Kind == clcall.UserData:
		return keep(make([]byte, 4), 0)
	case a.Kind == clcall.String, a.Kind == clcall.Binary, a.Data != "":
		return keep([]byte(a.Data), 0)
	}
	return uintptr(a.Word)
}

func (p player) holdsWrongData() bool {
	y := p.Symptom
	at := func(size int) []byte { return icd.Memory[byte](p.words[y.Block]+uintptr(y.Offset), size) }
	holds := func(data []byte) bool { return bytes.Equal(at(len(data)), data) }
	switch y.Kind {
	case RefusedBytes:
		return holds(y.Seen)
	case WrongValue:
		return !y.Answers.Hold(y.Type, y.Type.Load(at(y.Type.Size())))
	}
	return !slices.ContainsFunc(y.Allowed, holds) && !slices.ContainsFunc(y.Objects, func(id ID) bool { return holds(icd.BytesOf(new(p.words[id]))) })
}
