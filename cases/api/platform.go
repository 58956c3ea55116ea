package api

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerPlatform, "api") }

func registerPlatform() {
	utest.Register("api/platform/info", platformInfo)
	utest.Register("api/platform/devices", platformDevices)
	utest.Register("api/platform/extension_function", unknownExtensionFunction, utest.Needs(openCL12))
	utest.Register("api/platform/timers", timers, utest.Needs(openCL21))
}

var (
	profiles    = []string{"FULL_PROFILE", "EMBEDDED_PROFILE"}
	versionForm = regexp.MustCompile(`^OpenCL \d+\.\d+ `)
)

const versionRule = `"OpenCL", a space, major.minor, a space and the vendor's text`

func notEmpty(s string) bool { return s != "" }

func namesOf(list []cl.NameVersion) []string {
	return lo.Map(list, func(n cl.NameVersion, _ int) string { return n.Name() })
}

// listsTheSame checks a …_WITH_VERSION query against the names in its older form.
func listsTheSame[O cl.Object](t *utest.T, name string, object O, q cl.Query[O, []cl.NameVersion], want []string) {
	t.Part(name, func() {
		got := namesOf(ask(t, object, q))
		extra, lacking := lo.Difference(got, want)
		utest.Expectf(t, len(extra)+len(lacking) == 0, "it adds %q to the plain list, and lacks %q", extra, lacking)
		utest.Expectf(t, len(lo.FindDuplicates(got)) == 0, "it lists %q twice", lo.FindDuplicates(got))
	})
}

func matchesText[O cl.Object](t *utest.T, name string, object O, q cl.Query[O, cl.Version], text string) {
	satisfies(t, name, object, q, fmt.Sprintf("the version in %q", text), func(v cl.Version) bool {
		return strings.HasPrefix(text, "OpenCL "+v.String())
	})
}

func platformInfo(t *utest.T) {
	p := t.Platform()
	answers(t, "CL_PLATFORM_PROFILE", p, cl.PlatformProfile, profiles...)
	satisfies(t, "CL_PLATFORM_VERSION", p, cl.PlatformVersion, versionRule, versionForm.MatchString)
	satisfies(t, "CL_PLATFORM_NAME", p, cl.PlatformName, "a name", notEmpty)
	satisfies(t, "CL_PLATFORM_VENDOR", p, cl.PlatformVendor, "a name", notEmpty)
	t.Part("CL_PLATFORM_EXTENSIONS", func() { ask(t, p, cl.PlatformExtensions) })
	if t.Has(openCL30) {
		matchesText(t, "CL_PLATFORM_NUMERIC_VERSION", p, cl.PlatformNumericVersion, utest.Must(cl.Info(p, cl.PlatformVersion)))
		listsTheSame(t, "CL_PLATFORM_EXTENSIONS_WITH_VERSION", p, cl.PlatformExtensionsWithVersion,
			strings.Fields(utest.Must(cl.Info(p, cl.PlatformExtensions))))
	}
}

var deviceKinds = []cl.DeviceKind{cl.DeviceTypeCPU, cl.DeviceTypeGPU, cl.DeviceTypeAccelerator, cl.DeviceTypeCustom}

func platformDevices(t *utest.T) {
	p := t.Platform()
	utest.Expectf(t, slices.Contains(utest.Must(cl.GetPlatformIDs()), p), "clGetPlatformIDs lacks the device's platform")
	all := utest.Must(cl.GetDeviceIDs(p, cl.DeviceTypeAll))
	t.Part("default", func() {
		t.RequiredFrom(3, 1, `until version 3.0.16 the specification said only that one device "should be" the default`, func() {
			got := utest.Must(cl.GetDeviceIDs(p, cl.DeviceTypeDefault))
			utest.Expectf(t, len(got) == 1 && slices.Contains(all, got[0]), "got %#x, want one of %#x", got, all)
		})
	})
	for _, kind := range deviceKinds[:3] {
		t.Part(fmt.Sprintf("type_%d", kind), func() {
			want := lo.Filter(all, func(d cl.Device, _ int) bool { return utest.Must(cl.Info(d, cl.DeviceType))&kind != 0 })
			got, err := cl.GetDeviceIDs(p, kind)
			if len(want) == 0 {
				utest.ExpectError(t, "a type that no device has", err, cl.DeviceNotFound)
				return
			}
			utest.Call(t, err)
			utest.Expectf(t, lo.ElementsMatch(got, want), "got %#x, want %#x", got, want)
		})
	}
}

func unknownExtensionFunction(t *utest.T) {
	address := cl.GetExtensionFunctionAddressForPlatform(t.Platform(), "clNoSuchFunctionKHR")
	utest.Equal(t, "the address of a function that does not exist", address, 0)
}

func timers(t *utest.T) {
	if ask(t, t.Platform(), cl.PlatformHostTimerResolution) == 0 {
		utest.Expectf(t, t.Has(openCL30), "the host timer's resolution is 0, but OpenCL 2.1 and 2.2 require the timer")
		_, err := cl.GetHostTimer(t.Device())
		utest.ExpectError(t, "clGetHostTimer without a timer", err, cl.InvalidOperation)
		_, _, err = cl.GetDeviceAndHostTimer(t.Device())
		utest.ExpectError(t, "clGetDeviceAndHostTimer without a timer", err, cl.InvalidOperation)
		return
	}
	deviceFirst, hostFirst, err := cl.GetDeviceAndHostTimer(t.Device())
	utest.Call(t, err)
	between := utest.Must(cl.GetHostTimer(t.Device()))
	deviceLast, hostLast, err := cl.GetDeviceAndHostTimer(t.Device())
	utest.Call(t, err)
	host := []uint64{hostFirst, between, hostLast}
	utest.Expectf(t, slices.IsSorted(host), "the host's timer ran backward: %v", host)
	utest.Expectf(t, deviceFirst <= deviceLast, "the device's timer ran backward: %d, then %d", deviceFirst, deviceLast)
}
