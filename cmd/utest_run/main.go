// Command utest_run checks whether an OpenCL driver computes the right answers.
package main

import (
	"github.com/oclutest/oclutest/baselines"
	_ "github.com/oclutest/oclutest/cases"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cli"
)

func main() { cli.Main(kernels.FS, cli.Baselines(baselines.FS), cli.NoWarnings()) }
