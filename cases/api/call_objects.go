package api

import (
	"errors"
	"maps"
	"strings"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.HelperFile() }

// An entryPoint describes a call by the names of its parameters, so that a case can make a valid call but for the
// arguments that it replaces.
type entryPoint struct {
	name       string
	parameters string // without errcode_ret, or a command's wait list and event
	valid      with   // where validArgument does not suit this call
	release    string // for a call that creates an object: the entry point that releases it
	command    cl.CommandType
	flaws      []flaw

	needs       []utest.Requirement // besides OpenCL 1.2
	has         func(*utest.T) bool // if set, asks the device for the first of skips
	skips       []string            // what its cases skip without, besides needs
	alwaysFails bool                // no valid call is known, so its flaws have no control
}

// An argument makes a value for a parameter when the call is about to be made.
type argument func(*callObjects) cl.Arg

// with holds arguments by their parameters' names.
type with map[string]argument

// callObjects are the objects of one call. Each is made when it is first asked for.
type callObjects struct {
	t     *utest.T
	flags cl.QueueFlags
	made  map[string]cl.Arg

	buffers []*mirror // those that the host can read
	mark    *mirror   // where the kernel stores
	unmap   []cl.Arg  // the arguments that close a map, while it is open
	svm     svmBlock
	created uintptr // by the last call
}

func newCallObjects(t *utest.T) *callObjects { return &callObjects{t: t, made: map[string]cl.Arg{}} }

// get returns the valid value of a parameter, the same each time.
func (s *callObjects) get(name string) cl.Arg {
	if _, ok := s.made[name]; !ok {
		s.made[name] = s.validArgument(name)
	}
	return s.made[name]
}

func (s *callObjects) queue() cl.Queue { return cl.Queue(s.get("command_queue").Value()) }
func (s *callObjects) buffer() cl.Mem  { return cl.Mem(s.get("buffer").Value()) }

const (
	sceneBuffer = 2 * page
	markValue   = 0x600dcafe
	emptyKernel = "kernel void empty(void) {}\n"
)

func (s *callObjects) validArgument(name string) cl.Arg {
	t := s.t
	switch name {
	case "platform":
		return cl.Word(t.Platform())
	case "device":
		return cl.Word(t.Device())
	case "device_list":
		return cl.Slice(devices(t))
	case "context":
		return cl.Word(t.Context())
	case "command_queue":
		return cl.Word(newQueue(t, s.flags))
	case "buffer", "dst_buffer":
		return cl.Word(s.newBuffer(cl.MemReadWrite).mem)
	case "program":
		return cl.Word(newProgram(t, t.Context(), emptyKernel))
	case "kernel":
		return cl.Word(s.newKernel("probe"))
	case "event":
		return cl.Word(completeEvent(t, t.Context()))
	case "ptr", "param_value":
		return cl.Slice(hostMemory(t, 2*sceneBuffer, 0))
	case "size":
		return cl.Word(64)
	case "param_value_size":
		return cl.Word(sceneBuffer)
	case "num_devices", "count", "blocking":
		return cl.Word(1)
	case "offset", "dst_offset", "flags", "options", "properties", "pfn_notify", "user_data", "param_value_size_ret",
		"num_events", "wait_list", "new_event":
		return cl.Arg{}
	}
	t.Fatalf("the parameter %s has no valid value", name)
	return cl.Arg{}
}

// newBuffer puts the buffer on host memory with room around it, in case a driver takes a range that it should refuse.
func (s *callObjects) newBuffer(flags cl.MemFlag) *mirror {
	m := &mirror{want: randomBytes(s.t, sceneBuffer), host: hostMemory(s.t, sceneBuffer, 0)}
	copy(m.host, m.want)
	m.mem = newBuffer(s.t, flags|cl.MemUseHostPtr, sceneBuffer, m.host)
	if flags&(cl.MemHostWriteOnly|cl.MemHostNoAccess) == 0 {
		s.buffers = append(s.buffers, m)
	}
	return m
}

// bareKernel makes a kernel of probe.cl the current one, with no argument set.
func (s *callObjects) bareKernel(name string) cl.Kernel {
	utest.CreateKernelFromFile(s.t, "api/probe", name)
	return s.t.Kernel()
}

func (s *callObjects) newKernel(name string) cl.Kernel {
	kernel := s.bareKernel(name)
	s.mark = s.newBuffer(cl.MemReadWrite)
	utest.SetArgs(s.t, s.mark.mem, utest.Local[uint32](1), uint32(markValue))
	return kernel
}

func completeEvent(t *utest.T, c cl.Context) cl.Event {
	event := utest.Own(t, utest.Must(cl.CreateUserEvent(c)))
	utest.SetUserEventStatus(t, event, cl.Complete)
	return event
}

// keepMap notes a map, to be closed when the case ends unless a call has done so.
func (s *callObjects) keepMap(queue, buffer, address cl.Arg) {
	s.unmap = []cl.Arg{queue, buffer, address, {}, {}, {}}
	s.t.Cleanup(func() { utest.Call(s.t, s.closeMap()) })
}

func (s *callObjects) closeMap() error {
	args := s.unmap
	s.unmap = nil
	if args == nil {
		return nil
	}
	return errors.Join(cl.Call("clEnqueueUnmapMemObject", args...), cl.Call("clFinish", args[0]))
}

func (e entryPoint) parameterNames() []string {
	if e.command != 0 {
		return strings.Fields(e.parameters + " num_events wait_list new_event")
	}
	return strings.Fields(e.parameters)
}

// call makes the call with some arguments replaced, and takes charge of whatever it creates.
func (s *callObjects) call(e entryPoint, replaced with) error {
	chosen := with{}
	maps.Copy(chosen, e.valid)
	maps.Copy(chosen, replaced)
	var args []cl.Arg
	for _, name := range e.parameterNames() {
		if value, ok := chosen[name]; ok {
			args = append(args, value(s))
			delete(chosen, name)
		} else {
			args = append(args, s.get(name))
		}
	}
	for name := range chosen {
		s.t.Fatalf("%s has no parameter %s", e.name, name)
	}
	if e.release == "" && e.command != cl.CommandMapBuffer && e.command != cl.CommandMapImage {
		err := cl.Call(e.name, args...)
		if err == nil {
			s.svm.follow(e.command)
		}
		// An unmap that a driver takes on another context's queue has closed nothing in this one.
		if err == nil && e.command == cl.CommandUnmapMemObject && args[0] == s.get("command_queue") {
			s.unmap = nil
		}
		return err
	}
	created, err := cl.Create[uintptr](e.name, args...)
	s.created = created
	switch {
	case err != nil:
		utest.Expectf(s.t, created == 0, "%s came with an object, want null", err.Error())
	case e.release != "":
		s.t.Cleanup(func() { utest.Call(s.t, cl.Call(e.release, cl.Word(created))) })
	default:
		s.keepMap(args[0], args[1], cl.Word(created))
	}
	return err
}

// checkLaunched checks that a command which launches the kernel did so.
func (s *callObjects) checkLaunched(e entryPoint) {
	if e.command == cl.CommandNDRangeKernel || e.command == cl.CommandTask {
		checkMem(s.t, "what the kernel stored", s.queue(), s.mark.mem, []uint32{markValue})
	}
}

// checkUntouched checks that a call which was refused did nothing.
func (s *callObjects) checkUntouched() {
	s.t.Advisory("the specification does not say what becomes of a map whose clEnqueueUnmapMemObject is refused", func() {
		err := s.closeMap()
		utest.Expectf(s.t, err == nil, "after the refused call, the map that it named cannot be closed: %v", err)
	})
	for _, m := range s.buffers {
		checkMem(s.t, "a buffer after the refused call", s.queue(), m.mem, m.want)
	}
}

func null(*callObjects) cl.Arg { return cl.Arg{} }

func word[I ~int | ~uint32 | ~uint64 | ~int32](v I) argument {
	return func(*callObjects) cl.Arg { return cl.Word(v) }
}

func list[E any](values ...E) argument { return func(*callObjects) cl.Arg { return cl.Slice(values) } }

func text(s string) argument { return func(*callObjects) cl.Arg { return cl.String(s) } }

// same is the valid value of another parameter.
func same(name string) argument { return func(s *callObjects) cl.Arg { return s.get(name) } }

// listOf is a list of the valid values of other parameters.
func listOf(names ...string) argument {
	return func(s *callObjects) cl.Arg {
		handles := make([]uintptr, len(names))
		for i, name := range names {
			handles[i] = s.get(name).Value()
		}
		return cl.Slice(handles)
	}
}

// only skips the case on a device for which the argument is not an error.
func only(r utest.Requirement, a argument) argument {
	return func(s *callObjects) cl.Arg {
		utest.Require(s.t, r)
		return a(s)
	}
}
