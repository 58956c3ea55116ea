package worker

import (
	"errors"
	"fmt"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// explainDeath words how a worker ended. Where the driver faulted on a thread of Go's, the output ends in pages of
// goroutines and registers, of which only the signal, the OpenCL call and the case's line are of use.
func explainDeath(exit error, output string) (message, rest string) {
	dump := regexp.MustCompile(`(?m)^(SIG[A-Z]+: .*)\n(PC=\S+).*\nsignal arrived during cgo execution\n`).FindStringSubmatchIndex(output)
	if dump != nil {
		message = fmt.Sprintf("the worker died of %s, in the driver at %s", output[dump[2]:dump[3]], output[dump[4]:dump[5]])
		return message + describeCall(output[dump[1]:]), output[:dump[0]]
	}
	var ended *exec.ExitError
	switch {
	case exit == nil:
		return "the worker exited in the middle of the case", output
	case !errors.As(exit, &ended):
		return "the worker is lost: " + exit.Error(), output
	}
	status, _ := ended.Sys().(syscall.WaitStatus)
	switch {
	case !status.Signaled():
		return fmt.Sprintf("the worker exited with status %d", status.ExitStatus()), output
	case status.Signal() == syscall.SIGKILL:
		return "the worker was killed (SIGKILL), perhaps for lack of memory", output
	}
	return fmt.Sprintf("the worker died of %s: %v", unix.SignalName(status.Signal()), status.Signal()), output
}

func describeCall(dump string) (text string) {
	const module = "github.com/oclutest/oclutest/"
	_, stack, _ := strings.Cut(dump, "goroutine ")
	stack, _, _ = strings.Cut(stack, "\n\n")
	for _, frame := range regexp.MustCompile(`(?m)^(\S+)\(.*\n\t(\S+)`).FindAllStringSubmatch(stack, -1) {
		function, ours := strings.CutPrefix(frame[1], module)
		switch {
		case strings.HasPrefix(function, "utest/cl."):
			text = "\nin " + strings.TrimSuffix(path.Base(function), "[...]")
		case function == "internal/core/harness.(*Session).Run":
			return text
		case text != "" && (!ours || strings.HasPrefix(function, "cases/") || strings.Contains(frame[2], "_test.go:")):
			return text + ", called from " + path.Join(path.Base(path.Dir(frame[2])), path.Base(frame[2]))
		}
	}
	return text
}
