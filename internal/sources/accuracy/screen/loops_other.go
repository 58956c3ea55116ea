//go:build !amd64

package screen

var hasVectors = false

// Each of these leaves all the values to its caller.

func fillVectors(*polynomial, float64, float64, []float64) int              { return 0 }
func combineVectors(_, _ *[block]float64, _, _, _ float64, _ []float64) int { return 0 }
func divideVectors(_, _ []float64) int                                      { return 0 }
func skipVectors([]float32, []float64, float64) int                         { return 0 }
