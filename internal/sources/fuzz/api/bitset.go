package api

import (
	"math/bits"
	"slices"
)

// A bitset holds commands by their indexes.
type bitset []uint64

func (b bitset) has(i int) bool { return i/64 < len(b) && b[i/64]&(1<<(i%64)) != 0 }

func (b *bitset) grow(words int) {
	if words > len(*b) {
		*b = append(*b, make(bitset, words-len(*b))...)
	}
}

func (b *bitset) add(i int) {
	b.grow(i/64 + 1)
	(*b)[i/64] |= 1 << (i % 64)
}

func (b *bitset) addAll(other bitset) {
	b.grow(len(other))
	for i, word := range other {
		(*b)[i] |= word
	}
}

func (b bitset) without(other bitset) bitset {
	rest := slices.Clone(b)
	for i := range min(len(b), len(other)) {
		rest[i] &^= other[i]
	}
	return rest
}

func (b bitset) common(other bitset) bitset {
	both := slices.Clone(b[:min(len(b), len(other))])
	for i := range both {
		both[i] &= other[i]
	}
	return both
}

func (b bitset) members() (all []int) {
	for i, word := range b {
		for ; word != 0; word &= word - 1 {
			all = append(all, 64*i+bits.TrailingZeros64(word))
		}
	}
	return all
}

func (b bitset) isEmpty() bool {
	return !slices.ContainsFunc(b, func(word uint64) bool { return word != 0 })
}
