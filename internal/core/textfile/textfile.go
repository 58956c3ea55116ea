// Package textfile reads text as editors and spreadsheets save it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Read returns the decoded text of a file. It refuses one of more than limit bytes without reading the rest.
func Read(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	return Decode(data), err
}

// ReadBytes is Read without the decoding. Its errors begin with the path.
func ReadBytes(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, named(path, err)
	}
	defer f.Close()
	tooLarge := func() error { return fmt.Errorf("%s: larger than the limit of %d bytes", path, limit) }
	if info, err := f.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge()
	}
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err != nil {
		return nil, named(path, err)
	}
	if int64(len(data)) > limit {
		return nil, tooLarge()
	}
	return data, nil
}

func named(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode turns UTF-8, UTF-16 or Windows-1252, with or without a byte order mark, into UTF-8 with "\n" line ends.
func Decode(data []byte) string {
	if enc := detect(data); enc != nil {
		// These decoders replace what they cannot read, and report no error.
		data, _ = enc.NewDecoder().Bytes(bytes.TrimPrefix(data, []byte("\ufeff")))
	}
	return lineEnds.Replace(strings.TrimLeft(string(data), "\ufeff"))
}

// detect returns the encoding of data, or nil for UTF-8.
func detect(data []byte) encoding.Encoding {
	// UTF-16 without a mark shows in the zero bytes of its first ASCII characters.
	wide := func(zero int) bool {
		return len(data) >= 4 && data[zero] == 0 && data[zero+2] == 0 && data[1-zero] != 0 && data[3-zero] != 0
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}) || wide(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}) || wide(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case !utf8.Valid(data):
		return charmap.Windows1252
	}
	return nil
}
