package sys

import (
	"errors"
	"os"
	"sync"

	"golang.org/x/sys/windows"
)

// cLibraries returns those that a driver has loaded. Each has buffers and descriptors of its own.
func cLibraries() (loaded []Library) {
	for _, name := range []string{"ucrtbase.dll", "msvcrt.dll"} {
		var module windows.Handle
		if windows.GetModuleHandleEx(windows.GET_MODULE_HANDLE_EX_FLAG_PIN, windows.StringToUTF16Ptr(name), &module) == nil {
			loaded = append(loaded, Library(module))
		}
	}
	return loaded
}

// FlushStdio writes out what a driver has left in C's buffers, such as a kernel's printf output.
func FlushStdio() {
	for _, c := range cLibraries() {
		function[func(stream uintptr) int32](c, "fflush")(0)
	}
}

// Exit ends the process. Windows runs each library's exit handlers.
func Exit(status int) {
	FlushStdio()
	os.Exit(status)
}

// startFolder is the working folder from before any driver was loaded.
var startFolder = sync.OnceValue(func() *string {
	folder, _ := os.Getwd() // in a folder that is gone, no path is relative
	return &folder
})

// RestoreProcessState puts back the working folder.
func RestoreProcessState() {
	_ = os.Chdir(*startFolder()) // if it is gone, so are its files, and reading one says so
}

// ChangeFolder changes the working folder for good: [RestoreProcessState] would undo a plain os.Chdir.
func ChangeFolder(dir string) error {
	err := os.Chdir(dir)
	if err == nil {
		*startFolder(), err = os.Getwd()
	}
	return err
}

// FailOnExit does nothing on this system.
func FailOnExit(string, int) {}

// RedirectStdout points standard output at a file, both as Windows and as the C libraries know it.
func RedirectStdout(file *os.File) (restore func() error, err error) {
	FlushStdio()
	restore = func() error {
		FlushStdio()
		return pointStdoutAt(windows.Handle(os.Stdout.Fd()))
	}
	if err := pointStdoutAt(windows.Handle(file.Fd())); err != nil {
		return nil, errors.Join(err, restore())
	}
	return restore, nil
}

func pointStdoutAt(target windows.Handle) (err error) {
	// Each C library that was loaded with this handle takes it for its own, and _dup2 would close it.
	shared, err := windows.GetStdHandle(windows.STD_OUTPUT_HANDLE)
	if err != nil {
		return err
	}
	const protect = 2 // HANDLE_FLAG_PROTECT_FROM_CLOSE
	if err := windows.SetHandleInformation(shared, protect, protect); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, windows.SetHandleInformation(shared, protect, 0)) }()

	const stdout, binary = 1, 0x8000 // _O_BINARY, so that a line feed stays one
	for _, c := range cLibraries() {
		handle, err := duplicate(target)
		if err != nil {
			return err
		}
		descriptor := function[func(windows.Handle, int32) int32](c, "_open_osfhandle")(handle, binary)
		if descriptor < 0 || function[func(from, to int32) int32](c, "_dup2")(descriptor, stdout) != 0 {
			return errors.New("the C library cannot redirect its standard output")
		}
		function[func(int32) int32](c, "_close")(descriptor)
	}
	return windows.SetStdHandle(windows.STD_OUTPUT_HANDLE, target)
}

func duplicate(handle windows.Handle) (twin windows.Handle, err error) {
	self := windows.CurrentProcess()
	err = windows.DuplicateHandle(self, handle, self, &twin, 0, false, windows.DUPLICATE_SAME_ACCESS)
	return twin, err
}
