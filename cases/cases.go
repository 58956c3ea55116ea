// Package cases registers every case of utest_run. The start of a case's name is its folder: builtin/sin/float is
// under builtin, as are the operators. The names without a slash are beignet's.
package cases

import (
	_ "github.com/oclutest/oclutest/cases/api"
	_ "github.com/oclutest/oclutest/cases/api/extension"
	_ "github.com/oclutest/oclutest/cases/api/image"
	_ "github.com/oclutest/oclutest/cases/api/sequence"
	_ "github.com/oclutest/oclutest/cases/api/svm"
	_ "github.com/oclutest/oclutest/cases/basic"
	_ "github.com/oclutest/oclutest/cases/beignet"
	_ "github.com/oclutest/oclutest/cases/benchmark"
	_ "github.com/oclutest/oclutest/cases/builtin"
	_ "github.com/oclutest/oclutest/cases/builtin/atomics"
	_ "github.com/oclutest/oclutest/cases/builtin/collective"
	_ "github.com/oclutest/oclutest/cases/builtin/loadstore"
	_ "github.com/oclutest/oclutest/cases/builtin/workitem"
	_ "github.com/oclutest/oclutest/cases/language"
	_ "github.com/oclutest/oclutest/cases/language/opencl2"
	_ "github.com/oclutest/oclutest/cases/language/printf"
	_ "github.com/oclutest/oclutest/cases/programtests"
	_ "github.com/oclutest/oclutest/cases/smoke"
	_ "github.com/oclutest/oclutest/cases/spirv"
)
