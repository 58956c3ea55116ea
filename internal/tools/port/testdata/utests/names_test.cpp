//go:build ignore
// +build ignore
#include "utest_helper.hpp"
// Names that mean something to Go or to the suite, in a file from Windows.
static int kernels = 1, cli = 2, init = 3;
static int cpu(int t, int len) { int type = t, utest = len, nil = 0; return type + utest + nil; } /* */ /* "*\/" */
static void go() {
	//line elsewhere.go:1
	const char *text = "\"); panic(`\n/*\x01""1*/ %d \xe9";
	OCL_ASSERTM(cpu(kernels, cli) == init && strlen(text) == 23, "%s\"");
}
MAKE_UTEST_FROM_FUNCTION(go);
