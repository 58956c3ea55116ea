#!/bin/sh
# Checks that the reproducer of each known bug of a driver compiles, shows the bug there, and is clean on another driver.
# Usage: scripts/check-repros.sh BASELINE_DIR OTHER...
# The driver of BASELINE_DIR, such as baselines/pocl-3.1, must be the default one. Each OTHER is a command that runs a
# program on another driver, such as 'env OCL_ICD_VENDORS=/opt/intel/vendors'; they are tried until one is clean.
# UTEST_RUN names a built binary, OUT a folder to keep the reproducers in, and ONLY a pattern that entries must match.
set -eu
[ $# -ge 2 ] || { sed -n '2,6s/^# //p' "$0" >&2; exit 2; }
baseline=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
binary=${UTEST_RUN:-$work/utest_run}
[ -n "${UTEST_RUN:-}" ] || go build -C "$(dirname "$0")/.." -o "$binary" ./cmd/utest_run

# passes reports whether an entry passes on another driver.
passes() {
  rm -f "$work/run.json"
  # shellcheck disable=SC2086 # the command has several words
  $1 "$binary" --baseline none --json "$work/run.json" -- "$2" >"$work/log" 2>&1 && grep -q '"status":"pass"' "$work/run.json"
}

# check prints what came of one entry's reproducer.
check() {
  entry=$1
  shift
  dir=${OUT:-$work}/$(printf %s "$entry" | tr -c 'A-Za-z0-9_-' _)_$(printf %s "$entry" | cksum | cut -d' ' -f1)
  status=0
  "$binary" repro --out "$dir" -- "$entry" >"$work/log" 2>&1 || status=$?
  case $status in
  0) ;;
  1) echo "none    $entry: $(sed -n 's/.*no reproducer: //p' "$work/log")"; return ;;
  *) echo "BAD     $entry: $(tail -n 1 "$work/log")"; return ;;
  esac
  cc "$dir/repro.c" -lOpenCL -o "$dir/repro" >"$work/log" 2>&1 || { echo "BAD     $entry: it does not compile"; return; }
  timeout 300 "$dir/repro" >"$work/log" 2>&1 || status=$?
  [ $status -eq 1 ] || { echo "BAD     $entry: its exit status is $status, not 1"; return; }
  verdict="alone   $entry: no other driver passes the case"
  for other in "$@"; do
    status=0
    # shellcheck disable=SC2086 # the command has several words
    timeout 300 $other "$dir/repro" >"$work/log" 2>&1 || status=$?
    device=$(sed -n 's/^device: //p' "$work/log")
    [ $status -ne 0 ] || { echo "good    $entry: clean on $device"; return; }
    passes "$other" "$entry" || continue
    verdict="BAD     $entry: its exit status is $status on $device, which passes the case"
    # One that cannot tell may be clean on the next driver. One that blames a right driver is bad whatever that says.
    [ $status -eq 2 ] || break
  done
  echo "$verdict"
}

# entries leaves out the blocks that fail only under an option, and what a hunt has found, which is no case.
entries() {
  awk '/^#/ && !in_comment || FNR == 1 { optional = 0 }
    { in_comment = /^#/ }
    /^# option:/ { optional = 1 }
    !in_comment && !optional && !/^fuzz\// && sub(/,(Fail|Crash|Timeout).*/, "")' "$baseline"/*.csv
}

entries | grep -E -e "${ONLY:-.}" |
  while IFS= read -r entry; do check "$entry" "$@" </dev/null; done | tee "$work/report"
count() { grep -c "^$1" "$work/report" || true; }
echo "$(count good) good, $(count alone) that no other driver passes, $(count BAD) bad, $(count none) without a reproducer"
[ "$(count BAD)" -eq 0 ] && [ "$(count good)" -gt 0 ]
