package gotest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/running/setting"
)

// readSettings reads the variables that stand for flags. One that is empty has its default.
func readSettings() (s run.Settings, err error) {
	s.Seed, s.Jobs, s.Warnings = 1, 1, true
	err = errors.Join(
		read("device", &s.Device, text),
		read("driver", &s.Driver, text),
		read("baseline", &s.Baseline, text),
		read("skips", &s.Skips, text),
		read("flakes", &s.Flakes, text),
		read("via", &s.Route, harness.ParseRoute),
		read("seed", &s.Seed, setting.ParseSeed),
		read("timeout", &s.Timeout, setting.ParseTimeout),
		read("no-skips", &s.NoSkips, parseSwitch),
		read("jobs", &s.Jobs, parseCount),
		read("retries", &s.Retries, parseCount),
	)
	return s, err
}

func read[V any](flag string, into *V, parse func(string) (V, error)) (err error) {
	value := os.Getenv(setting.Variable(flag))
	if value == "" {
		return nil
	}
	if *into, err = parse(value); err != nil {
		return fmt.Errorf("%s is %q: %w", setting.Variable(flag), value, err)
	}
	return nil
}

func text(value string) (string, error) { return value, nil }

func parseSwitch(value string) (bool, error) {
	on, err := strconv.ParseBool(value)
	if err != nil {
		return false, errors.New("want 1 or 0")
	}
	return on, nil
}

func parseCount(value string) (uint, error) {
	n, err := strconv.ParseUint(value, 10, 32)
	if err != nil {
		return 0, errors.New("want a whole number from 0 up")
	}
	return uint(n), nil
}

// forEachDevice returns the settings for each of several devices.
func forEachDevice(s run.Settings, devices []device.Info) ([]run.Settings, error) {
	baselines := filepath.SplitList(s.Baseline)
	if len(baselines) > 1 && len(baselines) != len(devices) {
		return nil, fmt.Errorf("%s names %d files, for %d devices", setting.Variable("baseline"), len(baselines), len(devices))
	}
	var each []run.Settings
	for i, d := range devices {
		s.Device = strconv.Itoa(d.Index)
		if len(baselines) > 1 {
			s.Baseline = baselines[i]
		}
		each = append(each, s)
	}
	return each, nil
}
