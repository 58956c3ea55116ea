#!/bin/sh
# Says where the CPU time of a sweep goes on PoCL: in its kernels, in oclutest's own code, or elsewhere. It needs perf.
# Usage: scripts/bench/sweep-shares.sh [UTEST_RUN]
# RUNS lists WIDTH:STRIDE pairs, and FUNCTIONS the functions.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
binary=${1:-$work/utest_run}
[ $# -gt 0 ] || go build -C "$(dirname "$0")/../.." -o "$binary" ./cmd/utest_run
rate=2000 # samples a second

for run in ${RUNS:-all:128}; do
  width=${run%:*} stride=${run#*:}
  echo "width $width, every ${stride}th float: seconds of CPU time, with start-up"
  for function in ${FUNCTIONS:-log sin}; do
    # The driver's cache gets warm. No stride up to 4096 changes the size of a launch.
    "$binary" accuracy "$function" --width "$width" --stride 4096 >/dev/null
    perf record -q -e cpu-clock -F $rate -o "$work/data" "$binary" accuracy "$function" --width "$width" --stride "$stride" >/dev/null
    # PoCL makes a library of each kernel, and names it after that.
    perf report -i "$work/data" --sort dso --fields sample,dso --stdio 2>/dev/null |
      awk -v name="$function" -v own="$(basename "$binary")" -v rate=$rate '
        /^#/ || NF < 2 { next }
        { all += $1 }
        $2 ~ /^measure[0-9]+\.so$/ { kernels += $1 }
        $2 == own { ours += $1 }
        END {
          if (!kernels || !ours) { print "perf found no samples in the kernels or in " own > "/dev/stderr"; exit 1 }
          printf "  %-5s %5.2f in all   kernels %5.2f (%.1f%%)   oclutest %5.2f (%.1f%%)   PoCL, libc and Linux %.1f%%\n", name,
            all / rate, kernels / rate, 100 * kernels / all, ours / rate, 100 * ours / all, 100 * (all - kernels - ours) / all
        }'
  done
done
