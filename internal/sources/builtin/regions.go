package builtin

import (
	"math"
	"math/rand/v2"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/ref"
)

// A Region draws operands from where implementations of a function go wrong.
type Region func(Draw) Point

// A Draw makes random values of one floating-point type. Each product is converted, so that no host fuses it.
type Draw struct {
	*rand.Rand
	ref.Format
}

// Encode returns the nearest values of a type.
func Encode(k cltype.Kind, values ...float64) []uint64 {
	return lo.Map(values, func(x float64, _ int) uint64 { return encode(k, x) })
}

func encode(k cltype.Kind, x float64) uint64 {
	if k.IsFloat() {
		return k.Format().Bits(x)
	}
	n, _ := ref.ToInt[int32](x, ref.ToNearestEven)
	return uint64(n) & k.Mask()
}

// drawnNaN stands for any NaN that a region's arithmetic makes, as of ∞-∞, whose sign depends on the host.
var drawnNaN = math.Float64frombits(0xfff8 << 48)

// DrawFrom makes a region, which may be nil, the hard inputs of a lane-wise form whose first operand is a float.
func (f *Form) DrawFrom(region Region) *Form {
	if region != nil {
		f.Hard = func(rng *rand.Rand, in []uint64) {
			p := region(Draw{rng, f.Operands[0].Kind.Format()})
			for j := range in {
				if math.IsNaN(p[j]) {
					p[j] = drawnNaN
				}
				in[j] = encode(f.Operands[j].Kind, p[j])
			}
		}
	}
	return f
}

// Pick returns one of some values.
func Pick[V any](rng *rand.Rand, values ...V) V { return values[rng.IntN(len(values))] }

// Sign is 1 or -1.
func (d Draw) Sign() float64 { return Pick(d.Rand, 1.0, -1.0) }

// Between is uniform.
func (d Draw) Between(low, high float64) float64 { return low + float64((high-low)*d.Float64()) }

// Int is uniform, and includes both ends.
func (d Draw) Int(low, high int) int { return low + d.IntN(high-low+1) }

// Nearest rounds x to the type.
func (d Draw) Nearest(x float64) float64 { return d.FromBits(d.Bits(x)) }

// Scaled has any sign and significand, and the given exponent.
func (d Draw) Scaled(exp int) float64 { return d.Nearest(math.Ldexp(d.Sign()*d.Between(1, 2), exp)) }

// LeastExp is the exponent of the smallest subnormal.
func (d Draw) LeastExp() int { return d.MinExp() - d.Precision() + 1 }

// Exponent is that of any finite value, and often one near either end of the range, or near zero.
func (d Draw) Exponent() int {
	return Pick(d.Rand, d.Int(d.LeastExp(), d.MaxExp()), d.Int(-8, 8), d.Int(-8, 8), d.MaxExp()-d.IntN(3),
		d.Int(d.LeastExp(), d.MinExp()+2), int(d.Sign())*d.MaxExp()/2+d.Int(-2, 2))
}

// Around is x or a value close to it: as often within two steps as farther off.
func (d Draw) Around(x float64) float64 {
	steps := int64(d.Int(-2, 2))
	if d.IntN(2) == 0 {
		steps = int64(d.Sign()) * d.Int64N(2<<d.IntN(d.Precision()-4))
	}
	magnitude := min(max(int64(d.Bits(math.Abs(x)))+steps, 0), int64(d.Bits(d.Max())))
	return math.Copysign(d.FromBits(uint64(magnitude)), x)
}

// whole is a positive integer of up to so many bits, each length as likely as the next.
func (d Draw) whole(bits int) float64 { return math.Floor(math.Ldexp(d.Between(1, 2), d.IntN(bits))) }

// AnyOf draws from each region equally often.
func AnyOf(regions ...Region) Region {
	return func(d Draw) Point { return Pick(d.Rand, regions...)(d) }
}

func between(low, high float64) Region {
	return func(d Draw) Point { return Point{d.Between(low, high)} }
}

func around(points ...float64) Region {
	return func(d Draw) Point { return Point{d.Around(Pick(d.Rand, points...))} }
}

// small is where a series takes over, and a plain formula cancels.
func small(d Draw) Point { return Point{d.Scaled(-d.IntN(d.Precision() + 4))} }

var (
	unitInterval = AnyOf(between(-1, 1), around(-1, -0.5, 0.5, 1), small)
	logarithm    = AnyOf(around(1), between(0.5, 2), func(d Draw) Point {
		return Point{d.Around(math.Ldexp(Pick(d.Rand, 1, math.Sqrt2), d.Exponent()))}
	})
	hyperbolic = AnyOf(exponential(math.Ln2), between(-24, 24), func(d Draw) Point {
		return Point{d.Sign() * d.Around(float64(d.MaxExp()+2)*math.Ln2)} // finite here, although exp is not
	})
	angles = AnyOf(between(-8, 8), func(d Draw) Point { return Point{d.Scaled(d.IntN(d.MaxExp() + 1))} },
		func(d Draw) Point {
			return Point{d.Sign() * d.Around(ref.Radians(45*d.whole(d.Precision()*2/3)).Float64())}
		})
)

// Quarters is on and next to integers, halves and quarters.
func Quarters(d Draw) Point {
	return Point{d.Sign() * d.Around(d.whole(d.Precision()+2)/Pick(d.Rand, 1.0, 2, 2, 4))}
}

// exponential covers a function that doubles with each step: its whole range, both ends, and where its reduced
// argument wraps.
func exponential(step float64) Region {
	return AnyOf(small, between(-4, 4), func(d Draw) Point {
		low, high := d.LeastExp()-1, d.MaxExp()+1
		return Point{Pick(d.Rand, step*d.Between(float64(low), float64(high)), step*d.Between(float64(low), float64(d.MinExp())),
			d.Around(step*float64(Pick(d.Rand, low, d.MinExp(), high))), d.Around(step*float64(d.Int(2*low, 2*high))/2))}
	})
}

func erfcTail(d Draw) Point {
	return Point{d.Between(-3, math.Sqrt(float64(-d.LeastExp())*math.Ln2)+1)}
}

// gammaRange reaches from where Γ underflows to where it overflows, and comes close to its poles.
func gammaRange(d Draw) Point {
	reach := [...]float64{ref.Half: 16, ref.Float: 44, ref.Double: 186}[d.Format]
	x := d.Between(-reach, reach)
	return Point{Pick(d.Rand, x, x, d.Around(math.Round(x)), d.Between(-4, 4))}
}

func perfectPowers(n int32) Region {
	return func(d Draw) Point {
		return Point{d.Around(ref.Pown(math.Ldexp(d.whole(d.Precision()), d.Exponent()/int(n)-d.Precision()/2), n).Float64())}
	}
}

// AlikePair has two operands of about one size, down to being neighbours.
func AlikePair(d Draw) Point {
	exp := d.Exponent()
	x := d.Scaled(exp)
	return Point{x, Pick(d.Rand, d.Sign()*d.Around(x), d.Scaled(exp-d.IntN(3)), d.Scaled(exp+d.Int(-d.Precision(), d.Precision())))}
}

// sums cancel, or fall halfway between two values.
var sums = AnyOf(AlikePair, func(d Draw) Point {
	exp := d.Exponent()
	return Point{d.Scaled(exp), d.Sign() * d.Around(math.Ldexp(1, exp-d.Precision()))}
})

// products and quotients have results all over the range, and on both of its ends.
func products(d Draw) Point {
	exp := d.Exponent()
	return Point{d.Scaled(exp), d.Scaled(d.Exponent() - exp)}
}

func quotients(d Draw) Point {
	exp := d.Exponent()
	return Point{d.Scaled(exp), d.Scaled(exp - d.Exponent())}
}

// cancellation tells a fused product from a rounded one, and one rounding of the sum from two.
func cancellation(d Draw) Point {
	p := products(d)
	switch d.IntN(3) {
	case 0:
		p[2] = -d.Around(p[0] * p[1])
	case 1:
		p[2] = p[0] * p[1] * d.Scaled(d.Int(-d.Precision(), 3))
	default: // the product is a tie, which an addend far below it breaks
		a := d.Int(2, d.Precision()-2)
		p = Point{1 + math.Ldexp(1, -a), 1 + math.Ldexp(1, a-d.Precision()), d.Scaled(-d.Precision() - d.Int(2, 2*d.Precision()))}
	}
	return p
}

// multiples have a quotient that is about whole, or about halfway.
var multiples = AnyOf(AlikePair, func(d Draw) Point {
	y := d.Nearest(Pick(d.Rand, d.Scaled(d.Exponent()), d.Sign()*math.Ldexp(d.whole(5), d.Exponent()-4)))
	return Point{d.Sign() * d.Around(y*d.whole(d.Precision())/2), y}
})

func rescaling(d Draw) Point {
	exp := d.Exponent()
	return Point{d.Scaled(exp), float64(d.Exponent() - exp + d.Int(-2, 2))}
}

// powers stay in range, where an error in the logarithm is magnified most.
func powers(d Draw) Point {
	x := d.Nearest(Pick(d.Rand, d.Around(1), d.Between(0.5, 2), d.Between(0, 16), math.Abs(d.Scaled(d.Exponent()))))
	y := (float64(d.Exponent()) + float64(d.Float64())) / ref.Log2(x).Float64()
	if d.IntN(3) == 0 {
		return Point{d.Sign() * x, math.Round(y)}
	}
	return Point{x, y}
}

func roots(d Draw) Point {
	return Point{d.Scaled(d.Exponent()), d.Sign() * d.whole(Pick(d.Rand, 3, 31))}
}
