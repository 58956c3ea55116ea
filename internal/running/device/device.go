// Package device lists the OpenCL devices and picks one. All but Unregistered and Advice load the drivers, so they
// belong in a worker.
package device

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/setting"
	"github.com/oclutest/oclutest/utest/cl"
)

// Choice is what the user asked for. The zero value is the first GPU, else the first device.
type Choice struct {
	Device string // an index, a type, or part of a device's or platform's name; or several, see [Survey.PickAll]
	Driver string // a library
}

// Info describes one device.
type Info struct {
	result.Device
	Caps *cl.Caps `json:"caps"`

	handle cl.Device
}

// Handle returns the device, in the process that listed it.
func (i Info) Handle() cl.Device { return i.handle }

// Survey is all that the drivers offer.
type Survey struct {
	Devices  []Info
	Idle     []string // the platforms without a device
	Problems []string // the errors of platforms that were passed over
}

// List asks the registered drivers, or only the library that is named, for their devices. It fails if there is none.
func List(driver string) (s Survey, err error) {
	if driver != "" {
		if _, statErr := os.Stat(driver); statErr == nil { // else it is a name for the dynamic linker to find
			driver, _ = filepath.Abs(driver)
		}
		if driver, err = icd.UseDriver(driver); err != nil {
			return s, fmt.Errorf("%s: %w", setting.Name("driver"), err)
		}
	}
	platforms, err := cl.GetPlatformIDs()
	if errors.Is(err, icd.ErrNoLibrary) {
		return s, icd.ErrNoLibrary
	}
	for _, p := range platforms {
		handles, err := cl.GetDeviceIDs(p, cl.DeviceTypeAll)
		if len(handles) == 0 {
			name, _ := cl.Info(p, cl.PlatformName)
			s.Idle = append(s.Idle, name)
			// One broken platform must not hide the others.
			if err != nil && !errors.Is(err, cl.DeviceNotFound) {
				s.Problems = append(s.Problems, fmt.Sprintf("the platform %s cannot list its devices: %v", name, err))
			}
		}
		for _, h := range handles {
			caps := cl.Describe(h)
			s.Devices = append(s.Devices, Info{handle: h, Caps: caps, Device: result.Device{
				Name: caps.Name, Platform: caps.PlatformName, Driver: caps.Driver, Version: caps.VersionText,
				Type: typeName(caps.Kind), Index: len(s.Devices), Library: driver,
			}})
		}
	}
	switch {
	case len(s.Devices) > 0:
		return s, nil
	case len(s.Problems) > 0:
		return s, errors.New(strings.Join(s.Problems, "\n"))
	case err != nil && !errors.Is(err, cl.PlatformNotFoundKHR):
		return s, err
	case driver != "":
		return s, fmt.Errorf("%s: %s offers no device", setting.Name("driver"), driver)
	case len(s.Idle) > 0:
		return s, fmt.Errorf("no OpenCL platform has a device (found: %s)", strings.Join(s.Idle, ", "))
	}
	return s, errors.New("no OpenCL driver is registered")
}

var typeNames = []lo.Entry[cl.DeviceKind, string]{
	{Key: cl.DeviceTypeGPU, Value: "gpu"}, {Key: cl.DeviceTypeCPU, Value: "cpu"},
	{Key: cl.DeviceTypeAccelerator, Value: "accelerator"}, {Key: cl.DeviceTypeCustom, Value: "custom"},
}

func typeName(kind cl.DeviceKind) string {
	if kind&cl.DeviceTypeCPU != 0 { // a simulator claims every type
		return "cpu"
	}
	entry, _ := lo.Find(typeNames, func(e lo.Entry[cl.DeviceKind, string]) bool { return kind&e.Key != 0 })
	return entry.Value
}

// All is the text of --device that chooses every device.
const All = "all"

// Pick returns the first device that the text of --device chooses.
func (s Survey) Pick(text string) (Info, error) {
	chosen, err := s.PickAll(text)
	if err != nil {
		return Info{}, err
	}
	if d := chosen[0]; d.Caps.BigEndian {
		return Info{}, fmt.Errorf("%v is big-endian, and cannot be tested: the cases hand it the host's bytes as they are", d.Device)
	}
	return chosen[0], nil
}

// PickAll returns the devices that the text of --device chooses: one, [All], or a list with commas. A device's name may have
// commas of its own, so a text that is part of one is no list.
func (s Survey) PickAll(text string) ([]Info, error) {
	if strings.EqualFold(strings.TrimSpace(text), All) && len(s.Devices) > 0 {
		return s.Devices, nil
	}
	one, err := s.match(text)
	switch {
	case err == nil:
		return []Info{one}, nil
	case !strings.Contains(text, ","):
		return nil, err
	}
	var chosen []Info
	for item := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(item) == "" {
			return nil, fmt.Errorf("%s has an empty item", setting.With("device", strconv.Quote(text)))
		}
		if one, err = s.match(item); err != nil {
			return nil, err
		}
		chosen = append(chosen, one)
	}
	return lo.UniqBy(chosen, func(d Info) int { return d.Index }), nil
}

// match returns the first device that has an index, a type, or a text in its name.
func (s Survey) match(text string) (Info, error) {
	want := strings.ToLower(strings.TrimSpace(text))
	matches := func(d Info) bool {
		return strings.Contains(strings.ToLower(d.Name), want) || strings.Contains(strings.ToLower(d.Platform), want)
	}
	if index, err := strconv.Atoi(want); err == nil && index < max(10, len(s.Devices)) { // "4090" is part of a name
		matches = func(d Info) bool { return d.Index == index }
	} else if want == "" && slices.ContainsFunc(s.Devices, func(d Info) bool { return d.Type == "gpu" }) {
		want = "gpu"
	}
	for _, t := range typeNames {
		if t.Value == want {
			matches = func(d Info) bool { return d.Type == want || text != "" && d.Caps.Kind&t.Key != 0 }
		}
	}
	if d, ok := lo.Find(s.Devices, matches); ok {
		return d, nil
	}
	lines := lo.Map(s.Devices, func(d Info, _ int) string { return fmt.Sprintf("\n  %d: %s, %v", d.Index, d.Type, d.Device) })
	return Info{}, fmt.Errorf("no device matches %s; there are:%s", setting.With("device", strconv.Quote(text)), strings.Join(lines, ""))
}
