// Package compiler holds the cases that keep the names of beignet's tests of the kernel language. A name whose
// subject another case covers is in package aliases instead.
package compiler
