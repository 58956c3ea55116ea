#!/bin/sh
# Ports a folder of C++ utests, and counts the listed files that port with no hand work and whose cases all pass.
# Then it drops those cases' launches, and counts those that still pass.
# Usage: scripts/bench/port.sh UTESTS LIST [UTEST_RUN]    LIST has a file's name on each line, without .cpp
set -eu
[ $# -ge 2 ] || { sed -n 's/^# Usage/usage/p' "$0" >&2; exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
binary=${3:-$work/utest_run}
[ $# -gt 2 ] || go build -C "$(dirname "$0")/../.." -o "$binary" ./cmd/utest_run

# A file that does not compile makes the status 2.
/usr/bin/time -q -o "$work/time" -f 'port: %e s, %U s of user time, %M KB at most' \
  "$binary" port "$1" --out "$work/suite" >"$work/log" 2>&1 || [ $? -eq 2 ]
cat "$work/time"
tail -n 1 "$work/log"
go vet -C "$work/suite" .
go build -C "$work/suite" -o "$work/ported"

# Each line of cases is a listed file and one of its cases.
while read -r name; do
  file=$(sed -n "s|.*/$name\\.cpp: ported (\\(.*\\), [0-9]* cases*)\$|\\1|p" "$work/log")
  [ -z "$file" ] || sed -n "s/.*utest\\.Register(\"\\([^\"]*\\)\".*/$name \\1/p" "$file"
done <"$2" >"$work/cases"

cut -d' ' -f2 "$work/cases" | xargs "$work/ported" --baseline none --timeout 5m --output "$work/run" >/dev/null || true
awk -F'[ ,]' -v listed="$(wc -l <"$2")" '
  NR == FNR { status[$1] = $2; next }
  { files[$1] }
  status[$2] != "Pass" { bad[$1]; print "  " $2 ": " status[$2] }
  END { for (f in files) n += !(f in bad); print n " of " listed " listed files port with no hand work, and pass" }
' "$work/run/results.csv" "$work/cases"

cut -d' ' -f2 "$work/cases" | xargs "$work/ported" selfcheck --fault launch --timeout 5m --output "$work/blind" >/dev/null || true
awk -F, '$2 == "Fail" { n++; print "  " $1 } END { print n + 0 " cases pass with their launches dropped" }' "$work/blind/results.csv"
