// Package sequence runs a fixed sample of the sequences of calls that `utest_run fuzz api` draws.
package sequence

import (
	"fmt"

	"github.com/oclutest/oclutest/internal/sources/fuzz/api"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() {
	utest.RegisterLazily(register, "api")
	utest.Describe(descriptions)
}

const cases, sequences = 4, 32 // of each case

func name(i int) string { return fmt.Sprint("api/sequence/", i) }

func descriptions() utest.Descriptions {
	all := utest.Descriptions{}
	for i := range cases {
		checks := fmt.Sprintf("%s (%d to %d)", api.Checks, i*sequences, (i+1)*sequences-1)
		all[name(i)] = utest.About{Checks: checks, Rule: spec.API("opencl-runtime"), Kernel: utest.GeneratedKernel()}
	}
	return all
}

// leftToTheHunt is what several drivers get wrong. A sequence ends at its first failure, so each of these would hide all
// that comes after it. Most have a case of their own, and a hunt leaves out only what its own driver gets wrong.
func leftToTheHunt() []string {
	return []string{
		"queue-wait", "native-kernel", "failed-event", "svm-argument-replaced", "padding-past-end",
		"image1d_buffer", "kernel-image1d_buffer", "copy-image+same-object", "padded+to-host", "padded+use-host-ptr",
		"image1d_array+copy-image", "image1d_array+copy-image-to-buffer", "image1d_array+copy-buffer-to-image",
		"sub-buffer+copy-rect", "sub-buffer+copy-image-to-buffer", "sub-buffer+copy-buffer-to-image", "sub-buffer+migrate",
		"sub-buffer+use-host-ptr", "mappings-over-1+use-host-ptr", "sampler+with-properties",
		"user-event+migrate", "user-event+fill-image", "query-event+task", "query-event+marker", "query-event+barrier",
		"command-buffer", "usm-alloc", // so that the sample does not depend on the device's extensions
	}
}

func register() {
	for i := range cases {
		sample := api.Sample{Seed: 1000, First: i * sequences, Count: sequences, Without: leftToTheHunt(), MostMemory: 128 << 20}
		utest.Register(name(i), sample.Run, utest.Needs(utest.Version(1, 2)))
	}
}
