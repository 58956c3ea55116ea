// Package setting reads and names the settings that the command line and go test share.
package setting

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

var inVariables atomic.Bool

// UseVariables makes this process's messages name variables, since under go test there are no flags.
func UseVariables() { inVariables.Store(true) }

// AreFlags reports whether the user gives settings on a command line.
func AreFlags() bool { return !inVariables.Load() }

// Variable returns the variable of the environment that stands for a flag.
func Variable(flag string) string {
	return "OCLUTEST_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// Name returns what a message calls a flag's setting.
func Name(flag string) string {
	if AreFlags() {
		return "--" + flag
	}
	return Variable(flag)
}

// With returns how the user gives a setting a value.
func With(flag, value string) string {
	if AreFlags() {
		return Name(flag) + " " + value
	}
	return Name(flag) + "=" + value
}

// ParseSeed reads a number, or "random".
func ParseSeed(text string) (uint64, error) {
	if strings.EqualFold(text, "random") {
		return uint64(rand.Uint32()), nil // short enough to type, and exact in any reader of JSON
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New(`want a whole number from 0 up, or "random"`)
	}
	return n, nil
}

// ParseTimeout reads a time, or a number of seconds. It returns a negative time for 0, which means no limit.
func ParseTimeout(text string) (time.Duration, error) {
	limit, err := time.ParseDuration(text)
	if err != nil && strings.Trim(text, "0123456789.") == "" {
		limit, err = time.ParseDuration(text + "s")
	}
	switch {
	case err != nil || limit < 0:
		return 0, errors.New("want a time such as 60, 90s or 5m")
	case limit == 0:
		return -1, nil
	}
	return limit, nil
}
