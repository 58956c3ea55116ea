package clcall

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/icd"
)

// NumberText returns a number by its name, or by the names of its bits, where it has any.
func (v Value) NumberText() string {
	return v.numberText(func(c icd.Constant) string { return c.Name })
}

// NumberInC is NumberText for a program, whose headers may lack the constants of extensions.
func (v Value) NumberInC() string {
	return v.numberText(func(c icd.Constant) string {
		if c.Core {
			return c.Name
		}
		return fmt.Sprintf("%#x /* %s */", c.Value, c.Name)
	})
}

func (v Value) numberText(name func(icd.Constant) string) string {
	if c, ok := icd.ConstantOf(v.Type, int64(v.Word)); ok {
		return name(c)
	}
	if isBitfield(v.Type) && v.Word != 0 {
		var terms []string
		rest := v.Word
		for _, c := range icd.Constants(v.Type) {
			if bit := uint64(c.Value); bit&(bit-1) == 0 && rest&bit != 0 {
				terms, rest = append(terms, name(c)), rest&^bit
			}
		}
		if rest != 0 {
			terms = append(terms, fmt.Sprintf("%#x", rest))
		}
		return strings.Join(terms, " | ")
	}
	switch {
	case isSigned(v.Type):
		return strconv.FormatInt(int64(v.Word), 10)
	case v.Word >= 1<<31, v.Word > 9 && icd.Constants(v.Type) != nil:
		return fmt.Sprintf("%#x", v.Word)
	}
	return strconv.FormatUint(v.Word, 10)
}

// IsZero reports whether the value is null or zero, and so need not be given for a field.
func (v Value) IsZero() bool { return v.Word == 0 }

// Arguments words those of a call, with no address in them, so that each run gives the same text. It leaves out what
// only takes a result, and a command's wait list where there is none. It returns "" for an unknown entry point.
func Arguments(name string, args []icd.Arg) string {
	s := Lookup(name)
	if s == nil {
		return ""
	}
	values := s.Decode(args)
	if i := s.Index("event_wait_list"); i > 0 && values != nil && values[i-1].IsZero() && values[i].IsNull() {
		values = values[:i-1]
	}
	var terms []string
	for _, v := range values {
		switch {
		case v.Kind == ErrorCode, v.Kind == UserData && v.IsNull():
		case !v.IsNull() && (v.Kind == Handle || v.Kind == Results || v.Kind == UserData || v.Kind == Callback || v.Kind == Function):
			terms = append(terms, v.Name)
		default:
			terms = append(terms, v.Name+"="+v.text())
		}
	}
	return strings.Join(terms, ", ")
}

func (v Value) text() string {
	const longestString, mostItems = 100, 16
	switch {
	case v.Kind == Number:
		return v.NumberText()
	case v.IsNull():
		return "NULL"
	case v.Kind == Handle:
		return Noun(v.Type)
	case v.Kind == String && len(v.Data) <= longestString:
		return strconv.Quote(v.Data)
	case v.Kind == String, v.Kind == Binary:
		return fmt.Sprintf("<%d bytes>", len(v.Data))
	case v.Kind == Struct && v.Items != nil:
		given := lo.Reject(v.Items, func(field Value, _ int) bool { return field.IsZero() })
		return braces(lo.Map(given, func(field Value, _ int) string { return field.Name + "=" + field.text() }))
	case v.Kind == List && v.Items != nil:
		terms := lo.Map(lo.Slice(v.Items, 0, mostItems), func(item Value, _ int) string { return item.text() })
		if len(v.Items) > mostItems {
			terms = append(terms, "…")
		}
		return braces(terms)
	case v.Size > 0:
		return fmt.Sprintf("<%d bytes>", v.Size)
	}
	return "<address>"
}

func braces(terms []string) string { return "{" + strings.Join(terms, ", ") + "}" }

// Query returns the name of what a clGet…Info call asks, or "" for any other call.
func Query(name string, args []icd.Arg) string {
	if s := Lookup(name); s != nil && len(args) == len(s.Params) && s.Index("param_value_size_ret") >= 0 {
		return icd.QueryName(uint32(args[s.Index("param_name")].Value()))
	}
	return ""
}
