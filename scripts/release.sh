#!/bin/sh
# Makes the release in build/release: an archive for each system, a .deb for each of Linux's, and their checksums.
# It needs Go and CMake.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/.."
# shellcheck source=scripts/packages.sh
. scripts/packages.sh
need_go
out=$PWD/build/release
rm -rf "$out"
while read -r system architecture; do
  work=build/release-$system-$architecture
  cmake -B "$work" -DOCLUTEST_SYSTEM="$system" -DOCLUTEST_ARCH="$architecture" >/dev/null
  cmake --build "$work"
  cpack --config "$work/CPackConfig.cmake" -B "$out" >/dev/null
done <scripts/targets.txt
cd "$out"
rm -r _CPack_Packages
sha256sum -- * >../SHA256SUMS
mv ../SHA256SUMS .
cat SHA256SUMS
