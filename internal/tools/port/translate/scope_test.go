package translate

import "testing"

func TestAFilesSuffixIsItsLastWordsThatNoNameEndsWith(t *testing.T) {
	taken := map[string]bool{"cpu": true, "cpu_read": true, "one_word": true}
	for stem, want := range map[string]string{
		"compiler_block_write": "write", "compiler_block_read": "block_read", "compiler_copy_1d": "copy_1d",
		"word": "word", "my-test": "test", "a_b": "a_b",
	} {
		if got := suffixOf(stem, taken); got != want {
			t.Errorf("%s: got %s, want %s", stem, got, want)
		}
	}
}
