#!/bin/sh
# Reruns every benchmark of docs/performance.md on the default device. It takes about half an hour on two cores, which
# should do nothing else meanwhile.
# It needs time, hyperfine, linux-perf, piglit and the packages of the tests.
# Two need programs from elsewhere, and are left out unless these are set:
#   TEST_BRUTEFORCE                  the Khronos CTS's test_bruteforce
#   BEIGNET_UTESTS, BEIGNET_LIST     beignet's utests folder, and a list of the files to count
set -eu
cd "$(dirname "$0")/../.."
bench=$PWD/scripts/bench binary=$PWD/build/utest_run
CGO_ENABLED=0 go build -o "$binary" ./cmd/utest_run
section() { printf '\n== %s\n' "$1"; }

section 'the suite'
"$bench/suite.sh" "$binary"
section 'one function'
"$bench/suite.sh" "$binary" builtin/sin
for jobs in 1 2; do
  section "a sixteenth of the suite, with -j $jobs"
  "$bench/suite.sh" "$binary" --all --shard 1/16 -j $jobs
done
section 'one case, and the list'
"$bench/overhead.sh" "$binary"
section 'one worker after 10,000 cases'
go test ./internal/testenv/leak -run '^$' -bench . -benchtime 1x -timeout 1h
section merge
"$bench/merge.sh" "$binary"
section 'grouping failures'
go test ./internal/running/finding -run '^$' -bench .
section "piglit's corpus"
"$bench/piglit.sh" "$binary"
section 'parsing program tests'
go test ./internal/sources/progtest/testfile -run '^$' -bench .
section 'every float of exp'
"$bench/suite.sh" "$binary" accuracy exp --exhaustive
section "where a sweep's time goes"
"$bench/sweep-shares.sh" "$binary"
if [ -n "${TEST_BRUTEFORCE:-}" ]; then
  section 'accuracy, beside the CTS'
  RUNS='1:16 all:128' "$bench/accuracy.sh" "$TEST_BRUTEFORCE" "$binary"
fi
if [ -n "${BEIGNET_UTESTS:-}" ]; then
  section "porting beignet's utests"
  "$bench/port.sh" "$BEIGNET_UTESTS" "${BEIGNET_LIST:?}" "$binary"
fi
