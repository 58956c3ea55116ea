// Package clcall knows the parameters of OpenCL's entry points, and so can turn the machine words of a call into values.
// A failure shows them, and a reproducer records them.
package clcall

import (
	_ "embed" // for the table
	"slices"
	"strings"
	"sync"

	"github.com/oclutest/oclutest/internal/core/icd"
)

//go:embed signatures.txt
var table string

// A Signature is a line of signatures.txt.
type Signature struct {
	Name    string
	Returns string // the type of a handle, or one of those below
	Params  []Param
}

// What an entry point may return besides a handle.
const (
	ReturnsStatus     = "status"
	ReturnsMapping    = "mapping"
	ReturnsAllocation = "allocation" // of shared virtual memory, with no status
	ReturnsNothing    = "void"
)

// A Param is written "TYPE NAME" or "TYPE NAME EFFECT". TYPE is C's name for a number, a handle or a struct, or a word
// that [Kind] lists. TYPE[] is a list that the driver reads, and TYPE* is one that it fills.
type Param struct {
	Name   string
	Kind   Kind
	Type   string // of the number, the handle or the struct; of a list's items; of a callback's parameters, with commas
	Effect Effect
}

// A Kind is a way in which a parameter's word is meant.
type Kind uint8

// The kinds, each with its word in the table if it has one.
const (
	Number    Kind = iota
	Handle         // an object
	Struct         // the address of one
	List           // TYPE[]
	Results        // TYPE*
	String         // "string"
	Binary         // "binary": a program's, as an item of a list
	Bytes          // "value": a few bytes that the driver copies at once; they may hold handles or addresses
	Input          // "input": host memory that the driver reads
	Output         // "output": host memory that the driver writes
	Address        // "address": one that only names shared or mapped memory
	Callback       // "callback(TYPES)": a function that takes those and the user's data
	Function       // "function": any other
	UserData       // "user_data"
	ErrorCode      // where the status goes
)

var kindWords = map[string]Kind{
	"string": String, "binary": Binary, "value": Bytes, "input": Input, "output": Output, "address": Address, "function": Function,
	"user_data": UserData, "errcode": ErrorCode, "cl_image_format": Struct, "cl_image_desc": Struct,
}

// An Effect is what a call does to the object of a parameter.
type Effect string

// The effects.
const (
	Changes Effect = "changes" // its state or its contents, so later calls that take the object depend on this one
	Runs    Effect = "runs"    // a kernel, which may change its arguments
)

// abbreviations stand for the parameters that many entry points share.
var abbreviations = []string{
	"QUEUE", "cl_command_queue command_queue",
	"EVENTS", "cl_uint num_events_in_wait_list, cl_event[] event_wait_list, cl_event* event",
	"ANSWER", "size_t param_value_size, output param_value, size_t* param_value_size_ret",
	"ERRCODE", "errcode errcode_ret",
}

// handleNouns has the types of handles, each with the word for one.
var handleNouns = map[string]string{
	"cl_platform_id": "platform", "cl_device_id": "device", "cl_context": "context", "cl_command_queue": "queue", "cl_mem": "mem",
	"cl_sampler": "sampler", "cl_program": "program", "cl_kernel": "kernel", "cl_event": "event",
}

// Noun returns the word for a handle of a type, or "" for any other type.
func Noun(typeName string) string { return handleNouns[typeName] }

func kindOf(typeName string) Kind {
	if Noun(typeName) != "" {
		return Handle
	}
	return kindWords[typeName]
}

func parseParam(text string) Param {
	words := append(strings.Fields(text), "")
	p := Param{Name: words[1], Effect: Effect(words[2])}
	if item, ok := strings.CutSuffix(words[0], "[]"); ok {
		p.Kind, p.Type = List, item
	} else if item, ok := strings.CutSuffix(words[0], "*"); ok {
		p.Kind, p.Type = Results, item
	} else if types, ok := strings.CutPrefix(words[0], "callback("); ok {
		p.Kind, p.Type = Callback, strings.TrimSuffix(types, ")")
	} else {
		p.Kind, p.Type = kindOf(words[0]), words[0]
	}
	return p
}

// signatures parses each line only when it is asked for, since a case calls few of the entry points.
var signatures = sync.OnceValue(func() map[string]func() *Signature {
	byName := map[string]func() *Signature{}
	for line := range strings.Lines(table) {
		head, params, ok := strings.Cut(strings.TrimSuffix(strings.TrimSpace(line), ")"), "(")
		if !ok {
			continue
		}
		returns, name, _ := strings.Cut(head, " ")
		byName[name] = sync.OnceValue(func() *Signature {
			for pair := range slices.Chunk(abbreviations, 2) {
				params = strings.Replace(params, pair[0], pair[1], 1)
			}
			s := &Signature{Name: name, Returns: returns}
			for text := range strings.SplitSeq(params, ", ") {
				if text != "" {
					s.Params = append(s.Params, parseParam(text))
				}
			}
			return s
		})
	}
	return byName
})

// Lookup returns the signature of an entry point, or nil.
func Lookup(name string) *Signature {
	if parse := signatures()[name]; parse != nil {
		return parse()
	}
	return nil
}

// Index returns the position of a parameter, or -1.
func (s *Signature) Index(name string) int {
	return slices.IndexFunc(s.Params, func(p Param) bool { return p.Name == name })
}

// Status returns that of a call which has returned a word. One that has no status has succeeded.
func (s *Signature) Status(args []icd.Arg, returned uintptr) int32 {
	if s.Returns == ReturnsStatus {
		return int32(returned)
	}
	if i := s.Index("errcode_ret"); i >= 0 && i < len(args) && args[i].Value() != 0 {
		return icd.Memory[int32](args[i].Value(), 1)[0]
	}
	return 0
}
