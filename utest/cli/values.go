package cli

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/oclutest/oclutest/internal/sources/progtest"
)

type seedValue uint64

func (s *seedValue) String() string { return strconv.FormatUint(uint64(*s), 10) }
func (*seedValue) Type() string     { return "N" }

func (s *seedValue) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if strings.EqualFold(text, "random") {
		n, err = uint64(rand.Uint32()), nil // short enough to type, and exact in any reader of JSON
	}
	if err != nil {
		return errors.New(`want a whole number from 0 up, or "random"`)
	}
	*s = seedValue(n)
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
	limit, err := time.ParseDuration(text)
	if err != nil && strings.Trim(text, "0123456789.") == "" {
		limit, err = time.ParseDuration(text + "s")
	}
	if err != nil || limit < 0 {
		return errors.New("want a time such as 60, 90s or 5m")
	}
	*d = timeoutValue(limit)
	if limit == 0 {
		*d = -1
	}
	return nil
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
