package shell

import (
	"fmt"
	"strings"
)

func quotePOSIX(s string) string {
	switch {
	case isPlain(s, "_-+=/.,:@%"):
		return s
	case !strings.ContainsFunc(s, unprintable):
		return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	}
	// Not every shell has $'…'. A substitution drops the line ends that its output ends in, so those need it anyway.
	body := strings.TrimRight(s, "\n")
	var format strings.Builder
	for _, b := range []byte(body) {
		if b < ' ' || b > '~' || strings.IndexByte(`'\%-!`, b) >= 0 {
			fmt.Fprintf(&format, `\%03o`, b)
		} else {
			format.WriteByte(b)
		}
	}
	return `"$(printf '` + format.String() + `')"` + strings.Repeat(`$'\n'`, len(s)-len(body))
}
