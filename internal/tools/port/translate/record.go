package translate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A record is a struct, a class or a union.
type record struct {
	decl    *node
	name    string
	fields  []*field
	union   bool
	failure string // why it has no translation
	declare func() // puts it in the Go file, which waits until something there names it
}

type field struct {
	cName, name string
	typ         *ctype
	decl        *node
	offset      int
	shift, bits int // of a bit-field
}

func (r *record) goName() string {
	if declare := r.declare; declare != nil {
		r.declare = nil
		declare()
	}
	return r.name
}

func bindingRecord(name string, size, align int, fields ...*field) *ctype {
	return &ctype{kind: recordKind, size: size, align: align, record: &record{name: name, fields: fields}}
}

func renamed(cName, name string, t *ctype) *field { return &field{cName: cName, name: name, typ: t} }

// bindingRecords are the structs of OpenCL's that the binding has.
var bindingRecords = map[string]*ctype{"cl_image_format": formatType, "_cl_image_format": formatType,
	"cl_image_desc": descType, "_cl_image_desc": descType}

var (
	formatType = bindingRecord("cl.Format", 8, 4,
		renamed("image_channel_order", "Order", uintType.named("cl.ChannelOrder")),
		renamed("image_channel_data_type", "Type", uintType.named("cl.ChannelType")))
	descType = bindingRecord("cl.ImageDesc", 72, 8,
		renamed("image_type", "Type", uintType.named("cl.MemObjectType")),
		renamed("image_width", "Width", goInt), renamed("image_height", "Height", goInt),
		renamed("image_depth", "Depth", goInt), renamed("image_array_size", "ArraySize", goInt),
		renamed("image_row_pitch", "RowPitch", goInt), renamed("image_slice_pitch", "SlicePitch", goInt),
		renamed("num_mip_levels", "NumMipLevels", uintType), renamed("num_samples", "NumSamples", uintType),
		renamed("buffer", "Buffer", memType))
)

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

func (x *translator) recordType(decl *node) *ctype {
	t := x.records[decl]
	if t == nil {
		r := &record{decl: decl, union: decl.TagUsed == "union"}
		t = &ctype{kind: recordKind, record: r, align: 1}
		x.records[decl] = t
		r.declare = func() { x.declareRecord(t) }
		r.failure = try(func() { x.layOut(t) })
	}
	if t.record.failure != "" {
		giveUp("%s", t.record.failure)
	}
	return t
}

// alignment returns a declaration's alignment: the natural one, unless an attribute raises it.
func (x *translator) alignment(decl *node, natural int) int {
	for _, attribute := range decl.Children("AlignedAttr") {
		asked := 16
		if len(attribute.Inner) > 0 && attribute.Inner[0].Kind != "" {
			asked, _ = x.constantInt(attribute.Inner[0])
		}
		natural = max(natural, asked)
	}
	return natural
}

func (x *translator) layOut(t *ctype) {
	r, size, bitsUsed := t.record, 0, 0
	for _, member := range r.decl.Inner {
		if len(r.decl.Bases) > 0 || member.Virtual || member.Kind == "CXXDestructorDecl" && !member.IsImplicit {
			giveUp("%s has a base class, a virtual function or a destructor", r.decl.Name)
		}
	}
	packed := len(r.decl.Children("PackedAttr"))+len(r.decl.Children("MaxFieldAlignmentAttr")) > 0
	for _, decl := range r.decl.Children("FieldDecl") {
		f := &field{cName: decl.Name, name: localName(cmp.Or(decl.Name, fmt.Sprint("part", len(r.fields)))), decl: decl}
		f.typ = x.typeOf(decl)
		align := x.alignment(decl, f.typ.align)
		switch {
		case f.typ.isVLA() || f.typ.reference || r.union && (!f.typ.isPlain() || decl.IsBitfield):
			giveUp("the member %s has no translation", decl.Name)
		case decl.IsBitfield != r.decl.Children("FieldDecl")[0].IsBitfield:
			giveUp("a struct mixes bit-fields with other members")
		case decl.IsBitfield:
			f.shift = bitsUsed
			f.bits, _ = x.constantInt(decl.Inner[0])
			bitsUsed += f.bits
			if bitsUsed > 8*f.typ.size || f.typ.signed || size != 0 && size != f.typ.size {
				giveUp("bit-fields must be unsigned, and share one word")
			}
		case !r.union:
			f.offset = roundUp(size, align)
		}
		if (packed || len(decl.Children("PackedAttr")) > 0) && f.offset > size {
			giveUp("Go cannot pack the member %s", decl.Name)
		}
		size, t.align, r.fields = max(size, f.offset+f.typ.size), max(t.align, align), append(r.fields, f)
	}
	t.align = x.alignment(r.decl, t.align)
	t.size = roundUp(size, t.align)
	if packed && t.size != size {
		giveUp("Go cannot pack the struct %s", r.decl.Name)
	}
}

func (r *record) hasBitFields() bool { return len(r.fields) > 0 && r.fields[0].bits > 0 }

// goAlign is the alignment that Go gives the type.
func (t *ctype) goAlign() int {
	align := 1
	t.madeOf(func(s *ctype) bool { align = max(align, min(s.align, pointerSize)); return true })
	return align
}

func (x *translator) declareRecord(t *ctype) {
	r := t.record
	name := cmp.Or(x.aliases[r.decl], r.decl.Name, "unnamed_"+r.decl.TagUsed)
	r.name = x.packageName(x.instanceName(name, r.decl, 0), enclosingFunction(r.decl) == nil)
	var lines []string
	switch word := t.goAlign(); {
	case r.union:
		lines = append(lines, fmt.Sprintf("type %s struct{ words [%d]%v }", r.name, t.size/word, integer(word, false)), "")
		for _, f := range r.fields {
			lines = append(lines, fmt.Sprintf("func (u *%s) %s() *%v { return legacy.As[%[3]v](u) }", r.name, f.name, f.typ))
		}
	case r.hasBitFields():
		lines = append(lines, fmt.Sprintf("type %s struct{ bits %v }", r.name, r.fields[0].typ))
	default:
		lines = slices.Concat([]string{"type " + r.name + " struct {"}, x.fieldLines(t), []string{"}"})
	}
	x.addChunk(r.decl, strings.Join(lines, "\n"))
}

// fieldLines declares a struct's fields, with padding wherever C leaves more than Go does.
func (x *translator) fieldLines(t *ctype) (lines []string) {
	end := 0
	pad := func(offset, align int) {
		if roundUp(end, align) != offset && t.isPlain() {
			lines = append(lines, fmt.Sprintf("_ [%d]byte", offset-end))
		}
	}
	notes := x.commentsOf(t.record.decl)
	for _, f := range t.record.fields {
		pad(f.offset, f.typ.goAlign())
		lines = append(lines, f.name+" "+f.typ.String()+notes.trailing(f.decl))
		end = f.offset + f.typ.size
	}
	pad(t.size, t.goAlign())
	return lines
}

var laneNames = map[string]int{"x": 0, "y": 1, "z": 2, "w": 3}

func (x *translator) member(n *node) value {
	object := x.expr(n.Inner[0])
	if n.IsArrow {
		object = x.deref(object)
	}
	if object.rep.kind == arrayKind {
		return x.lane(object, n.Name)
	}
	if object.rep.kind != recordKind {
		giveUp("the member %s has no translation", n.Name)
	}
	r := object.rep.record
	for _, f := range r.fields {
		switch {
		case r.decl == nil && n.Name == "":
			return object // the union around cl_image_desc's last member
		case n.Name == "" && f.decl.ID != n.ReferencedMemberDecl:
		case f.cName == n.Name || r.decl == nil && f.cName == "buffer" && n.Name == "mem_object":
			return x.fieldOf(object, f)
		}
	}
	if decl := x.decls[n.ReferencedMemberDecl]; decl != nil && decl.Kind == "VarDecl" {
		return x.variable(decl)
	}
	giveUp("the member %s has no translation", n.Name)
	return value{}
}

func (x *translator) fieldOf(object value, f *field) value {
	selector := object.receiver() + "."
	switch {
	case object.rep.record.union:
		return x.deref(primary(selector+f.name+"()", singlePointerTo(f.typ)))
	case f.bits > 0:
		word, mask := selector+"bits", uint64(1)<<f.bits-1
		v := value{text: fmt.Sprintf("%s >> %d & %#x", word, f.shift, mask), prec: mulPrec, op: "&", typ: f.typ, rep: f.typ}
		v.store = func(bits value) string {
			masked := x.binary("&", bits, integerLiteral(mask, f.typ), f.typ)
			return fmt.Sprintf("%s = %[1]s&^(%#x<<%d) | %s<<%[3]d", word, mask, f.shift, masked.to(f.typ).operand(unaryPrec))
		}
		return v
	}
	return primary(selector+f.name, f.typ)
}

// lane selects from a vector such as cl_int4.
func (x *translator) lane(vector value, name string) value {
	i, ok := laneNames[name]
	if len(name) == 2 && name[0] == 's' {
		i = strings.Index("0123456789abcdef", strings.ToLower(name[1:]))
		ok = i >= 0
	}
	if name == "" || name == "s" {
		return vector
	}
	if !ok {
		giveUp("the member %s of a vector has no translation", name)
	}
	return x.index(x.decay(vector), integerLiteral(uint64(i), intType))
}
