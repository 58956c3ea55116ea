package sys

import "testing"

func TestAContainersLimitComesBeforeTheMachinesMemory(t *testing.T) {
	original := containerLimit
	t.Cleanup(func() { containerLimit = original })
	containerLimit = func() (uint64, error) { return 1 << 20, nil }
	if got := TotalMemory(); got != 1<<20 {
		t.Errorf("got %d bytes", got)
	}
}
