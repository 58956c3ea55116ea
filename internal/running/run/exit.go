package run

import (
	"context"
	"errors"
	"fmt"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/setting"
	"github.com/oclutest/oclutest/internal/running/worker"
)

// An ExitStatus is the error of a command that has said all there is to say.
type ExitStatus int

// The exit statuses, other than 0.
const (
	ExitUnexpected  ExitStatus = 1
	ExitUsage       ExitStatus = 2
	ExitNoDevice    ExitStatus = 3
	ExitInterrupted ExitStatus = 130
	ExitClosedPipe  ExitStatus = 141 // as a shell shows a death by SIGPIPE
)

func (s ExitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

var errAllSkipped = errors.New("every case skipped, so nothing was checked")

// Conclude returns nil if a run went well. Whether everything skipped is not for one shard to say, but for merge.
func Conclude(s result.Summary, shard result.Shard) error {
	switch {
	case s.Unexpected > s.Excused:
		return ExitUnexpected
	case s.Skip == s.Total() && shard.Count <= 1:
		return errAllSkipped
	}
	return nil
}

// Explain returns the exit status for a command's error, and what is left to tell the user.
func Explain(err error) (status ExitStatus, complaint string) {
	noDevice, isDeviceError := errors.AsType[*worker.DeviceError](err)
	switch {
	case err == nil || errors.As(err, &status):
		return status, ""
	case errors.Is(err, errAllSkipped):
		return ExitUnexpected, err.Error()
	case errors.Is(err, context.Canceled):
		return ExitInterrupted, "interrupted"
	case sys.IsClosedPipe(err):
		return ExitClosedPipe, ""
	case errors.As(err, new(*worker.LostDeviceError)) && !setting.AreFlags():
		return ExitNoDevice, err.Error()
	case errors.As(err, new(*worker.LostDeviceError)):
		return ExitNoDevice, err.Error() + "\nThe run has stopped. Once the device works, --resume goes on with the file of --json or --resume."
	case isDeviceError && noDevice.NoDriver:
		return ExitNoDevice, err.Error() + "\n" + device.Advice()
	case isDeviceError:
		return ExitNoDevice, err.Error()
	}
	return ExitUsage, err.Error()
}
