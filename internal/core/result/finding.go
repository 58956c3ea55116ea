package result

import (
	"errors"
	"slices"
	"strings"
)

// Severity says how much a failure matters to those who use the driver.
type Severity string

// The severities.
const (
	SeverityWrong   Severity = "wrong"   // a valid program gets a wrong result or damaged memory, with no error
	SeverityCrash   Severity = "crash"   // a valid program crashes or hangs
	SeverityRefused Severity = "refused" // a valid call or program gets an error
	SeverityMinor   Severity = "minor"   // an invalid call is mishandled, a query is wrong, or only a zero's sign or a NaN's kind is
)

// Severities lists them, the worst first.
var Severities = []Severity{SeverityWrong, SeverityCrash, SeverityRefused, SeverityMinor}

// Rank is 0 for the worst.
func (s Severity) Rank() int { return slices.Index(Severities, s) }

// A Finding is one cause, with every failure that it explains.
type Finding struct {
	ID       string   `json:"id"` // the same for the same cause in every run
	Severity Severity `json:"severity"`
	Title    string   `json:"title"`
	Example  string   `json:"example,omitempty"` // the worst failure, which is the first case's, in one line
	Cases    []string `json:"cases"`
	Checks   string   `json:"checks,omitempty"` // what the first case checks
	Rule     string   `json:"rule,omitempty"`   // a link to the specification
	Known    bool     `json:"known"`            // the baseline in force expects all of it
	SeenOn   []string `json:"seen_on"`          // the drivers that are known to fail in the same way
	Repeat   string   `json:"repeat,omitempty"`

	// Places has each part that fails, in the order of Cases.
	Places []Place `json:"-"`
}

// A Place is where a failure is.
type Place struct {
	Result  *Result
	Failure Failure // the first of its part that belongs to the finding
}

func (s *Severity) String() string { return string(*s) }

// Type names the value in a flag's help.
func (*Severity) Type() string { return "SEVERITY" }

// Set reads a flag.
func (s *Severity) Set(text string) error {
	*s = Severity(strings.ToLower(text))
	if s.Rank() < 0 {
		return errors.New("want wrong, crash, refused or minor")
	}
	return nil
}
