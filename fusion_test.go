package oclutest

import (
	"debug/elf"
	"debug/gosym"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayFuse is the folder whose approximations are held to an error bound, which one rounding fewer cannot break.
const mayFuse = "internal/sources/accuracy/screen/"

// On arm64 Go computes x*y+z with one rounding, even across statements and inlined calls, and x/2 and rand.Float64
// count as products. Inputs and references would then differ from amd64's.
func TestNoProductIsFusedOnArm64(t *testing.T) {
	for _, place := range implicitFusions(t, "./cmd/utest_run") {
		if !strings.HasPrefix(place, mayFuse) {
			t.Errorf("%s: a product is fused into this sum; put it inside float64() or float32(), or call math.FMA", place)
		}
	}
}

func TestAPlantedFusionIsFound(t *testing.T) {
	got := implicitFusions(t, "./testdata/fused")
	want := []string{"testdata/fused/main.go:13", "testdata/fused/main.go:14"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// implicitFusions builds a program for arm64, and returns the project's lines that have a fused instruction there but
// do not call math.FMA. The build takes no flags for the compiler, so that it shares Go's cache with go vet for arm64.
func implicitFusions(t *testing.T, program string) []string {
	binary := filepath.Join(t.TempDir(), "program")
	build := exec.Command("go", "build", "-trimpath=false", "-ldflags=-w", "-o", binary, program)
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH=arm64")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	root, err := os.Getwd()
	must(t, err)
	file, err := elf.Open(binary)
	must(t, err)
	defer file.Close()
	text := file.Section(".text")
	code, err := text.Data()
	must(t, err)
	lineTable, err := file.Section(".gopclntab").Data()
	must(t, err)
	symbols, err := gosym.NewTable(nil, gosym.NewLineTable(lineTable, text.Addr))
	must(t, err)

	var places []string
	for at := 0; at+4 <= len(code); at += 4 {
		const fusedPrefix = 0b0001_1111_0 // of FMADD, FMSUB, FNMADD and FNMSUB, on floats and doubles
		if file.ByteOrder.Uint32(code[at:])>>23 != fusedPrefix {
			continue
		}
		path, line, _ := symbols.PCToLine(text.Addr + uint64(at))
		name, ours := strings.CutPrefix(path, root+"/")
		if !ours {
			continue
		}
		source, err := os.ReadFile(path)
		must(t, err)
		if !strings.Contains(strings.Split(string(source), "\n")[line-1], "math.FMA(") {
			places = append(places, fmt.Sprintf("%s:%d", name, line))
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
