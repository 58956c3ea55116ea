package accuracy_test

import (
	"testing"

	"github.com/oclutest/oclutest/internal/testenv/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, nil) }

func TestScripts(t *testing.T) { clitest.Run(t, "testdata") }
