package beignet

import (
	"testing"

	"github.com/oclutest/oclutest/internal/testenv/plant"
)

func TestTheLegacyCasesNoticeAPlantedFault(t *testing.T) {
	plant.Check(t, map[string]plant.Fault{
		"a jump goes astray": {Case: "compiler_unstructured_branch1", Bug: plant.Replace("goto second;\nfirst:", "goto first;\nfirst:")},
		"a quotient is off":  {Case: "compiler_fdiv2rcp", Bug: plant.Replace("3.0f / x", "3.000002f / x")},
	})
}
