#!/bin/sh
# Times `utest_run accuracy` beside the Khronos CTS's test_bruteforce, on the same floats, widths and cores.
# Usage: scripts/bench/accuracy.sh TEST_BRUTEFORCE [UTEST_RUN]
# RUNS lists WIDTH:STRIDE pairs. A width is one that both programs take, or all; a stride is a power of two from 8 up.
set -eu
[ $# -gt 0 ] || { sed -n '2,4s/^# //p' "$0" >&2; exit 2; }
cts=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
binary=${2:-$work/utest_run}
[ $# -gt 1 ] || go build -C "$(dirname "$0")/../.." -o "$binary" ./cmd/utest_run

# seconds prints a command's wall and CPU time. A run that fails is no measurement.
seconds() {
  /usr/bin/time -o "$work/time" -f '%e %U %S' "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2; exit 1; }
  awk '{ print $1, $2 + $3 }' "$work/time"
}

# The CTS's wimpy mode tries every (8 × factor)-th float; -d and -r turn off double and relaxed math.
theirs() {
  if [ "$2" = all ]; then only=; else only=-$2; fi
  seconds "$cts" -w "-[$(($3 / 8))]" -d -r ${only:+"$only"} "$1"
}

ours() { seconds "$binary" accuracy "$1" --width "$2" --stride "$3"; }

for run in ${RUNS:-1:8 all:64}; do
  width=${run%:*} stride=${run#*:}
  : >"$work/times"
  for function in exp log sin sqrt; do
    # Both get the driver's cache warm. No stride up to 4096 changes the size of a launch.
    theirs "$function" "$width" 4096 >/dev/null
    ours "$function" "$width" 4096 >/dev/null
    a=$(theirs "$function" "$width" "$stride")
    b=$(ours "$function" "$width" "$stride")
    echo "$function $a $b" >>"$work/times"
  done
  echo "width $width, every ${stride}th float, $(nproc) cores: seconds of wall time (CPU time)"
  awk '{
    printf "  %-5s CTS %6.2f (%6.2f)   oclutest %6.2f (%6.2f)   %.2f× (%.2f×)\n", $1, $2, $3, $4, $5, $2 / $4, $3 / $5
    wall += log($2 / $4); cpu += log($3 / $5)
  } END { printf "  geometric mean: %.2f× (%.2f×)\n", exp(wall / NR), exp(cpu / NR) }' "$work/times"
done
