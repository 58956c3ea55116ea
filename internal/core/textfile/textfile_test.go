package textfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/samber/lo"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestTextReadsTheSameHoweverItIsSaved(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.ISO8859_1,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		text := "# " + rapid.StringOf(rapid.RuneFrom([]rune("ab ,\t\né"))).Draw(t, "text")
		saved := strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end"))
		data := lo.Must(rapid.SampledFrom(encodings).Draw(t, "encoding").NewEncoder().Bytes([]byte(saved)))
		if got := Decode(data); got != text {
			t.Fatalf("%q reads as %q, want %q", data, got, text)
		}
	})
}

func TestAFilePastTheLimitIsRefusedByName(t *testing.T) {
	large := filepath.Join(t.TempDir(), "large")
	lo.Must0(os.WriteFile(large, make([]byte, 11), 0o666))
	for _, path := range []string{large, "/dev/zero"} {
		if _, err := Read(path, 10); err == nil || !strings.HasPrefix(err.Error(), path+": larger than the limit") {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00\n\x00"))
	f.Add([]byte("\xef\xbb\xbfcaf\xe9\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if text := Decode(data); !utf8.ValidString(text) || strings.Contains(text, "\r") {
			t.Errorf("%q reads as %q", data, text)
		}
	})
}
