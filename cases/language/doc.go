// Package language holds the cases under language/: the rules of OpenCL C beyond single built-ins, and the
// combinations of them in which compilers go wrong.
package language
