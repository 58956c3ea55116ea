package benchmark

import (
	"testing"

	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/kernels"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS) }

func TestScripts(t *testing.T) { clitest.Run(t, "testdata/script") }
