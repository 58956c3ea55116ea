package cli

import (
	"fmt"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/worker"
	"github.com/oclutest/oclutest/utest/cl"
)

func devicesCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use: "devices", Short: "List the devices, and the drivers that are installed but not registered", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			f.Notice = func(text string) { complain(cmd, text) }
			r, err := worker.Start(cmd.Context(), f.Config)
			if err != nil {
				return err
			}
			defer r.Close()
			var text strings.Builder
			chosen, _ := r.Survey.PickAll(f.Device) // the worker has picked the first by the same rule
			for _, d := range r.Survey.Devices {
				describeDevice(&text, d, lo.ContainsBy(chosen, func(c device.Info) bool { return c.Index == d.Index }))
			}
			for _, platform := range r.Survey.Idle {
				hint := lo.Ternary(platform == "rusticl", "; RUSTICL_ENABLE=llvmpipe gives it one", "")
				fmt.Fprintf(&text, "The platform %s has no device%s\n", platform, hint)
			}
			for _, library := range r.Survey.Unregistered() {
				fmt.Fprintln(&text, library.Suggestion())
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), report.Visible(text.String()))
			return err
		},
	}
	f.addDevice(cmd.Flags())
	return cmd
}

func describeDevice(text *strings.Builder, d device.Info, chosen bool) {
	c := d.Caps
	features := lo.Map(c.Features, func(name string, _ int) string { return strings.TrimPrefix(name, "__opencl_c_") })
	precision := func(name string, config cl.FPConfig) string {
		if config == 0 {
			return ""
		}
		return name + lo.Ternary(config&cl.FPDenorm == 0, " (no subnormals)", "")
	}
	fmt.Fprintf(text, "%d: %s%s\n", d.Index, d.Name, lo.Ternary(chosen, "    (a run would test this one)", ""))
	for _, row := range [][2]string{
		{"type", d.Type}, {"platform", d.Platform}, {"driver", d.Driver}, {"library", d.Library},
		{"version", fmt.Sprintf("OpenCL %v, OpenCL C %v, %s profile", c.Version, c.CVersion, lo.Ternary(c.Embedded, "embedded", "full"))},
		{"limits", fmt.Sprintf("%d compute units, work-groups of %d, %d KiB of local memory", c.ComputeUnits, c.MaxWorkGroupSize, c.LocalMemory>>10)},
		{"floats", strings.Join(lo.Compact([]string{precision("half", c.Half), precision("float", c.Single), precision("double", c.Double)}), ", ")},
		{"features", strings.Join(features, " ")}, {"extensions", strings.Join(c.Extensions, " ")},
	} {
		if row[1] != "" {
			fmt.Fprintf(text, "    %-11s %s\n", row[0], row[1])
		}
	}
	text.WriteString("\n")
}
