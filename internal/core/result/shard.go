package result

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// MaxShards is the most parts that a run can be split into.
const MaxShards = 100_000

// Shard is one part of a split run. The zero value is the whole run. A *Shard is a flag's value.
type Shard struct {
	Index int `json:"index"` // counted from 1
	Count int `json:"count"`
}

func (s Shard) String() string {
	if s == (Shard{}) {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Set parses I/N.
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	var errIndex, errCount error
	s.Index, errIndex = strconv.Atoi(index)
	s.Count, errCount = strconv.Atoi(count)
	if errIndex != nil || errCount != nil {
		return errors.New("want I/N, such as 1/4")
	}
	return s.validate()
}

// Type names the value in a flag's help.
func (*Shard) Type() string { return "I/N" }

func (s Shard) validate() error {
	if s.Index < 1 || s.Index > s.Count || s.Count > MaxShards {
		return fmt.Errorf("there is no shard %d/%d: I counts from 1 to N, and N is at most %d", s.Index, s.Count, MaxShards)
	}
	return nil
}
