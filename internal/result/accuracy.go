package result

// Accuracy is the error measured for one function, type and width.
type Accuracy struct {
	Function string       `json:"function"`
	Type     string       `json:"type"`
	Width    int          `json:"width"`
	Inputs   uint64       `json:"inputs"`
	Bound    *float64     `json:"bound,omitempty"` // in ulp; absent where the specification gives none
	Worst    ErrorPoint   `json:"worst"`
	Points   []ErrorPoint `json:"points,omitempty"` // the worst error of each stretch of inputs, for a plot
}

// ErrorPoint is the error at one input.
type ErrorPoint struct {
	Input string  `json:"input"` // the operands, as hexadecimal floats
	X     float64 `json:"x"`     // the first operand, clamped to the finite range, which is all that JSON holds
	ULP   float64 `json:"ulp"`   // math.MaxFloat64 stands for an infinite error
}
