package sys

import (
	"os"
	"testing"

	"github.com/samber/lo"
)

func TestAChangeOfFolderOutlastsTheDriversOwn(t *testing.T) {
	ours, drivers, original := t.TempDir(), t.TempDir(), savedState().folder
	t.Cleanup(func() { lo.Must0(ChangeFolder(original)) })
	lo.Must0(ChangeFolder(ours))
	lo.Must0(os.Chdir(drivers))
	RestoreProcessState()
	if !os.SameFile(lo.Must(os.Stat(".")), lo.Must(os.Stat(ours))) {
		t.Errorf("the working folder is %s, want %s", lo.Must(os.Getwd()), ours)
	}
}
