package spvasm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest"
)

// sections are the instructions that must precede a module's types, in the order of its logical layout.
var sections = [...]string{
	"OpCapability", "OpExtension", "OpExtInstImport", "OpMemoryModel", "OpEntryPoint", "OpExecutionMode OpExecutionModeId",
	"OpName", "OpModuleProcessed", "OpDecorate OpDecorateId OpDecorationGroup OpGroupDecorate",
}

// sectionOf puts types, constants and variables after those, and functions last.
func sectionOf(op string, inFunction bool) int {
	if inFunction {
		return len(sections) + 1
	}
	for i, ops := range sections {
		if slices.Contains(strings.Fields(ops), op) {
			return i
		}
	}
	return len(sections)
}

// Compose joins pieces of text into that of one module, for a device with addresses of this width. It gives the module its
// memory model, moves each instruction to its section, and drops a capability or a type that is declared again.
func Compose(addressBits int, pieces ...string) string {
	addressing, size := "OpMemoryModel Physical32 OpenCL\n", "%uint"
	if addressBits == 64 {
		addressing, size = "OpCapability Int64\nOpMemoryModel Physical64 OpenCL\n%ulong = OpTypeInt 64 0\n", "%ulong"
	}
	text := addressing + strings.ReplaceAll(strings.Join(pieces, "\n"), "\ufeff", "")
	var sorted [len(sections) + 2]strings.Builder
	seen, inFunction := map[string]bool{}, false
	for line := range strings.Lines(text) {
		in, ok := parse(line)
		if !ok {
			continue
		}
		words := tokens(line)
		for i := range words {
			if words[i] == "%size_t" {
				words[i] = size
			}
		}
		line = strings.Join(words, " ") + "\n"
		inFunction = inFunction || in.op == "OpFunction"
		if inFunction || !seen[line] {
			sorted[sectionOf(in.op, inFunction)].WriteString(line)
		}
		seen[line], inFunction = true, inFunction && in.op != "OpFunctionEnd"
	}
	module := fmt.Sprintf("; Version: 1.%d\n", minorVersion(text))
	for i := range sorted {
		module += sorted[i].String()
	}
	return module
}

// Text returns that of a file in kernels/spirv.
func Text(t *utest.T, name string) string { return string(utest.ReadFile(t, File(name))) }

// File is the name of such a file among the kernels.
func File(name string) string { return "spirv/" + name + ".spvasm" }

// Library assembles a text, after the common types, for the device.
func Library(t *utest.T, text string) []byte {
	return utest.Must(Assemble(Compose(t.Caps().AddressBits, Text(t, "types"), text)))
}

// Module is [Library] with the kernel "advance", which calls the text's function %compute on each word of a buffer.
func Module(t *utest.T, text string) []byte { return Library(t, text+"\n"+Text(t, "kernel")) }

// Embedded is [Module] of a file as the binary carries it, for a case that only needs some valid module.
func Embedded(addressBits int, name string) ([]byte, error) {
	var pieces []string
	for _, piece := range []string{"types", name, "kernel"} {
		text, err := kernels.FS.ReadFile(File(piece))
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, string(text))
	}
	return Assemble(Compose(addressBits, pieces...))
}

// Kernel describes the kernel of a case that assembles these files.
func Kernel(names ...string) utest.Kernel {
	kernel := utest.AssembledKernel()
	for _, name := range append(names, "types", "kernel") {
		kernel.Files = append(kernel.Files, File(name))
	}
	return kernel
}
