package atomics

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

func descriptions() utest.Descriptions {
	flag := utest.KernelFiles("atomics/flag:contend")
	d := utest.Descriptions{
		"builtin/atomic_flag_test_and_set": {
			Checks: "of the work-items that race with atomic_flag_test_and_set for a flag, exactly one finds it clear",
			Rule:   spec.C("atomic_flag_test_and_set"), Kernel: flag,
		},
		"builtin/atomic_flag_clear": {
			Checks: "a flag that is set and cleared as a lock, with orders or with fences, lets no update of a plain counter be lost",
			Rule:   spec.C("atomic_flag_clear"), Kernel: flag,
		},
	}
	core, extensions := legacyDialects()
	for _, dialect := range []dialect{core, extensions, c11Dialect()} {
		for _, f := range dialect.functions {
			d[f.caseName()] = dialect.about(f)
		}
	}
	return d
}

func (d dialect) about(f function) utest.About {
	about := utest.About{
		Checks: fmt.Sprintf("%s of %s, in global and local memory: %s", f.name, f.typ.name, f.promise()),
		Rule:   f.rule(d.c11),
		Needs:  slices.Concat(f.needs, utest.NamesOf(utest.Type(f.typ.kind.String()))),
		Kernel: utest.GeneratedKernel("atomics/legacy"),
	}
	version := utest.CVersion(1, 1)
	if d.c11 {
		version, about.Kernel = utest.CVersion(2, 0), utest.GeneratedKernel("atomics/c11")
	}
	about.Needs = append(about.Needs, utest.NamesOf(version)...)
	return about
}

func (f function) promise() string {
	switch {
	case f.op.alone:
		return "the object then holds the value"
	case f.op.blind:
		return "under contention, each load sees the whole of some work-item's store"
	case f.call == "LOAD":
		return "each call returns the object's value, and leaves it"
	case f.op.compares:
		return "it stores only over the expected value, atomically under contention"
	}
	return "it returns the old value and leaves the right new one, atomically under contention"
}

func (f function) rule(c11 bool) spec.Rule {
	switch {
	case !c11 && f.typ.kind.Size() == 8:
		return spec.C("atomic-legacy-int64")
	case !c11:
		return spec.C("atomic-legacy")
	case f.op.alone:
		return spec.C("the-atomic_init-function")
	case f.op.compares:
		return spec.C("atomic_compare_exchange")
	case !strings.HasPrefix(f.name, "atomic_fetch_"):
		return spec.C(f.name)
	case f.typ.kind.IsFloat():
		return spec.Extension("cl_ext_float_atomics", "_modifications_to_the_opencl_c_specification")
	}
	return spec.C("atomic_fetch_key")
}
