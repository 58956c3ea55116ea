package testfile

// An overflow is a number that a file gives to a type too small for it.
type overflow struct {
	rangeError
	line int
}

// checkOverflows refuses numbers that are out of range, unless the test only moves them from its inputs to its outputs.
// piglit's tests of shuffle and vstore use one list of numbers for every type, and there the same wrong number on
// both sides does no harm.
func checkOverflows(args []Arg) error {
	var inputs, outputs []overflow
	for _, arg := range args {
		if arg.In != nil {
			inputs, arg.In.overflows = append(inputs, arg.In.overflows...), nil
		}
		if arg.Out != nil {
			outputs, arg.Out.overflows = append(outputs, arg.Out.overflows...), nil
		}
	}
	if len(inputs) > 0 && len(outputs) == 0 {
		return errorAt(inputs[0].line, "%v", inputs[0].rangeError)
	}
	given := map[rangeError]bool{}
	for _, input := range inputs {
		given[input.rangeError] = true
	}
	for _, output := range outputs {
		if !given[output.rangeError] {
			return errorAt(output.line, "%v", output.rangeError)
		}
	}
	return nil
}
