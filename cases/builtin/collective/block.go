package collective

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/column"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A block is one of Intel's block reads or writes, for one type, on a buffer or an image.
type block struct {
	blockType
	writes, image bool
}

type blockType struct {
	kind              cltype.Kind
	suffix, extension string
	widest            int
}

// widths are the powers of two up to the widest.
func (b blockType) widths() (widths []int) {
	for width := 1; width <= b.widest; width *= 2 {
		widths = append(widths, width)
	}
	return widths
}

var blockTypes = []blockType{
	{cltype.Uint, "", intel, 8},
	{cltype.Ushort, "_us", intel + "_short", 8},
	{cltype.Uchar, "_uc", intel + "_char", 16},
	{cltype.Ulong, "_ul", intel + "_long", 8},
}

const (
	blockGroup = 64
	blockItems = 2 * blockGroup
	// The image has 8 bytes of a row for each work-item, and a margin all round.
	rowBytes, rows = 8*blockItems + 64, components + 4
)

func (b block) kernel() string { return lo.Ternary(b.writes, "block_write", "block_read") }

func (b block) name() string {
	return fmt.Sprintf("builtin/intel_sub_group_%s/%s%v", b.kernel(), lo.Ternary(b.image, "image_", ""), b.kind)
}

func init() { utest.RegisterLazily(registerBlock, "builtin") }

func registerBlock() {
	group := utest.Group("builtin/intel_sub_group_block")
	for _, typ := range blockTypes {
		for _, b := range []block{{typ, false, false}, {typ, true, false}, {typ, false, true}, {typ, true, true}} {
			utest.Register(b.name(), b.check, group, utest.DescribedBy(b.about))
		}
	}
}

func (b block) check(t *utest.T) {
	utest.Require(t, utest.Extension(b.extension))
	options := fmt.Sprintf("-D T=%v -D SUFFIX=%s", b.kind, b.suffix)
	if slices.Contains(b.widths(), 16) {
		options += " -D HAS_16"
	}
	if b.image {
		utest.Require(t, utest.Images)
		options += " -D IMAGE"
	}
	// The least alignment that the extension allows, in bytes.
	shift := lo.Ternary(b.writes && !b.image, 16, max(4, b.kind.Size()))
	for _, width := range b.widths() {
		t.IndependentPart(strconv.Itoa(width), func() {
			// Intel's CPU runtime makes an image's block write even in a branch that is not taken, so each width has a
			// kernel of its own, and is not blamed for another.
			only := lo.Ternary(b.image && b.writes, fmt.Sprint(" -D WIDTH=", width), "")
			utest.KernelInit(t, "collective/block", b.kernel(), options+only)
			b.run(t, width, 0)
			b.run(t, width, shift)
		})
	}
}

// place returns the byte offset in memory of a work-item's component, as block.cl lays the blocks out.
func (b block) place(item int, s membership, component, shift int) int {
	group, size := item/blockGroup, b.kind.Size()
	first := group*blockGroup + int(s.ID*s.Most)
	if b.image {
		return (1+group+component)*rowBytes + 8*first + shift + int(s.Lane)*size
	}
	return shift + (components*first+int(s.Lane)+component*int(s.Most))*size
}

func (b block) upload(t *utest.T, memory column.Column) (arg any, read func() column.Column) {
	if !b.image {
		buffer := memory.Upload(t, cl.MemReadWrite)
		return buffer.Arg, buffer.Read
	}
	image := utest.CreateImageFrom(t, lo.Ternary(b.writes, cl.MemWriteOnly, cl.MemReadOnly), cl.Format{Order: cl.R, Type: cl.UnsignedInt32},
		cl.ImageDesc{Type: cl.MemObjectImage2D, Width: rowBytes / 4, Height: rows}, utest.View[uint32](memory.Bytes))
	return image, func() column.Column {
		return column.Column{Kind: b.kind, Bytes: utest.View[byte](utest.ReadImage(t, image))}
	}
}

func (b block) run(t *utest.T, width, shift int) {
	random, size := func(int) uint64 { return t.Rand().Uint64() }, b.kind.Size()
	memory, data := column.Of(b.kind, rowBytes*rows/size, random), column.Of(b.kind, components*blockItems, random)
	arg, readMemory := b.upload(t, memory)
	buffer, seatBuffer := data.Upload(t, cl.MemReadWrite), utest.CreateBuffer[membership](t, cl.MemWriteOnly, blockItems)
	utest.SetArgs(t, arg, buffer.Arg, seatBuffer, int32(width), int32(shift))
	l := utest.Launch{Global: utest.Range{blockItems}, Local: utest.Range{blockGroup}}
	utest.NDRange(t, l.Global, l.Local)

	memberships := utest.ReadBuffer(t, seatBuffer)
	reportedTeams(t, workGroups(l), memberships)
	if blockGroup%memberships[0].Most != 0 {
		t.Skipf("needs a sub-group size that divides %d", blockGroup)
	}
	for item, s := range memberships {
		for k := range width {
			if at := b.place(item, s, k, shift) / size; b.writes {
				memory.Set(at, data.At(components*item+k))
			} else {
				data.Set(components*item+k, memory.At(at))
			}
		}
	}
	what := fmt.Sprintf("blocks %d bytes past an aligned start, sub-groups of %d: ", shift, memberships[0].Most)
	if !b.writes {
		column.Compare(t, what+"16 results for each work-item", buffer.Read(), data)
		return
	}
	column.Compare(t, what+"memory", readMemory(), memory)
}
