// Package oclutest exists to embed the framework's source, which "utest_run new" writes into a suite. A case's author
// wants package utest.
package oclutest

import (
	"embed"

	"github.com/oclutest/oclutest/internal/tools/suite"
)

//go:embed LICENSE go.mod go.sum source.go utest internal/core internal/running internal/sources internal/tools
var source embed.FS

func init() { suite.Framework = source }
