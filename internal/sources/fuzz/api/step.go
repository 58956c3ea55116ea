package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/cl"
)

// An ID names a step, and the object and the event that the step makes. Those of its repetitions are the IDs after it.
// Zero names nothing, or the sequence's first queue.
type ID int

// mostRepetitions is the distance between the IDs of two steps.
const mostRepetitions = 1 << 14

func (id ID) first() ID { return id - id%mostRepetitions }

func (id ID) String() string {
	if id == id.first() {
		return fmt.Sprint("#", int(id/mostRepetitions))
	}
	return fmt.Sprint(id.first(), ".", int(id%mostRepetitions))
}

// A Step is one thing that a sequence does, which is mostly one call. It leaves out what the model can work out: the
// events that order it, the flushes that those need, and which of a kernel's arguments must be set. So any step can be
// cut or changed, and the model either makes the rest valid or refuses it.
//
// In each field the zero value is the simplest. The function that plans an operation says what its numbers mean.
type Step struct {
	ID    ID
	Op    string
	Forms []Form `json:",omitempty"`
	// Again is how often it is repeated. Each repetition takes the next repetition of the objects that it names.
	Again int `json:",omitempty"`

	Queue, On, From ID `json:",omitempty"`
	// Into is a command buffer, which records the command in place of a queue. Wait then names commands of that buffer.
	Into ID   `json:",omitempty"`
	List []ID `json:",omitempty"` // more objects, each with its repetitions
	Wait []ID `json:",omitempty"` // events that it need not wait for, each with its repetitions

	Size [3]int `json:",omitzero"` // in bytes, pixels or work-groups; zero stands for one
	// At is the place in On. Other is the place in From, or in the host's memory.
	At, Other    Place `json:",omitzero"`
	Count, Value int   `json:",omitempty"`

	Image  ImageKind `json:",omitzero"`
	Code   Code      `json:",omitzero"`
	Launch Launch    `json:",omitzero"`
}

// A Place is where a region lies.
type Place struct {
	Origin [3]int `json:",omitzero"`
	// Padding is the bytes or pixels after each row, and the rows after each slice. Unlike a pitch, it stays valid when
	// the region shrinks.
	Padding [2]int `json:",omitzero"`
}

// An ImageKind is the type and the format of an image.
type ImageKind struct {
	Type   cl.MemObjectType
	Format cl.Format
}

// A Form is a way in which a step differs from the plainest of its operation. Each is a construct.
type Form string

// The forms of commands and waits.
const (
	withEvent     Form = "event" // it returns an event even if nothing needs one
	nonBlocking   Form = "non-blocking"
	setByThread   Form = "set-by-thread" // it blocks on user events, which another thread sets meanwhile
	advancing     Form = "advancing"     // each repetition begins where the last one ended
	explicitPitch Form = "explicit-pitch"
	unaligned     Form = "unaligned" // the host's memory
	deprecated    Form = "deprecated"
	afterPause    Form = "after-pause"
)

// The forms of objects.
const (
	withProperties Form = "with-properties"
	noData         Form = "no-data"
	useHostPtr     Form = "use-host-ptr"
	allocHostPtr   Form = "alloc-host-ptr"
	readOnly       Form = "read-only"
	writeOnly      Form = "write-only"
	hostReadOnly   Form = "host-read-only"
	hostWriteOnly  Form = "host-write-only"
	hostNoAccess   Form = "host-no-access"
)

func (s Step) has(f Form) bool { return slices.Contains(s.Forms, f) }

func (s *Step) set(forms ...Form) { s.Forms = lo.Union(s.Forms, forms) }

func (s *Step) unset(forms ...Form) { s.Forms = lo.Without(s.Forms, forms...) }

func (s Step) extent() [3]int { return [3]int{max(1, s.Size[0]), max(1, s.Size[1]), max(1, s.Size[2])} }

func (s Step) length() int { return s.extent()[0] }

func volume(extent [3]int) int { return extent[0] * extent[1] * extent[2] }

// clone returns a step that shares no memory with s.
func (s Step) clone() Step {
	s.Forms, s.List, s.Wait = slices.Clone(s.Forms), slices.Clone(s.List), slices.Clone(s.Wait)
	s.Code.Params, s.Launch.Args = slices.Clone(s.Code.Params), slices.Clone(s.Launch.Args)
	return s
}

// repetition returns the step as it is done for the time i, from 0.
func (s Step) repetition(i int) Step {
	for _, id := range []*ID{&s.ID, &s.Queue, &s.Into, &s.On, &s.From} {
		if *id != 0 {
			*id = min(*id+ID(i), id.first()+mostRepetitions-1)
		}
	}
	if s.has(advancing) {
		s.At.Origin[0] += i * s.length()
	}
	return s
}

// numbers returns all that the reducer may make smaller.
func (s *Step) numbers() []*int {
	all := []*int{&s.Again, &s.Count, &s.Value}
	for i := range 3 {
		all = append(all, &s.Size[2-i], &s.At.Origin[i], &s.Other.Origin[i], &s.Launch.Offset[i])
	}
	for i := range 2 {
		all = append(all, &s.At.Padding[i], &s.Other.Padding[i])
	}
	for i := range s.Launch.Args {
		all = append(all, &s.Launch.Args[i].Value)
	}
	return all
}

func (s Step) String() string {
	words := []string{s.ID.String(), s.Op}
	for _, f := range s.Forms {
		words = append(words, string(f))
	}
	say := func(name string, value any, present bool) {
		if present {
			words = append(words, fmt.Sprint(name, "=", value))
		}
	}
	numbers := func(name string, values []int) {
		values = lo.DropRightWhile(values, func(n int) bool { return n == 0 })
		say(name, strings.Trim(strings.ReplaceAll(fmt.Sprint(values), " ", ","), "[]"), len(values) > 0)
	}
	say("times", s.Again+1, s.Again > 0)
	say("queue", s.Queue, s.Queue != 0)
	say("into", s.Into, s.Into != 0)
	say("on", s.On, s.On != 0)
	say("from", s.From, s.From != 0)
	say("and", s.List, len(s.List) > 0)
	say("type", s.Image.Type, s.Image.Type != 0)
	say("format", s.Image.Format, s.Image.Type != 0)
	numbers("size", s.Size[:])
	numbers("at", s.At.Origin[:])
	numbers("padding", s.At.Padding[:])
	numbers("other-at", s.Other.Origin[:])
	numbers("other-padding", s.Other.Padding[:])
	numbers("count", []int{s.Count})
	numbers("value", []int{s.Value})
	say("code", s.Code, s.Op == "program" || s.Op == "kernel" && s.From == 0)
	numbers("local", s.Launch.Local[:])
	numbers("offset", s.Launch.Offset[:])
	say("arguments", s.Launch.Args, len(s.Launch.Args) > 0)
	say("wait", s.Wait, len(s.Wait) > 0)
	return strings.Join(words, " ")
}
