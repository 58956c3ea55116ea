// Package testfile reads program tests: OpenCL programs with a table of arguments and expected results, in the
// format of piglit's cl-program-tester. It needs no device. docs/program-tests.md is the format's reference.
package testfile

import (
	"fmt"
	"regexp"
)

// The limits. A file past one is refused before anything of that size is allocated.
const (
	MaxFileBytes   = 16 << 20  // of a test file, and of the source or binary that it names
	MaxBufferBytes = 256 << 20 // of one buffer or image
	MaxTestBytes   = 1 << 30   // of all the buffers and images of one test
	MaxArguments   = 1024      // of one kernel
	MaxNameBytes   = 512       // of a name or a regular expression
)

// File is a program and its tests. One without tests asks only that the program build, or that it not build.
type File struct {
	Path string
	Name string

	Kernel string // the one that [config] names, if any

	Source          string
	SourcePath      string // the file that holds Source
	Binary          []byte // not nil in place of Source
	BuildOptions    string
	ExpectBuildFail bool

	Conditions
	Tests []Test
}

// Conditions are what a file asks of a device.
type Conditions struct {
	MinVersion, MaxVersion int // of OpenCL C, times ten; 0 where none is given

	DeviceExtensions   []string
	PlatformExtensions []string
	Features           []string // in full, as in __opencl_c_int64
	Images             bool

	Device, Platform *regexp.Regexp // nil matches every name
}

// Test is one [test] section, with what it inherits from [config].
type Test struct {
	Name       string // unique within the file
	Line       int
	Kernel     string
	ExpectFail bool // every output must differ from its values

	// Global has a size for each dimension. So have Local and Offset, unless they are nil.
	Global, Local, Offset []int

	Args []Arg // by index
}

// Kind is what a kernel's parameter takes.
type Kind int

// The kinds of argument.
const (
	KindValue Kind = iota
	KindBuffer
	KindImage
	KindSampler
)

// Arg is one argument of a kernel. Only a buffer may have both In and Out, which are then of one size.
type Arg struct {
	Kind    Kind
	In, Out *Data // nil for a sampler
	Image   Image
	Sampler Sampler
}

// Size is the number of bytes that the argument's value, buffer or image takes.
func (a Arg) Size() int {
	switch {
	case a.In != nil:
		return a.In.Size()
	case a.Out != nil:
		return a.Out.Size()
	}
	return 0
}

// Error is a fault in a file.
type Error struct {
	Path  string
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Cause) }

// errorAt returns an Error to which Read adds the path.
func errorAt(line int, format string, args ...any) error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}
