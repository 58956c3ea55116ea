#!/bin/sh
# Times the suite on the default device with the driver's cache cold, then warm, and shows where the cold run's CPU time
# went, if perf is installed.
# Usage: scripts/bench/suite.sh UTEST_RUN [ARGUMENT...]    The arguments default to --all.
set -eu
binary=${1:?the path of utest_run}
shift
[ $# -gt 0 ] || set -- --all
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export POCL_CACHE_DIR="$work/cache" CUDA_CACHE_PATH="$work/cache" MESA_SHADER_CACHE_DIR="$work/cache"

timed() {
  label=$1
  shift
  /usr/bin/time -q -f "$label: %e s, %U s user, %S s system, %M KB in the largest process, exit status %x" "$@" >"$work/log" || true
}

if command -v perf >/dev/null; then
  timed cold perf record -q -F 49 -e cpu-clock -o "$work/profile" -- "$binary" "$@"
  perf report -i "$work/profile" --sort dso --stdio --percent-limit 0.5 2>/dev/null | grep '^ '
else
  timed cold "$binary" "$@"
fi
timed warm "$binary" "$@"
sed -n '/^summary:/,$p' "$work/log"
