package ref

import (
	"math/big"
	"sync"
)

var (
	pi            = pair{0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53}
	ln2           = pair{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56}
	ln10          = pair{0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53}
	eulerGamma    = pair{0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58}
	twoOverRootPi = pair{0x1.20dd750429b6dp+0, 0x1.1ae3a914fed80p-56}
	lnRootTwoPi   = pair{0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55}
)

// The tables are worked out with math/big when they are first needed, to this many bits.
const tableBits = 192

func bigFloat(x float64, precision uint) *big.Float {
	return new(big.Float).SetPrec(precision).SetFloat64(x)
}

func toPair(x *big.Float) pair {
	hi, _ := x.Float64()
	lo, _ := new(big.Float).Sub(x, big.NewFloat(hi)).Float64()
	return pair{hi, lo}
}

// negligible reports whether a term of a series no longer changes the total.
func negligible(term, total *big.Float) bool {
	return term.Sign() == 0 || term.MantExp(nil) < total.MantExp(nil)-int(total.Prec())
}

// The two signs in t ± t³/3 + t⁵/5 ± …, the series of atanh and of atan.
const (
	hyperbolic = 1
	circular   = -1
)

// bigArctan sums the series of atan or atanh at t = p/q.
func bigArctan(kind, p, q float64, precision uint) *big.Float {
	power := bigFloat(p, precision)
	power.Quo(power, big.NewFloat(q))
	ratio := new(big.Float).Mul(power, power)
	ratio.Mul(ratio, big.NewFloat(kind))
	total, term := new(big.Float).Set(power), new(big.Float).Set(power)
	for k := 3.0; !negligible(term, total); k += 2 {
		total.Add(total, term.Quo(power.Mul(power, ratio), big.NewFloat(k)))
	}
	return total
}

// bigLog returns ln(p/q) = 2·atanh((p-q)/(p+q)), for whole p and q.
func bigLog(p, q float64) *big.Float {
	half := bigArctan(hyperbolic, p-q, p+q, tableBits)
	return half.SetMantExp(half, 1)
}

// bigExp sums the series of eˣ, for x ≥ 0.
func bigExp(x *big.Float) *big.Float {
	total, term := bigFloat(1, tableBits), bigFloat(1, tableBits)
	for k := 1.0; !negligible(term, total); k++ {
		total.Add(total, term.Quo(term.Mul(term, x), big.NewFloat(k)))
	}
	return total
}

// series returns a polynomial of the given number of terms, of which the first head are pairs, worked out on first use.
func series(head, terms int, coefficient func(k int64) *big.Rat) func() polynomial {
	return sync.OnceValue(func() polynomial {
		var p polynomial
		for k := range terms {
			c := toPair(bigFloat(0, tableBits).SetRat(coefficient(int64(k))))
			if k < head {
				p.head = append(p.head, c)
			} else {
				p.tail = append(p.tail, c.hi)
			}
		}
		return p
	})
}

func inverseFactorial(n int64) *big.Rat {
	return new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).MulRange(1, n))
}
