package api

import (
	"strings"

	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// knownBugs has what to steer round if a baseline lists a fixed case, or a part of it. $ stands for a type of image.
func knownBugs() [][2]string {
	return [][2]string{
		{"api/buffer/copy_rect/sub_buffer", "copy-rect+sub-buffer"},
		{"api/buffer/migrate/sub_buffer", "migrate+sub-buffer"},
		{"api/buffer/rect_at_end", "padding-past-end"},
		{"api/size/device/copy_rect", "copy-rect"},
		{"api/size/device/write_rect", "write-rect"},
		{"api/sub_buffer/info/CL_MEM_HOST_PTR", "query-memory+sub-buffer+use-host-ptr"},

		{"api/image/copy/$/$", "copy-image+image$"},
		{"api/image/copy/$/2d", "copy-image+image$"},
		{"api/image/copy_within/$", "copy-image+image$+same-object"},
		{"api/image/copy_from_buffer/$", "copy-buffer-to-image+image$"},
		{"api/image/copy_to_buffer/$", "copy-image-to-buffer+image$"},
		{"api/image/copy_host_pointer/$", "image$+padded"},
		{"api/image/use_host_pointer/$", "image$+padded+use-host-ptr"},
		{"api/image/describe/$", "kernel-image$"},
		{"api/image/fill/$", "fill-image+image$"},
		{"api/image/map/$", "image$+map-image"},
		{"api/image/map_pitch/1d_buffer", "image1d_buffer+map-image"},
		{"api/image/host_read/$", "image$"},
		{"api/sampler/create_with_properties", "sampler+with-properties"},

		{"api/callback/late/CL_COMPLETE", "callback"},
		{"api/callback/late/CL_RUNNING", "when-running"},
		{"api/callback/late/CL_SUBMITTED", "when-submitted"},
		{"api/callback/terminated", "failed-event+with-callback"},
		{"api/event/command/clEnqueueBarrierWithWaitList", "barrier+query-event"},
		{"api/event/command/clEnqueueMarkerWithWaitList", "marker+query-event"},
		{"api/event/command/clEnqueueTask", "query-event+task"},
		{"api/event/profiling", "profile"},
		{"api/queue/finish", "statuses"},
		{"api/wait/last_event", "statuses"},
		{"api/queue/native_kernel", "native-kernel"},
		{"api/wait/clEnqueueWaitForEvents", "queue-wait"},
		{"api/event/failed_first", "failed-before+failed-event"},
		{"api/callback/chain/reads", "event-set-by-callback"},

		{"api/limit/reported/parameter_size", "struct-argument"},
		{"api/program/rebuild_after_launch/event_held", "after-launch"},
		{"api/program/rebuild_after_launch/CL_PROGRAM_NUM_KERNELS", "query-program+rebuild"},
		{"api/build/link/two_units", "link"},
		{"api/build/link/library", "through-library"},

		{"api/extension/command_buffer/event/CL_EVENT_COMMAND_TYPE", "enqueue-command-buffer+query-event"},
	}
}

// Known implements [fuzz.Kind].
func (Kind) Known(name string) fuzz.Signature {
	if !strings.HasPrefix(name, "api/") || name == "api/sampler/create_with_properties/null" { // no sequence passes null
		return nil
	}
	for _, bug := range knownBugs() {
		for _, t := range imageTypes {
			if strings.HasPrefix(name+"/", strings.ReplaceAll(bug[0], "$", typeName(t))+"/") {
				return fuzz.ParseSignature(strings.ReplaceAll(bug[1], "$", typeName(t)))
			}
		}
	}
	return nil
}
