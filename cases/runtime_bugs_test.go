package cases

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/testenv/layer"
)

var allBugs = flag.Bool("all-bugs", false, "plant every bug of the runtime layer, and not a sample")

// A runtimeBug is a bug of the layer in internal/testenv/layer/sources/runtime, with one case that catches it.
type runtimeBug struct{ name, catcher string }

// The sample has each of the layer's files, and no bug that a slow machine, or a known bug of some PoCL, could hide.
var sampledBugs = []runtimeBug{
	{"merged_copies", "api/pair/transfers"},
	{"rect_pitch", "api/size/sparse_rect"},
	{"longer_map", "api/pair/maps"},
	{"pooled_buffer", "api/pair/buffers"},
	{"remembered_pitch", "api/image/next_pitch/2d"},
	{"image_copy_offset", "api/image/far_offset/2d"},
	{"sampler_slots", "api/count/samplers"},
	{"svm_packing", "api/count/svm_alignment"},
	{"svm_free_list", "api/count/svm_free_callback"},
	{"long_options", "api/pair/build_options"},
	{"kept_offset", "api/launch/another_offset"},
	{"timestamp_slots", "api/count/commands"},
	{"printf_line", "language/printf/long_lines"},
}

var otherBugs = []runtimeBug{
	{"kept_read", "api/buffer/copy/sub_buffer"},
	{"write_tail", "api/buffer/sizes"},
	{"fill_count", "api/size/copy_host_ptr"},
	{"rect_slices", "api/size/copy_host_ptr"},
	{"migration_list", "api/count/buffers"},
	{"sub_buffer_origin", "api/limit/reported/mem_alloc_size"},
	{"reference_count", "api/count/references"},
	{"early_destructor", "api/sub_buffer/orphan"},
	{"late_image_write", "api/image/regions/2d"},
	{"fill_layer", "api/image/regions/2d_array"},
	{"replaced_sampler", "api/limit/reported/samplers"},
	{"moved_svm_argument", "api/reuse/pointer"},
	{"header_list", "api/link/many_inputs"},
	{"kept_binary", "api/program/rebuild_after_launch"},
	{"kernel_names", "api/program/many_kernels"},
	{"long_kernel_name", "api/program/many_kernels"},
	{"replaced_value", "api/limit/reported/parameter_size"},
	{"cloned_arguments", "api/reuse/one_argument"},
	{"kept_local_size", "api/kernel/work_group_info"},
	{"group_count", "api/launch/many_groups"},
	{"map_wait_list", "api/wait/long_list/clEnqueueMapBuffer"},
	{"full_batch", "api/queue/long"},
	{"barrier_after_marker", "api/pair/markers_and_barriers"},
	{"finish_after_flush", "api/queue/finish_after_flush"},
	{"third_queue", "api/wait/several_queues"},
	{"callback_list", "api/count/callbacks"},
	{"printf_launches", "language/printf/many_launches"},
}

func TestTheCasesCatchTheRuntimesBugs(t *testing.T) {
	bugs := sampledBugs
	if *allBugs {
		bugs = slices.Concat(sampledBugs, otherBugs)
	}
	library := layer.Build(t, "runtime")
	run := func(bug string, cases ...string) (status int, output []byte) {
		command := exec.Command("utest_run", append([]string{"-j", "1"}, cases...)...)
		command.Env = append(os.Environ(), "OPENCL_LAYERS="+library, "RUNTIME_BUG="+bug)
		output, _ = command.CombinedOutput() // the status says more than the error
		return command.ProcessState.ExitCode(), output
	}

	catchers := lo.Map(bugs, func(b runtimeBug, _ int) string { return b.catcher })
	if status, output := run("observe", catchers...); status != 0 {
		t.Fatalf("with no bug, the status is %d:\n%s", status, output)
	}
	failed := regexp.MustCompile(`\[(FAILED|CRASHED)\]`)
	for _, bug := range bugs {
		t.Run(bug.name, func(t *testing.T) {
			if status, output := run(bug.name, bug.catcher); status != 1 || !failed.Match(output) {
				t.Errorf("got the status %d, want %s to fail:\n%s", status, bug.catcher, output)
			}
		})
	}
}

func TestEachBugOfTheRuntimeHasItsCase(t *testing.T) {
	files, err := filepath.Glob("../internal/testenv/layer/sources/runtime/*.c")
	if err != nil {
		t.Fatal(err)
	}
	strikes := regexp.MustCompile(`\bstrikes\("(\w+)"\)`)
	var planted []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range strikes.FindAllSubmatch(text, -1) {
			planted = append(planted, string(match[1]))
		}
	}
	listed := lo.Map(slices.Concat(sampledBugs, otherBugs), func(b runtimeBug, _ int) string { return b.name })
	if unlisted, unknown := lo.Difference(planted, listed); len(unlisted)+len(unknown) > 0 {
		t.Errorf("the tables lack %q, and the layer lacks %q", unlisted, unknown)
	}
}
