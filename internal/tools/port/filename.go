package port

import (
	"go/build"
	"io"
	"path/filepath"
	"regexp"
	"strings"
)

var notInFileName = regexp.MustCompile(`[^a-z0-9_-]+`)

// goFileName returns the name of a source's Go file: its own, unless that means something to Go or to the suite.
func goFileName(source string) string {
	stem := strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
	// Go refuses two files whose names differ only in case, and passes over one that begins with an underscore.
	stem = strings.TrimLeft(notInFileName.ReplaceAllString(strings.ToLower(stem), "_"), "_-")
	nowhere := build.Context{GOOS: "none", GOARCH: "none", OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package main")), nil
	}}
	if portable, _ := nowhere.MatchFile("", stem+".go"); !portable || stem == "main" || strings.HasSuffix(stem, "_test") {
		stem = strings.TrimPrefix(stem+"_case", "_")
	}
	return stem + ".go"
}
