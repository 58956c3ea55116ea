// Package cases registers every case of utest_run. Each topic is a sub-package.
package cases

import (
	_ "github.com/oclutest/oclutest/cases/aliases"
	_ "github.com/oclutest/oclutest/cases/api"
	_ "github.com/oclutest/oclutest/cases/api/image"
	_ "github.com/oclutest/oclutest/cases/basic"
	_ "github.com/oclutest/oclutest/cases/benchmark"
	_ "github.com/oclutest/oclutest/cases/builtin"
	_ "github.com/oclutest/oclutest/cases/builtin/atomics"
	_ "github.com/oclutest/oclutest/cases/builtin/collective"
	_ "github.com/oclutest/oclutest/cases/builtin/loadstore"
	_ "github.com/oclutest/oclutest/cases/builtin/workitem"
	_ "github.com/oclutest/oclutest/cases/compiler"
	_ "github.com/oclutest/oclutest/cases/language"
	_ "github.com/oclutest/oclutest/cases/language/printf"
	_ "github.com/oclutest/oclutest/cases/opencl2"
	_ "github.com/oclutest/oclutest/cases/picture"
	_ "github.com/oclutest/oclutest/cases/programtests"
	_ "github.com/oclutest/oclutest/cases/runtime"
	_ "github.com/oclutest/oclutest/cases/smoke"
)
