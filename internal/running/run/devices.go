package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/worker"
)

// EachDevice opens a session for each device that the settings choose, in turn, and has work make one run in it. The runs
// share their reports. A device that stops working does not keep the others from their turns.
func EachDevice(ctx context.Context, settings Settings, work func(*Session) (result.Summary, error)) ([]result.Turn, error) {
	session, err := open(ctx, settings)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	devices := session.devices
	if len(devices) < 2 {
		summary, err := work(session)
		return []result.Turn{{Device: session.Device, Summary: summary}}, err
	}
	for _, d := range devices {
		if err := settings.Reports.ForDevice(d.Index).Check(settings.inputs()...); err != nil {
			return nil, err
		}
	}

	turns := lo.Map(devices, func(d result.Device, _ int) result.Turn {
		return result.Turn{Device: d, Summary: result.Summary{Unfinished: true}}
	})
	files := newFiles(settings)
	var problems error
	for i, d := range devices {
		if i > 0 {
			session, err = session.next(ctx, d)
		}
		if err == nil {
			session.files, session.settings.Resumed = files, settings.Resumed.OnDevice(d)
			turns[i].Summary, err = work(session)
			session.Close()
		}
		if err != nil && !concernsOneDevice(err) {
			return turns, cmp.Or(files.close(), err)
		}
		if err != nil {
			problems = errors.Join(problems, fmt.Errorf("device %d: %w", d.Index, err))
		}
		if settings.FailFast && turns[i].Summary.Unexpected > turns[i].Summary.Excused {
			break
		}
	}
	return turns, cmp.Or(files.close(), problems)
}

func concernsOneDevice(err error) bool {
	return errors.As(err, new(*worker.DeviceError)) || errors.As(err, new(*worker.LostDeviceError)) || errors.As(err, new(absentPartError))
}

// next returns the session of another of the devices, or this one with an error. The user's files are not read again,
// since one may be a pipe.
func (s *Session) next(ctx context.Context, d result.Device) (*Session, error) {
	settings := s.settings
	settings.Device = strconv.Itoa(d.Index)
	next, err := start(ctx, settings, *s.given)
	if err != nil {
		return s, err
	}
	if next.Device != d {
		next.Close()
		return s, &worker.DeviceError{Reason: fmt.Sprintf("a new worker finds %v in the place of %v", next.Device, d)}
	}
	next.devices = s.devices
	return next, nil
}

// chosenDevices returns the devices of a choice that names several, or nil.
func chosenDevices(survey device.Survey, choice string) []result.Device {
	chosen, _ := survey.PickAll(choice) // the worker has picked the first by the same rule
	if len(chosen) < 2 {
		return nil
	}
	return lo.Map(chosen, func(d device.Info, _ int) result.Device { return d.Device })
}

// Devices returns all those of the command, if it has several.
func (s *Session) Devices() []result.Device { return slices.Clone(s.devices) }
