package textfile

import (
	"errors"
	"os"
	"path/filepath"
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

// Replace is Write for a file that must not be lost: until the new one is whole, it is another file beside the old.
func Replace(path string, data []byte) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return Write(path, data)
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer Discard(draft.Name())
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Chmod(info.Mode()), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
