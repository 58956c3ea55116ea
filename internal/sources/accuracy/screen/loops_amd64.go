package screen

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// Each of these takes whole groups of four, and returns how many values it has dealt with.

//go:noescape
func fillVectors(p *polynomial, first, step float64, want []float64) int

//go:noescape
func combineVectors(cos, sin *[block]float64, a, b, least float64, want []float64) int

//go:noescape
func divideVectors(want, by []float64) int

// skipVectors stops before the first group that has an error not within the limit.
//
//go:noescape
func skipVectors(got []float32, want []float64, limit float64) int
