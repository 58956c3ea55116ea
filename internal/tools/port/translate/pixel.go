package translate

import "github.com/oclutest/oclutest/utest/cl"

// dividesPixels reports whether a type can be the element of any image that the file makes. It cannot tell unless
// every format is filled in member by member, with constants.
func (x *translator) dividesPixels(elem *ctype) bool {
	values := map[string][]int{}
	for n := range x.Unit.Root.All() {
		switch {
		case n.Kind == "InitListExpr" && n.Type.Plain() == "_cl_image_format" && n.Has(func(m *node) bool { return m.Value != "" && m.Value != "0" }),
			x.calleeName(n) == "clGetSupportedImageFormats":
			return false
		case n.Opcode == "=" && bare(n.Inner[0]).Kind == "MemberExpr":
			if name := bare(n.Inner[0]).Name; name == "image_channel_order" || name == "image_channel_data_type" {
				k, _ := x.constantInt(n.Inner[1]) // zero is no order and no type
				values[name] = append(values[name], k)
			}
		}
	}
	for _, order := range values["image_channel_order"] {
		for _, channel := range values["image_channel_data_type"] {
			if size := (cl.Format{Order: cl.ChannelOrder(order), Type: cl.ChannelType(channel)}).Size(); size == 0 || size%elem.size != 0 {
				return false
			}
		}
	}
	return len(values) == 2
}
