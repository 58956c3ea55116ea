package cases

import (
	"encoding/binary"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cl"
)

func reports[Q ~uint32](query Q, n uint32) plant.Bug {
	return plant.In("clGetDeviceInfo", plant.Misreports(query, func(answer []byte) {
		clear(answer)
		binary.LittleEndian.PutUint32(answer, n)
	}))
}

// unmapsDespiteError closes the map, and then refuses the call if it has a count of events.
func unmapsDespiteError(args []icd.Arg, proceed func() uintptr) uintptr {
	if args[3].Value() == 0 {
		return proceed()
	}
	plant.Zeroes(3)(args, proceed)
	lo.Must0(cl.Finish(cl.Queue(args[0].Value())))
	return plant.Returns(cl.InvalidEventWaitList)(nil, nil)
}

func givesASlicePitch(args []icd.Arg, proceed func() uintptr) uintptr {
	mapping := proceed()
	icd.Memory[int](args[7].Value(), 1)[0] = 376
	return mapping
}

// takesOneRow refuses a copy of several rows.
func takesOneRow(args []icd.Arg, proceed func() uintptr) uintptr {
	if icd.Memory[int](args[5].Value(), 3)[1] > 1 {
		return plant.Returns(cl.InvalidValue)(nil, nil)
	}
	return proceed()
}

// Each of these drivers does something that the specification allows, or that a vendor could fairly say it does.
func TestWhatIsNotRequiredIsANote(t *testing.T) {
	session := pocl.Session(t, kernels.FS)
	for _, c := range []struct {
		name, note string
		liberty    plant.Bug
		until      cl.Version // from which it is a failure, if ever
	}{
		{name: "api/device/minimums", note: "does not define KB", liberty: reports(cl.DeviceMaxConstantBufferSize, 64000)},
		{name: "api/device/image_minimums", note: "keeps 2.0's minimum", liberty: reports(cl.DeviceMaxWriteImageArgs, 32)},
		{name: "api/device/info", note: "more than one type", liberty: reports(cl.DeviceType, 6), until: cl.MakeVersion(3, 1)},
		{
			name: "api/error/clEnqueueUnmapMemObject/count_without_wait_list", note: "cannot be closed",
			liberty: plant.In("clEnqueueUnmapMemObject", unmapsDespiteError),
		},
		{name: "api/event/failed_gate", note: "implementation-defined", liberty: plant.In("clWaitForEvents", plant.Returns(cl.Success))},
		{name: "api/program/built_in_kernels", note: "CL_INVALID_PROGRAM_EXECUTABLE"}, // PoCL's own liberty
		{name: "api/image/map_pitch/1d_buffer", note: "got 376", liberty: plant.In("clEnqueueMapImage", givesASlicePitch)},
		{name: "api/image/copy/1d_array/3d", note: "may not count as a row", liberty: plant.In("clEnqueueCopyImage", takesOneRow)},
		{
			name: "api/image/write_nan/2d", note: `only "should"`, until: cl.MakeVersion(3, 1),
			liberty: plant.Replace("convert_##type(color)", "convert_##type(get_image_channel_data_type(image) <= CLK_UNORM_INT16 ? "+
				"fmin(convert_float4(color), 1) : convert_float4(color))"),
		},
		{
			name: "builtin/convert_uchar/float", note: `only "should"`, until: cl.MakeVersion(3, 1),
			liberty: plant.Rewrite(saturatesNaNUpward),
		},
		{
			// It is a tenth of a pixel off, which shows nowhere.
			name:    "api/sampler/normalized/clamp_to_edge/nearest/1d",
			liberty: plant.Replace("sampler, AT(at[ID])", "sampler, AT(at[ID]) + (at[ID].x < 0.5f ? 1 : -1) / (10 * (at[ID].w + 331))"),
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := plant.Run(session, c.name, c.liberty)
			if notes := strings.Join(r.Notes, "\n"); r.Status != result.Pass || !strings.Contains(notes, c.note) {
				t.Errorf("got %v: %s\nwith the notes %s\nwant a pass that notes %q", r.Status, r.Message, notes, c.note)
			}
			if c.until != 0 {
				later := pocl.Session(t, kernels.FS)
				later.Caps.Version = c.until
				if r := plant.Run(later, c.name, c.liberty); r.Status != result.Fail || r.Failures[0].Kind != result.WrongValue {
					t.Errorf("on OpenCL %v: got %v: %s\nwant a wrong value", c.until, r.Status, r.Message)
				}
			}
		})
	}
}

var saturatedConversion = regexp.MustCompile(`(convert_uchar\d*_sat\w*)\((.*?)\);`)

// saturatesNaNUpward has the conversions of floats take NaN for a large number.
func saturatesNaNUpward(text string) string {
	kernels := strings.Split(text, "\nkernel ")
	for i, kernel := range kernels {
		if strings.HasPrefix(kernel, "void check_float(") {
			return kernels[0] + "\nkernel " + saturatedConversion.ReplaceAllString(kernels[i], "$1(fmin($2, 300));")
		}
	}
	return text
}

func TestFlushedSubnormalsFailNoCase(t *testing.T) {
	session := pocl.Session(t, kernels.FS)
	session.BuildOptions = "-cl-denorms-are-zero"
	for _, name := range []string{
		"compiler_insn_selection_masked_min_max", "compiler_double_div_uniform", "builtin/vstore_half/float", "builtin/fmin/float",
	} {
		if r := plant.Run(session, name, nil); r.Status != result.Pass {
			t.Errorf("%s: %v: %s", name, r.Status, r.Message)
		}
	}
}

// The small device refuses these too, but PoCL 3.1 lacks the features of most cases that could have them.
func TestNoCaseLeansOnALaxPreprocessor(t *testing.T) {
	lo.Must0(fs.WalkDir(kernels.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(string(lo.Must(kernels.FS.ReadFile(name))), "__VA_ARGS__") {
			t.Errorf("kernels/%s has a variadic macro, which OpenCL C lacks before 3.0", name)
		}
		return err
	}))

	lax := regexp.MustCompile(`["\x60 ]-D[^ ]|__VA_ARGS__`)
	check := func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text := lo.Must(os.ReadFile(name))
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(name, -1, len(text)), text, nil, 0)
		for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
			if kind == token.STRING && lax.MatchString(literal) {
				t.Errorf("%s: %s has a variadic macro, or -D without a space", name, literal)
			}
		}
		return nil
	}
	lo.Must0(filepath.WalkDir(".", check))
	lo.Must0(filepath.WalkDir("../internal/sources", check))
}
