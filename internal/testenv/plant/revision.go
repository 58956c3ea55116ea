package plant

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// AsFirstRevision lets the binding of command buffers call any PoCL, though up to 6.0 its recording calls lack the
// properties that revision 0.9.5 added. It then applies a bug, which may be nil.
func AsFirstRevision(platform cl.Platform, bug Bug) Bug {
	device := lo.Must(cl.GetDeviceIDs(platform, cl.DeviceTypeAll))[0]
	lacksProperties := cl.Describe(device).ExtensionVersions[clext.CommandBuffers.Name] < clext.CommandBuffers.First
	return func(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
		if lacksProperties && strings.HasPrefix(name, "clCommand") && name != "clCommandNDRangeKernelKHR" {
			function := cl.GetExtensionFunctionAddressForPlatform(platform, name)
			proceed = func() (uintptr, error) { return icd.Invoke(function, slices.Concat(args[:2], args[3:])...), nil }
		}
		if bug == nil {
			return proceed()
		}
		return bug(name, args, proceed)
	}
}
