package screen

import "math"

// Nearly all of a sweep's time on the host goes in the loops here. Most leave what they can to a version that
// takes four values at a time, where the processor has one.

// fill evaluates p at first, first+step and so on.
func (p *polynomial) fill(first, step float64, want []float64) {
	var done int
	if hasVectors {
		done = fillVectors(p, first, step, want)
	}
	for i := done; i < len(want); i++ {
		t := first + float64(i)*step
		square := t * t
		want[i] = p[0] + p[1]*t + square*(p[2]+p[3]*t+square*(p[4]+p[5]*t))
	}
}

// combine fills want with a·cos + b·sin of each multiple, or NaN where that is smaller than smallestPart.
func (t *turns) combine(a, b float64, want []float64) {
	var done int
	if hasVectors {
		done = combineVectors(&t.cos, &t.sin, a, b, smallestPart, want)
	}
	for i := done; i < len(want); i++ {
		want[i] = a*t.cos[i] + b*t.sin[i]
		if math.Abs(want[i]) < smallestPart {
			want[i] = math.NaN()
		}
	}
}

// divide divides each of want by the same element of by.
func divide(want, by []float64) {
	var done int
	if hasVectors {
		done = divideVectors(want, by[:len(want)])
	}
	for i := done; i < len(want); i++ {
		want[i] /= by[i]
	}
}

// The constants of perULP.
const (
	exponentBits = 0x7ff << 52
	nudge        = 1 << 16 // moves the bits of a double by more than the tolerance
	ulpBias      = (2*1023 + 23) << 52
	leastBinade  = (1023 - 126) << 52 // a subnormal float has the ulp of the least normal one
)

// perULP returns the reciprocal of a float's ulp at want. Just above a power of two it errs on the large side.
func perULP(want float64) float64 {
	return math.Float64frombits(ulpBias - max((math.Float64bits(want)-nudge)&exponentBits, leastBinade))
}

func approximateError(got float32, want float64) float64 {
	return math.Abs(float64(got)-want) * perULP(want)
}

// firstAbove returns the index of the first result whose approximate error is not within a limit, or len(want).
func firstAbove(got []float32, want []float64, limit float64) (i int) {
	got = got[:len(want)]
	if hasVectors {
		i = skipVectors(got, want, limit)
	}
	for i < len(want) && approximateError(got[i], want[i]) <= limit {
		i++
	}
	return i
}

func isNumber(y float32) bool { return math.Float32bits(y)<<1 <= 0xff<<24 }

// countNumbers returns how many results are not NaN.
func countNumbers(got []float32) (n int) {
	for _, y := range got {
		if isNumber(y) {
			n++
		}
	}
	return n
}
