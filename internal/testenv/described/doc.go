// Package described tests that what each case says of its kernel and its needs is what it does. A case runs with a
// compiler that builds nothing, on a device that claims much and on one that claims little.
package described
