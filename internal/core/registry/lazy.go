package registry

import (
	"slices"
	"strings"
)

// A lazySet is some cases that are registered only when a name in one of their folders is asked for. A run of one case,
// and each worker, then pays for a few registrations and not for thousands.
type lazySet struct {
	register func()
	folders  []string
}

var (
	pending []*lazySet
	loading *lazySet // the set whose function is running
)

// AddLazily has register called when a name in one of the folders is first needed. The folder "" holds the names
// without a slash.
func AddLazily(register func(), folders ...string) {
	pending = append(pending, &lazySet{register, folders})
}

func (s *lazySet) holds(name string) bool {
	return slices.ContainsFunc(s.folders, func(folder string) bool {
		if folder == "" {
			return !strings.Contains(name, "/")
		}
		rest, inside := strings.CutPrefix(name, folder)
		return inside && strings.HasPrefix(rest, "/")
	})
}

// load registers one of the pending sets.
func load(i int) {
	loading = pending[i]
	pending = slices.Delete(pending, i, i+1)
	loading.register()
	loading = nil
}
