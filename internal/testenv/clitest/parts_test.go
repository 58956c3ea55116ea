package clitest_test

import (
	"fmt"
	"os"
	"syscall"

	"github.com/oclutest/oclutest/utest"
)

func init() {
	utest.Register("part/independent", func(t *utest.T) {
		t.IndependentPart("crash", func() { utest.Call(t, syscall.Kill(os.Getpid(), syscall.SIGKILL)) })
		t.IndependentPart("good", func() { pass(t) })
		t.IndependentPart("nest", func() {
			t.IndependentPart("a,b", func() { t.Errorf("in a,b") })
			t.IndependentPart("half", func() { t.Skipf("needs half") })
		})
	})
	utest.Register("part/crashes", func(t *utest.T) {
		for _, name := range []string{"first", "wrong", "second", "good"} {
			t.IndependentPart(name, func() {
				utest.Finish(t)
				utest.Expectf(t, name != "wrong", "the part is wrong")
				if name == "first" || name == "second" {
					utest.Call(t, syscall.Kill(os.Getpid(), syscall.SIGKILL))
				}
			})
		}
	})
	utest.Register("part/drawn", func(t *utest.T) {
		for _, name := range []string{"first", "second", "third"} {
			t.IndependentPart(name, func() {
				drawn := t.Rand().Uint32()
				fmt.Println("ran", name)
				t.Errorf("%s drew %d", name, drawn)
			})
		}
	})
	utest.Register("part/dependent", func(t *utest.T) {
		prepared := false
		t.Part("prepare", func() { prepared = true; t.Errorf("a bug on the way") })
		t.Part("use", func() { utest.Assert(t, prepared) })
	})
	// It fails in the runs that find one of the files, and takes that away.
	utest.Register("part/sometimes", func(t *utest.T) {
		t.Part("always", func() { utest.Expectf(t, os.Getenv("ALWAYS") == "", "every time") })
		t.Part("rarely", func() { utest.Assert(t, os.Remove("fail1") != nil && os.Remove("fail2") != nil) })
	})
}
