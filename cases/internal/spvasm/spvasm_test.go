package spvasm

import (
	"bytes"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/kernels"
)

func read(name string) string { return string(lo.Must(fs.ReadFile(kernels.FS, File(name)))) }

func tool(input []byte, name string, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.Command(name, args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &complaint
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", name, err, out, &complaint)
	}
	return out, nil
}

// check holds a text's module against spirv-as, word for word, and against spirv-val.
func check(text string) error {
	module, err := Assemble(text)
	if err != nil {
		return err
	}
	version := fmt.Sprint("spv1.", minorVersion(text))
	want, err := tool([]byte(text), "spirv-as", "--target-env", version, "-o", "-", "-")
	if err != nil {
		return err
	}
	clear(want[8:12]) // the generator's number
	if !bytes.Equal(module, want) {
		return fmt.Errorf("the module differs from that of spirv-as:\n%x\n%x", module, want)
	}
	_, err = tool(module, "spirv-val", "--target-env", version, "-")
	return err
}

func TestEveryModuleIsValid(t *testing.T) {
	texts := map[string]string{
		"no_wrap as an extension": strings.Replace(read("no_wrap"), "; Version: 1.4", `OpExtension "SPV_KHR_no_integer_wrap_decoration"`, 1),
		"exports that may repeat": strings.ReplaceAll(read("exports"), " Export\n", " LinkOnceODR\n") + `OpExtension "SPV_KHR_linkonce_odr"`,
	}
	for _, mode := range []string{"RTZ", "RTP", "RTN"} {
		texts["rounding "+mode] = strings.ReplaceAll(read("rounding"), "RTE", mode)
	}
	for _, file := range lo.Must(fs.ReadDir(kernels.FS, "spirv")) {
		if name := strings.TrimSuffix(file.Name(), ".spvasm"); name != "types" && name != "kernel" {
			texts[name] = read(name)
		}
	}
	for name, text := range texts {
		if strings.Contains(text, "%compute =") {
			text += "\n" + read("kernel")
		}
		for _, bits := range []int{32, 64} {
			if err := check(Compose(bits, read("types"), text)); err != nil {
				t.Errorf("%s, with %d-bit addresses: %v", name, bits, err)
			}
		}
	}
}

func TestAnInvalidModuleIsNoticed(t *testing.T) {
	wrong := strings.Replace(read("advance"), "OpIMul %uint", "OpIMul %float", 1)
	if err := check(Compose(64, read("types"), wrong, read("kernel"))); err == nil || !strings.HasPrefix(err.Error(), "spirv-val") {
		t.Errorf("got %v, want a complaint of spirv-val", err)
	}
}

func TestLineEndsAndTabsDoNotMatter(t *testing.T) {
	text := read("types") + read("version_1_4") + read("kernel")
	saved := "\ufeff" + strings.NewReplacer("\n", "\r\n", " = ", "\t=\t").Replace(text)
	if Compose(64, saved) != Compose(64, text) {
		t.Error("the modules differ")
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	for text, says := range map[string]string{
		"OpFly":                            "OpFly is unknown",
		"OpCapability Flying":              `"OpCapability Flying": the name Flying is unknown`,
		"OpBranch %there":                  "%there is never defined",
		"%a = OpTypeVoid\n%a = OpTypeBool": "%a is defined twice",
		"OpIAdd %t %a %b":                  "want a result",
		`OpExtension "open`:                "has no end",
		"%t = OpTypeInt 8 0\n%c = OpConstant %t 256": "out of range",
		"%t = OpTypeVoid\n%c = OpConstant %t 1":      "must be an integer",
	} {
		if _, err := Assemble(text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: got %v, want %q", text, err, says)
		}
	}
}

func FuzzAssemble(f *testing.F) {
	f.Add(read("types") + read("constants") + read("kernel"))
	f.Fuzz(func(t *testing.T, text string) {
		if module, err := Assemble(Compose(64, text)); err == nil && len(module)%4 != 0 {
			t.Errorf("the module has %d bytes", len(module))
		}
	})
}
