package cl

import (
	"errors"
	"runtime"
	"slices"
	"strings"
)

// pointers returns the addresses of byte strings, as C takes a list of them, and their lengths.
func pointers[S string | []byte](items []S) (addresses []*byte, lengths []int) {
	for _, item := range items {
		addresses = append(addresses, &append([]byte(string(item)), 0)[0])
		lengths = append(lengths, len(item))
	}
	return addresses, lengths
}

// CreateProgramWithSource is clCreateProgramWithSource.
func CreateProgramWithSource(c Context, sources ...string) (Program, error) {
	addresses, lengths := pointers(sources)
	return Create[Program]("clCreateProgramWithSource", Word(c), Word(len(sources)), Slice(addresses), Slice(lengths))
}

// CreateProgramWithBinary is clCreateProgramWithBinary. status may be nil.
func CreateProgramWithBinary(c Context, devices []Device, binaries [][]byte, status []Status) (Program, error) {
	if len(binaries) != len(devices) || status != nil && len(status) != len(devices) {
		return 0, errors.New("clCreateProgramWithBinary: want one binary, and one status if any, for each device")
	}
	addresses, lengths := pointers(binaries)
	return Create[Program]("clCreateProgramWithBinary", Word(c), Word(len(devices)), Slice(devices),
		Slice(lengths), Slice(addresses), Slice(status))
}

// CreateProgramWithBuiltInKernels is clCreateProgramWithBuiltInKernels.
func CreateProgramWithBuiltInKernels(c Context, devices []Device, names string) (Program, error) {
	return Create[Program]("clCreateProgramWithBuiltInKernels", Word(c), Word(len(devices)), Slice(devices),
		String(names))
}

// CreateProgramWithIL is clCreateProgramWithIL.
func CreateProgramWithIL(c Context, il []byte) (Program, error) {
	return Create[Program]("clCreateProgramWithIL", Word(c), Slice(il), Word(len(il)))
}

// SetProgramSpecializationConstant is clSetProgramSpecializationConstant.
func SetProgramSpecializationConstant[V any](p Program, id uint32, value V) error {
	data := []V{value}
	return Call("clSetProgramSpecializationConstant", Word(p), Word(id), byteSize(data), Slice(data))
}

// BuildProgram is clBuildProgram. notify may be nil. The error of a failed build holds the build log.
func BuildProgram(p Program, devices []Device, options string, notify func(Program)) error {
	function, key := objectCallback(notify)
	return withLog(p, Call("clBuildProgram", Word(p), Word(len(devices)), Slice(devices), String(options),
		function, key))
}

// Header is an embedded header of CompileProgram.
type Header struct {
	Name    string
	Program Program
}

// CompileProgram is clCompileProgram.
func CompileProgram(p Program, devices []Device, options string, headers []Header, notify func(Program)) error {
	var names []string
	var programs []Program
	for _, h := range headers {
		names, programs = append(names, h.Name), append(programs, h.Program)
	}
	addresses, _ := pointers(names)
	function, key := objectCallback(notify)
	return withLog(p, Call("clCompileProgram", Word(p), Word(len(devices)), Slice(devices), String(options),
		Word(len(headers)), Slice(programs), Slice(addresses), function, key))
}

// LinkProgram is clLinkProgram. A link that fails may still return a program, to be released.
func LinkProgram(c Context, devices []Device, options string, inputs []Program, notify func(Program)) (Program, error) {
	function, key := objectCallback(notify)
	p, err := Create[Program]("clLinkProgram", Word(c), Word(len(devices)), Slice(devices), String(options),
		Word(len(inputs)), Slice(inputs), function, key)
	return p, withLog(p, err)
}

func withLog(p Program, err error) error {
	failed, ok := errors.AsType[*CallError](err)
	if p == 0 || !ok || !slices.Contains([]error{BuildProgramFailure, CompileProgramFailure, LinkProgramFailure}, failed.Err) {
		return err
	}
	devices, _ := Info(p, ProgramDevices) // without them, the error stands alone
	for _, d := range devices {
		log, _ := Info(ProgramBuild{p, d}, ProgramBuildLog)
		failed.Log = strings.TrimSpace(failed.Log + "\n" + strings.TrimSpace(log))
	}
	return failed
}

// GetProgramBinaries returns CL_PROGRAM_BINARIES: one binary for each of the program's devices.
func GetProgramBinaries(p Program) ([][]byte, error) {
	const programBinaries Query[Program, []*byte] = 0x1166
	sizes, err := Info(p, ProgramBinarySizes)
	if err != nil {
		return nil, err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	binaries := make([][]byte, len(sizes))
	addresses := make([]*byte, len(sizes))
	for i, size := range sizes {
		binaries[i] = make([]byte, size)
		if size > 0 {
			addresses[i] = &binaries[i][0]
			pinner.Pin(addresses[i])
		}
	}
	_, err = InfoInto(p, programBinaries, addresses)
	return binaries, err
}
