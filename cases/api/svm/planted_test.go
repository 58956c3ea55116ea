package svm

import (
	"testing"

	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/utest/cl"
)

func TestSharedMemoryChecksNoticeAFault(t *testing.T) {
	plant.Check(t, map[string]plant.Fault{
		"a list that is not relinked": {
			Case: "api/svm/coarse/linked_lists", Says: "the nodes", Bug: plant.Replace("at->next = done;", ""),
		},
		"a copy that does nothing": {
			Case: "api/svm/fine/memcpy", Says: "the copy to the host", Bug: plant.In("clEnqueueSVMMemcpy", plant.Returns(cl.Success)),
		},
		"a bad fill that succeeds": {
			Case: "api/svm/errors", Part: "fill_odd_pattern", Says: "CL_SUCCESS", Bug: plant.In("clEnqueueSVMMemFill", plant.Returns(cl.Success)),
		},
	})
}
