#!/usr/bin/env bash
# Runs utest_run with these arguments, --all by default, on each small device that the tests' layer makes of PoCL.
# Where the layer refuses a bad call that PoCL lets through, a known failure passes, so only new failures count here.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p build/small
go build -o build/utest_run ./cmd/utest_run
cc -shared -fPIC -o build/small/layer.so internal/testenv/layer/sources/small.c

status=0
for device in embedded,platform-3.1 embedded,1.2,no-3d embedded,no-compiler minimum,1.1 one-item,no-images,no-svm; do
  results=build/small/$device.json
  OPENCL_LAYERS=$PWD/build/small/layer.so SMALL_DEVICE=$device build/utest_run "${@:---all}" --json "$results" >/dev/null || test $? = 1
  failures=$(grep -cE '"verdict":"(Fail|Crash|Timeout)"' "$results" || true)
  echo "$device: $failures new failures; see $results"
  [ "$failures" = 0 ] || status=1
done
exit $status
