package spirv

import (
	"strings"

	"github.com/oclutest/oclutest/cases/internal/spvasm"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

func registerLinkage() {
	const linkOnce = "cl_khr_spirv_linkonce_odr"
	files := []string{"imports", "exports"}
	linking := needs(version10, utest.Linker)
	moduleCase{
		name: "linkage/objects", checks: "a module imports a function and a constant from another, and each keeps its own function of one name",
		files: files, rule: spec.API("clLinkProgram"), needs: linking,
	}.register(func(t *utest.T) { checkLinked(t, exporter(t, spvasm.Text(t, "exports"))) })
	moduleCase{
		name: "linkage/library", checks: "a module imports a function and a constant from a library that is made of another",
		files: files, rule: spec.API("clLinkProgram"), needs: linking,
	}.register(func(t *utest.T) {
		checkLinked(t, utest.LinkProgram(t, "-create-library", exporter(t, spvasm.Text(t, "exports"))))
	})
	moduleCase{
		name: "linkage/link_once", checks: "two modules may both define a function and a constant whose linkage is LinkOnceODR",
		files: files, rule: spec.Environment("_" + linkOnce), needs: linking, skips: []string{linkOnce},
	}.register(func(t *utest.T) {
		requireExtension(t, linkOnce)
		text := strings.ReplaceAll(spvasm.Text(t, "exports"), " Export", " LinkOnceODR") + "\n" + declaration(linkOnce)
		checkLinked(t, exporter(t, text), exporter(t, text))
	})
}

func compiled(t *utest.T, p cl.Program) cl.Program {
	utest.Call(t, cl.CompileProgram(p, nil, t.BuildOptions(), nil, nil))
	return p
}

func exporter(t *utest.T, text string) cl.Program {
	return compiled(t, programOf(t, spvasm.Library(t, text)))
}

func checkLinked(t *utest.T, exporters ...cl.Program) {
	inputs := append([]cl.Program{compiled(t, newProgram(t, "imports"))}, exporters...)
	utest.CreateKernelFromProgram(t, utest.LinkProgram(t, "", inputs...), "advance")
	key := t.Rand().Uint32()
	check(t, anyWords(t), key, func(x uint32) uint32 { return x*key - 1000 })
}
