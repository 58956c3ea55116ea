// Package sys holds the calls to the operating system that Go's standard library does not make portable: shared
// libraries, the C library, worker processes, signals and memory. No other package imports syscall or x/sys.
//
// A file whose name ends in a system's is for that system alone, and each other system has its counterpart.
package sys
