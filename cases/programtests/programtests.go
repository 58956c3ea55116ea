// Package programtests registers the program tests in its folder, as program_test/FILE/TEST NAME. They are also the
// examples of the format, which docs/program-tests.md describes. Those in found are reduced failures of generated
// kernels; see docs/fuzzing.md.
package programtests

import (
	"embed"

	"github.com/oclutest/oclutest/internal/sources/progtest"
	"github.com/oclutest/oclutest/utest"
)

//go:embed *.cl *.inc *.program_test found
var files embed.FS

func init() { utest.RegisterLazily(registerProgramtests, "program_test") }

func registerProgramtests() { progtest.Register(files, "program_test") }
