// Package programtests registers the program tests in its folder, as program_test/FILE/TEST NAME. They are also the
// examples of the format, which docs/program-tests.md describes.
package programtests

import (
	"embed"

	"github.com/oclutest/oclutest/internal/sources/progtest"
)

//go:embed *.cl *.inc *.program_test
var files embed.FS

func init() { progtest.Register(files, "program_test") }
