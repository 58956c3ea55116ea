package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A watchedValue is a flag's value that notices two slips of scripts: an empty value, as from a variable that is not set,
// and a second value that replaces the first.
type watchedValue struct {
	pflag.Value
	flag  *pflag.Flag
	cmd   *cobra.Command
	given *string
}

// mayBeEmpty lists the flags for which nothing is a value like any other.
var mayBeEmpty = []string{"build-options"}

func (v *watchedValue) Set(text string) error {
	if text == "" && !slices.Contains(mayBeEmpty, v.flag.Name) {
		return errors.New("it is empty; leave the flag out for the default")
	}
	if _, repeats := repeatable(v.flag); !repeats && v.given != nil && *v.given != text {
		complain(v.cmd, fmt.Sprintf("note: --%s is given more than once; %q replaces %q", v.flag.Name, text, *v.given))
	}
	v.given = &text
	return v.Value.Set(text)
}

// repeatable returns the values of a flag that may be given several times.
func repeatable(f *pflag.Flag) (list pflag.SliceValue, ok bool) {
	value := f.Value
	if watched, isWatched := value.(*watchedValue); isWatched {
		value = watched.Value
	}
	list, ok = value.(pflag.SliceValue)
	return list, ok
}

// watchFlags watches each flag that takes a value, of a command and of those under it.
func watchFlags(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.NoOptDefVal == "" {
			f.Value = &watchedValue{Value: f.Value, flag: f, cmd: cmd}
			f.DefValue = strings.TrimPrefix(f.DefValue, "[]") // which the help hides only for pflag's own types
		}
	})
	for _, sub := range cmd.Commands() {
		watchFlags(sub)
	}
}
