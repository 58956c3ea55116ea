package cli

import (
	"cmp"
	"errors"
	"strconv"
	"time"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/running/setting"
	"github.com/oclutest/oclutest/internal/sources/progtest"
)

type seedValue uint64

func (s *seedValue) String() string { return strconv.FormatUint(uint64(*s), 10) }
func (*seedValue) Type() string     { return "N" }

func (s *seedValue) Set(text string) error {
	n, err := setting.ParseSeed(text)
	*s = seedValue(n)
	return err
}

// A countValue is a number from 1 up.
type countValue uint

func (c *countValue) String() string { return strconv.FormatUint(uint64(*c), 10) }
func (*countValue) Type() string     { return "N" }

func (c *countValue) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil || n == 0 {
		return errors.New("want a whole number from 1 up")
	}
	*c = countValue(n)
	return nil
}

type timeoutValue time.Duration

func (*timeoutValue) Type() string { return "D" }

func (d *timeoutValue) String() string {
	if *d <= 0 {
		return "0"
	}
	return time.Duration(*d).String()
}

func (d *timeoutValue) Set(text string) error {
	limit, err := setting.ParseTimeout(text)
	*d = timeoutValue(limit)
	return err
}

// compareValue is the value of --compare.
type compareValue string

func (c *compareValue) String() string { return cmp.Or(string(*c), string(progtest.Strict)) }
func (*compareValue) Type() string     { return "MODE" }

func (c *compareValue) Set(text string) error {
	mode, err := progtest.ParseMode(text)
	*c = compareValue(mode)
	return err
}

type routeValue harness.Route

func (v *routeValue) String() string { return cmp.Or(string(*v), "source") }
func (*routeValue) Type() string     { return "ROUTE" }

func (v *routeValue) Set(text string) error {
	route, err := harness.ParseRoute(text)
	*v = routeValue(route)
	return err
}
