// Fused has two sums into which Go fuses a product on arm64, and two that are the same on every host.
package main

import "math"

var (
	x, y, z float64
	a, b, c float32
)

func main() {
	half := a / 2
	b = c - half
	x = x*y + z
	y = float64(x*y) + z
	z = math.FMA(x, y, z)
}
