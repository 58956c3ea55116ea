package loadstore

import (
	"fmt"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

func descriptions() utest.Descriptions {
	d := utest.Descriptions{}
	for _, f := range functions {
		family, file := "builtin/"+f.name, "loadstore/"+f.file
		d[family] = utest.About{Rule: spec.C("vector-data-load-and-store-functions"), Kernel: utest.KernelFiles(file)}
		for _, kind := range f.types {
			d[fmt.Sprintf("%s/%v", family, kind)] = utest.About{
				Checks: fmt.Sprintf("%s of %v %s, at each width and in each address space", f.name, kind, f.promise()),
				Needs:  utest.NamesOf(utest.Type(kind.String())),
				Kernel: utest.KernelFiles(fmt.Sprintf("%s:%s_of_%v", file, f.name, kind)),
			}
		}
		if !f.aligned {
			d[family+"/end_of_buffer"] = utest.About{Checks: f.name + " of a buffer's last elements is right, and touches nothing past them"}
		}
	}
	return d
}

func (f function) promise() string {
	switch {
	case f.halves && f.stores:
		return "rounds correctly in each mode, on and around every half and every tie"
	case f.halves:
		return "converts every half exactly"
	case f.stores:
		return "writes just its lanes, at any element's alignment"
	}
	return "reads its lanes at any element's alignment"
}
