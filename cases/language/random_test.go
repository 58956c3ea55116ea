package language

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
)

// The digest is of each kernel's text, inputs and answers in the first release, which computed them by other means.
func TestRandomKernelsAreTheReleasedOnes(t *testing.T) {
	digest := sha256.New()
	for _, family := range []string{"expression", "in_place", "control_flow", "barrier"} {
		file, err := randomFiles.ReadFile("random/" + family + ".cl")
		if err != nil {
			t.Fatal(err)
		}
		texts := strings.SplitAfter(string(file), "\n}\n")
		for _, text := range texts[:len(texts)-1] {
			k, err := readRandom(text)
			if err != nil {
				t.Fatal(err)
			}
			in := k.sample()
			out, err := k.answer(in)
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintf(digest, "%s%s%s", strings.TrimPrefix(text, "\n"), in, out)
		}
	}
	const want = "6632d189c4ab1713ecec0232c2eff6445ba1953976b90f5ec7275be95b03d047"
	if got := fmt.Sprintf("%x", digest.Sum(nil)); got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}
