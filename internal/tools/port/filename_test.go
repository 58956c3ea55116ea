package port

import "testing"

func TestAFileNameNeverMeansAnythingToGo(t *testing.T) {
	for source, want := range map[string]string{
		"utests/compiler_abs.cpp": "compiler_abs.go", "image_1D.cpp": "image_1d.go", "a b.v2.cc": "a_b_v2.go",
		"my_test.cpp": "my_test_case.go", "x_linux.cpp": "x_linux_case.go", "x_arm64.cpp": "x_arm64_case.go",
		"main.cpp": "main_case.go", "_hidden.cpp": "hidden.go", "_.cpp": "case.go", "linux.cpp": "linux.go",
	} {
		if got := goFileName(source); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
