// Package released holds the tests of the two promises: what was written against a release keeps working, and what
// was stored with one still opens. Its testdata comes from commit 87abb5f. Add to it at a release, and never edit it.
package released
