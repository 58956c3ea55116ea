package calls

import (
	"bytes"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// addSymptom records how the case's last failure shows.
func (r *Recorder) addSymptom(s Symptom) {
	f := r.failure
	// Only a part's first is shown, but each wrong status marks its call.
	if r.stopped != "" || r.hasSymptom[f.Part] && s.Kind != WrongStatus {
		return
	}
	r.hasSymptom[f.Part] = true
	s.End, s.Part, s.Summary = len(r.calls), f.Part, lo.Ellipsis(f.Brief(), 300)
	s.Got, s.Want = lo.CoalesceOrEmpty(s.Got, f.Got), lo.CoalesceOrEmpty(s.Want, f.Want)
	r.write(entry{Symptom: &s})
}

// last returns the index of the last call that has returned and meets a condition, or -1.
func (r *Recorder) last(meets func(Call) bool) int {
	_, i, _ := lo.FindLastIndexOf(r.calls, func(c Call) bool { return c.Returned && c.Args != nil && meets(c) })
	return i
}

// lastAnswer is last for a query that was answered.
func (r *Recorder) lastAnswer(query string, meets func(Call) bool) int {
	return r.last(func(c Call) bool {
		return c.isQuery() && c.Status == cl.Success && c.Arg("param_value").Object != 0 &&
			icd.QueryName(uint32(c.Arg("param_name").Word)) == query && meets(c)
	})
}

// statusesOf returns those that a failure's Want lists, or nil if that is anything else.
func statusesOf(want string) (statuses []cl.Status) {
	for name := range strings.SplitSeq(want, " or ") {
		c, ok := lo.Find(icd.Constants("status"), func(c icd.Constant) bool { return c.Name == name })
		if !ok {
			return nil
		}
		statuses = append(statuses, cl.Status(c.Value))
	}
	return statuses
}

// addFailure records the symptom of a failure that is about a call itself. For one about data, a sighting follows.
func (r *Recorder) addFailure(f result.Failure) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failure = f
	allowed := statusesOf(f.Want)
	blamed := r.last(func(c Call) bool { return c.Name == f.Call && c.Status.String() == f.Got })
	newest := r.last(func(Call) bool { return true })
	_, ofExtension, _ := lo.FindLastIndexOf(r.calls, func(c Call) bool { return c.Name == f.Call && c.Signature() == nil })
	switch {
	case ofExtension >= 0: // no program can show it, and the call's obstacle says why
		r.addSymptom(Symptom{Kind: WrongStatus, Call: ofExtension, Statuses: allowed})
	case allowed != nil && blamed >= 0:
		r.addSymptom(Symptom{Kind: WrongStatus, Call: blamed, Statuses: allowed})
	case f.Kind == result.WrongStatus && f.Query != "":
		r.addWrongSize(f.Query)
	case newest < 0 || r.calls[newest].Makes == 0 || r.calls[newest].Name == "clLinkProgram":
	case r.calls[newest].Status != cl.Success && slices.Contains(lo.Values(r.handles), r.calls[newest].Makes):
		// Whatever its status should be, a call that fails returns null.
		c := r.calls[newest]
		r.addSymptom(Symptom{Kind: WrongStatus, Call: newest, Got: c.Status.String() + " and an object", Want: "an error and NULL"})
	}
}

// addWrongSize records an answer whose size is not that of the query's type.
func (r *Recorder) addWrongSize(query string) {
	i := r.lastAnswer(query, func(Call) bool { return true })
	if i < 0 {
		return
	}
	size, want := r.block(r.calls[i].Arg("param_value_size_ret").Object), r.calls[i].Arg("param_value_size").Word
	if size != nil && size.written != nil && !bytes.Equal(size.written, icd.BytesOf(&want)) {
		r.addSymptom(Symptom{
			Kind: WrongBytes, Call: i, Block: size.id, Seen: size.written, Allowed: [][]byte{icd.BytesOf(&want)},
			Want: "a size of " + clcall.NumberOf("size_t", want).NumberText(),
		})
	}
}

// addSighting records the symptom of a failure that is about data.
func (r *Recorder) addSighting(seen harness.Sighting) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := Symptom{Kind: WrongBytes, Seen: bytes.Clone(seen.Got()), Allowed: seen.Allowed}
	switch {
	case seen.Printed != nil:
		r.addWrongOutput(s, *seen.Printed)
		return
	case seen.Answers != nil:
		s.Kind, s.Type, s.Answers = WrongValue, seen.Type, *seen.Answers
	case seen.Allowed == nil:
		s.Kind = RefusedBytes
	}
	var b *block
	if seen.Query == "" {
		b, s.Offset = r.source(seen.All, seen.Offset, seen.Size)
	} else if i := r.lastAnswer(seen.Query, func(c Call) bool { return r.answered(c, s.Seen) }); i >= 0 {
		b = r.block(r.calls[i].Arg("param_value").Object)
	}
	if b == nil || seen.Handles && !r.nameHandles(&s) {
		return
	}
	s.Block, s.Call = b.id, b.writer
	r.addSymptom(s)
}

func (r *Recorder) answered(c Call, answer []byte) bool {
	b := r.block(c.Arg("param_value").Object)
	return b != nil && bytes.Equal(b.written, answer)
}

// nameHandles puts objects in the place of the allowed answers that are addresses.
func (r *Recorder) nameHandles(s *Symptom) bool {
	allowed := s.Allowed
	s.Allowed = nil
	for _, answer := range allowed {
		if len(answer) != 8 {
			return false
		}
		switch handle := icd.View[uint64](answer)[0]; {
		case handle == 0:
			s.Allowed = append(s.Allowed, answer)
		case r.handles[handle] == 0:
			return false
		default:
			s.Objects = append(s.Objects, r.handles[handle])
		}
	}
	return s.Kind == WrongBytes
}

func (r *Recorder) addWrongOutput(s Symptom, p harness.Printed) {
	var launches []int
	for i, c := range r.calls {
		if c.IsLaunch() && c.Returned && c.Status == cl.Success {
			launches = append(launches, i)
		}
	}
	if launches = lo.Slice(launches, p.FirstLaunch, p.FirstLaunch+p.Launches); len(launches) > 0 {
		s.Kind, s.From, s.Call, s.Line = WrongOutput, launches[0], launches[len(launches)-1], p.Line
		s.Got, s.Want = clcall.AnswerText(string(s.Seen)), clcall.AnswerText(string(s.Allowed[0]))
		r.addSymptom(s)
	}
}
