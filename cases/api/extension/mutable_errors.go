package extension

import (
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func updateErrors(t *utest.T) {
	newMutable(t, 0) // the whole case skips, and not each part
	arguments := func(list ...clext.Argument) clext.Update { return clext.Update{Dimensions: 1, Args: list} }
	rekey, move := arguments(clext.ArgumentOf(1, uint32(7))), clext.Update{Dimensions: 1, Offset: []int{4}}
	// Most parts spoil one valid update, of a field that the device can change.
	field, valid := clext.Arguments, rekey
	if hostapi.DeviceInfo(t, clext.DeviceMutableFields)&field == 0 {
		field, valid = clext.GlobalOffset, move
	}
	validFor := func(command uintptr) clext.Update {
		u := valid
		u.Command = command
		return u
	}
	ready := func(fields clext.Fields) *stamping {
		s := newMutable(t, fields).stamp(fields)
		s.finalize()
		return s
	}
	with := func(fields clext.Fields, u clext.Update) func() error {
		return func() error { return ready(fields).update(u) }
	}
	raw := func(count int, types, configs cl.Arg) func() error {
		return func() error { return ready(field).Call("clUpdateMutableCommandsKHR", cl.Word(count), types, configs) }
	}
	t.IndependentPart("none", func() { utest.Call(t, ready(field).update(valid)) })
	refuses(t, "null_buffer", func() error {
		return clext.CommandBuffer{Platform: t.Platform()}.Update(validFor(ready(field).command))
	},
		clext.InvalidCommandBuffer, clext.InvalidMutableCommand)
	refuses(t, "not_finalized", func() error { return newMutable(t, field).stamp(field).update(valid) }, cl.InvalidOperation)
	refuses(t, "not_mutable", func() error {
		ready(field) // which leaves a kernel with its arguments
		r, command := newRecorder(t, 0), new(uintptr)
		if err := r.NDRangeKernel(clext.Recording{Handle: command}, t.Kernel(), nil, []int{64}, nil); err != nil {
			t.Skipf("needs a handle of a command that is not mutable, which the specification does not promise: %v", err)
		}
		r.finalize()
		return r.Update(validFor(*command))
	}, cl.InvalidOperation)
	refuses(t, "count_without_lists", raw(1, cl.Arg{}, cl.Arg{}), cl.InvalidValue)
	refuses(t, "null_in_list", raw(1, cl.Slice([]uint32{0}), cl.Slice([]uintptr{0})), cl.InvalidValue)
	refuses(t, "null_command", func() error { return ready(field).Update(valid) }, clext.InvalidMutableCommand)
	refuses(t, "command_of_another_buffer", func() error { return ready(field).Update(validFor(ready(field).command)) }, clext.InvalidMutableCommand)
	refuses(t, "other_dimensions", with(field, clext.Update{Dimensions: 2}), cl.InvalidOperation)
	refuses(t, "fixed_offset", with(0, move), cl.InvalidOperation)
	refuses(t, "fixed_global_size", with(field, clext.Update{Dimensions: 1, Global: []int{32}}), cl.InvalidOperation)
	refuses(t, "fixed_local_size", with(field, clext.Update{Dimensions: 1, Local: []int{2}}), cl.InvalidOperation)
	refuses(t, "fixed_arguments", with(0, rekey), cl.InvalidOperation)
	refuses(t, "argument_index", with(clext.Arguments, arguments(clext.ArgumentOf(2, uint32(7)))), cl.InvalidArgIndex)
	refuses(t, "argument_size", with(clext.Arguments, arguments(clext.ArgumentOf(1, uint16(7)))), cl.InvalidArgSize)
	refuses(t, "assertion_without_local_size", func() error {
		s := newMutable(t, field).stamp(field)
		asserting := clext.Recording{Properties: []uint64{clext.DispatchAsserts, clext.NoAdditionalWorkGroups}}
		return s.NDRangeKernel(asserting, t.Kernel(), nil, []int{items}, nil)
	}, cl.InvalidValue)

	t.IndependentPart("refused_update_changes_nothing", func() {
		s := ready(field)
		err := s.Update(validFor(s.command), clext.Update{Command: s.command, Dimensions: 1, Global: []int{32}})
		if utest.ExpectError(t, "a valid update and then one of a fixed size", err, cl.InvalidOperation) {
			s.run()
			s.check("after the refusal")
		}
	})
}
