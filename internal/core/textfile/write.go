package textfile

import (
	"errors"
	"os"
)

// Write is os.WriteFile, but leaves no half-written file behind, as on a full disk.
func Write(path string, data []byte) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err != nil {
		Discard(path)
	}
	return err
}

// Discard removes a plain file, and leaves a device, a pipe or a link alone.
func Discard(path string) {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		_ = os.Remove(path) // the error that matters is the one that led here
	}
}
