// Package beignet holds the names of beignet's utests, but for the three files of package basic. A name is a case of
// its own, an alias of the cases that check the same thing (alias_*.go), or one that only skips (unimplemented.go).
package beignet
