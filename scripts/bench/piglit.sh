#!/bin/bash
# Times piglit's program tests on PoCL, under piglit's cl-program-tester and under utest_run, with two jobs each:
# first with the driver's cache empty, then with it warm. Needs Debian's piglit package, and jq for -v.
#
# Usage: scripts/bench/piglit.sh [-n N] [-w CACHE] [-v] [UTEST_RUN]
#   -n N      the cold run takes every Nth file; 0 leaves it out
#   -w CACHE  the warm run takes every file, with this POCL_CACHE_DIR, which both must have filled before.
#             Without it, the warm run repeats the cold one on the caches that it left
#   -v        afterwards, list the tests of the warm run on which --compare piglit and piglit disagree
set -euo pipefail
every=1 cache='' verdicts=''
while getopts n:w:v option; do
  case $option in
  n) every=$OPTARG ;;
  w) cache=$(realpath -e "$OPTARG") ;;
  v) verdicts=yes ;;
  *) exit 2 ;;
  esac
done
shift $((OPTIND - 1))
[ "$every" -gt 0 ] || [ -n "$cache" ] || { echo "-n 0 needs -w" >&2 && exit 2; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
binary=$(realpath "${1:-$work/utest_run}")
[ $# -gt 0 ] || go build -C "$(dirname "$0")/../.." -o "$binary" ./cmd/utest_run
export OCL_ICD_VENDORS=${OCL_ICD_VENDORS:-/etc/OpenCL/vendors/pocl.icd}

cd "${PIGLIT_DIR:-/usr/lib/$(uname -m)-linux-gnu/piglit}"
folders=(tests/cl/program generated_tests/cl)
find "${folders[@]}" -name '*.cl' -o -name '*.program_test' | LC_ALL=C sort >"$work/all"
sed -E 's|/[^/]*$||' "$work/all" | sort -u | (cd "$work" && xargs mkdir -p)

# Each takes a list of files. Both exit 1 on the corpus, since some tests fail.
peer() {
  # shellcheck disable=SC2016 # for the inner shell
  xargs -a "$1" -P 2 -n 1 sh -c 'exec bin/cl-program-tester "$1" >"$0/$1" 2>&1' "$work" || [ $? -eq 123 ]
}
ours() {
  local files parent key value
  mapfile -t files <"$1"
  [ "$1" != "$work/all" ] || files=("${folders[@]}")
  "$binary" -j 2 --json "$work/ours.json" "${@:2}" "${files[@]}" >"$work/ours.log" 2>&1 &
  parent=$!
  # time(1) would report the largest worker.
  while kill -0 $parent; do
    while read -r key value _; do
      [ "$key" != VmHWM: ] || echo $((value / 1024)) >"$work/peak"
    done <"/proc/$parent/status" || true
    sleep 0.1
  done 2>/dev/null
  wait $parent || [ $? -eq 1 ] || { cat "$work/ours.log" >&3 && false; }
}

# race TITLE LIST PEER_CACHE OUR_CACHE
race() {
  local TIMEFORMAT='%R %U %S'
  { time POCL_CACHE_DIR=$3 peer "$2"; } 2>"$work/times"
  { time POCL_CACHE_DIR=$4 ours "$2"; } 3>&2 2>>"$work/times"
  awk -v title="$1" -v files="$(wc -l <"$2")" -v cases="$(grep -c '"type":"result"' "$work/ours.json")" \
    -v peak="$(cat "$work/peak")" '
    { wall[NR] = $1; cpu[NR] = $2 + $3 }
    END {
      printf "%s, %d files, %d cases\n", title, files, cases
      printf "  piglit     %6.1f s, %6.1f s of CPU\n", wall[1], cpu[1]
      printf "  utest_run  %6.1f s, %6.1f s of CPU, %d MB in the parent at most\n", wall[2], cpu[2], peak
      printf "  ratio      %6.2f    %6.2f\n", wall[1] / wall[2], cpu[1] / cpu[2]
    }' "$work/times"
}

list=$work/some
if [ "$every" -gt 0 ]; then
  awk -v n="$every" '(NR - 1) % n == 0' "$work/all" >"$list"
  race cold "$list" "$work/peer-cache" "$work/our-cache"
fi
[ -z "$cache" ] || list=$work/all
race warm "$list" "${cache:-$work/peer-cache}" "${cache:-$work/our-cache}"
[ -n "$verdicts" ] || exit 0

# Both sides become lines of FILE INDEX VERDICT. A file that piglit skips or fails whole has no line for its tests.
POCL_CACHE_DIR=${cache:-$work/our-cache} ours "$list" --compare piglit 3>&2
jq -r 'select(.type == "result") | "\(.file) \(.index // 0) \(.status)"' "$work/ours.json" | awk -v work="$work" '
  !($1 in whole) {
    whole[$1] = "crash"
    for (n = 0; (getline line <(work "/" $1)) > 0;) {
      count = split(line, word, "\"")
      if (line ~ /PIGLIT: {"subtest"/) test[$1, n++] = word[count - 1]
      if (line ~ /PIGLIT: {"result"/) whole[$1] = word[count - 1]
    }
    close(work "/" $1)
  }
  { theirs = (($1, $2) in test) ? test[$1, $2] : whole[$1] }
  theirs != $3 { printf "%s, test %d: piglit says %s, utest_run %s\n", $1, $2, theirs, $3; differ++ }
  END { printf "%d of %d verdicts differ\n", differ, NR; exit differ > 0 }'
