#!/bin/sh
# Checks that the reproducer of each known bug of a driver compiles, shows the bug there, and is clean on another driver.
# Usage: scripts/check-repros.sh BASELINE_DIR OTHER...
# The driver of BASELINE_DIR, such as baselines/pocl-3.1, must be the default one. Each OTHER is a command that runs a
# program on another driver, such as 'env OCL_ICD_VENDORS=/opt/intel/vendors'; one of them must find a reproducer clean.
# UTEST_RUN names a built binary, OUT a folder to keep the reproducers in, and ONLY a pattern that entries must match.
set -eu
[ $# -ge 2 ] || { sed -n '2,6s/^# //p' "$0" >&2; exit 2; }
baseline=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
binary=${UTEST_RUN:-$work/utest_run}
[ -n "${UTEST_RUN:-}" ] || go build -C "$(dirname "$0")/.." -o "$binary" ./cmd/utest_run

# check prints what came of one entry's reproducer.
check() {
  entry=$1
  shift
  dir=${OUT:-$work}/$(printf %s "$entry" | tr -c 'A-Za-z0-9_-' _)
  status=0
  "$binary" repro --out "$dir" -- "$entry" >"$work/log" 2>&1 || status=$?
  case $status in
  0) ;;
  1) echo "none    $entry: $(sed -n '$s/.*no reproducer: //p' "$work/log")"; return ;;
  *) echo "BAD     $entry: $(tail -n 1 "$work/log")"; return ;;
  esac
  cc "$dir/repro.c" -lOpenCL -o "$dir/repro" >"$work/log" 2>&1 || { echo "BAD     $entry: it does not compile"; return; }
  "$dir/repro" >"$work/log" 2>&1 || status=$?
  [ $status -eq 1 ] || { echo "BAD     $entry: its exit status is $status, not 1"; return; }
  for other in "$@"; do
    # shellcheck disable=SC2086 # the command has several words
    if $other "$dir/repro" >"$work/log" 2>&1; then
      echo "good    $entry: clean on $(sed -n 's/^device: //p' "$work/log")"
      return
    fi
  done
  echo "BAD     $entry: no other driver finds it clean"
}

sed -nE 's/^([^#].*),(Fail|Crash|Timeout).*/\1/p' "$baseline"/*.csv | grep -E -e "${ONLY:-.}" |
  while IFS= read -r entry; do check "$entry" "$@" </dev/null; done | tee "$work/report"
count() { grep -c "^$1" "$work/report" || true; }
echo "$(count good) good, $(count BAD) bad, $(count none) without a reproducer"
[ "$(count BAD)" -eq 0 ] && [ "$(count good)" -gt 0 ]
