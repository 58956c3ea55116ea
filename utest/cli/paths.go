package cli

import (
	"github.com/spf13/pflag"

	"github.com/oclutest/oclutest/internal/registry"
)

// pathFlags say how program tests are read. Flags that change a result go through affectResults.
type pathFlags struct{}

func (*pathFlags) add(*pflag.FlagSet) {}

// match returns the cases of a selector that is a path, and an error for each file that does not parse.
func (*pathFlags) match(string) ([]*registry.Case, []error) { return nil, nil }
