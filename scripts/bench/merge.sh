#!/bin/sh
# Times `utest_run merge` on 100,000 synthetic results in four shards, one in ten a failure, with every report on.
# Usage: scripts/bench/merge.sh [UTEST_RUN]
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
binary=${1:-$work/utest_run}
[ $# -gt 0 ] || go build -C "$(dirname "$0")/../.." -o "$binary" ./cmd/utest_run

for shard in 1 2 3 4; do
  awk -v shard="$shard" 'BEGIN {
    printf "{\"type\":\"run\",\"format\":1,\"seed\":1,\"device\":{\"name\":\"synthetic\",\"platform\":\"none\",\"driver\":\"1\"},"
    printf "\"cases\":25000,\"shard\":{\"index\":%d,\"count\":4}}\n", shard
    for (i = 0; i < 25000; i++) {
      name = sprintf("builtin/function%d/type%d", i * 7919 % 25000, shard)
      printf "{\"type\":\"result\",\"name\":\"%s\",\"seconds\":0.0123,", name
      if (i % 10) { print "\"status\":\"pass\"}"; continue }
      printf "\"status\":\"fail\",\"message\":\"37 of 65536 results are out of bounds; the worst:\\n  x 0x1.4p+4\\n"
      printf "  got 0x1.ceb09ap+28\\n  want 0x1.ceb088p+28\",\"repeat\":\"utest_run %s --seed 1\"}\n", name
    }
    print "{\"type\":\"summary\",\"pass\":22500,\"fail\":2500}"
  }' >"$work/shard$shard.json"
done

# The failures make the status 1.
/usr/bin/time -q -f 'merge: %e s, %U s of user time, %M KB at most' "$binary" merge "$work"/shard?.json \
  --json "$work/all.json" --junit "$work/all.xml" --html "$work/all.html" --output "$work/csv" >/dev/null || [ $? -eq 1 ]
[ "$(wc -l <"$work/csv/results.csv")" -eq 100000 ]
