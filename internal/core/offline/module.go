package offline

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/utest/cl"
)

// From the specification of SPIR-V.
const (
	magic                      = 0x07230203
	headerWords                = 5
	opConstant                 = 43
	opConstantNull             = 46
	opDecorate                 = 71
	opGroupNonUniformBroadcast = 337
	linkageAttributes          = 41
	linkageImport              = 1
)

// checkModule finds what spirv-val lets pass, but this device need not take. For one, the translator leaves a built-in
// that it does not know as a function to be imported, and the driver would then be blamed for a failed link.
func checkModule(module []byte, caps *cl.Caps, linked bool) error {
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(module[4*i:]) }
	words := len(module) / 4
	if words < headerWords || word(0) != magic {
		return errors.New("its output is no module")
	}
	version := cl.MakeVersion(int(word(1)>>16&0xff), int(word(1)>>8&0xff))
	if !slices.Contains(caps.SPIRV, version) {
		return fmt.Errorf("it wrote SPIR-V %v, which the device does not list", version)
	}
	constants := map[uint32]bool{}
	for at, length := headerWords, 0; at < words; at += length {
		if length = int(word(at) >> 16); length == 0 || at+length > words {
			return errors.New("its output is cut short")
		}
		switch op, last := uint16(word(at)), word(at+length-1); {
		case (op == opConstant || op == opConstantNull) && length > 2:
			constants[word(at+2)] = true
		case op == opGroupNonUniformBroadcast && version < cl.MakeVersion(1, 5) && !constants[last]:
			// Debian 12's spirv-val does not know this rule.
			return errors.New("it broadcasts from a lane that is no constant, which needs SPIR-V 1.5")
		case op == opDecorate && length >= 5 && word(at+2) == linkageAttributes && last == linkageImport:
			// OpDecorate TARGET LinkageAttributes NAME Import
			name, _, _ := bytes.Cut(module[4*(at+3):4*(at+length-1)], []byte{0})
			if !mayImport(string(name), linked) {
				return fmt.Errorf("the module lacks a definition of %s", name)
			}
		}
	}
	return nil
}

// mayImport goes by C's rule that a name which begins with an underscore is the implementation's.
func mayImport(name string, linked bool) bool {
	isBuiltIn := strings.HasPrefix(name, "_") || strings.HasPrefix(name, "llvm.")
	return strings.HasPrefix(name, "__spirv_BuiltIn") || linked && !isBuiltIn
}
