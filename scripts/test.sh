#!/bin/sh
# Runs the project's own tests, after installing PoCL and the tools in test-packages.txt where they are missing.
# The arguments go to go test.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/.."
# shellcheck source=scripts/packages.sh
. scripts/packages.sh
need_go
wanted="$pocl_packages $(spirv_packages) $(sort -u scripts/test-packages.txt | tr '\n' ' ')"
# shellcheck disable=SC2086 # lists of words
if ! command -v dpkg-query >/dev/null; then
  echo "The tests need your system's equivalent of these Debian packages: $wanted" >&2
elif missing=$(not_installed $wanted) && [ -n "$missing" ]; then
  install_packages 'The tests run kernels on PoCL, and check the results with other tools.' $missing
fi
export RAPID_SEED="${RAPID_SEED:-1}" # the property tests draw the same inputs each time
# Go's cache of test results cannot see that a driver has changed.
exec go test -count=1 -timeout 15m "$@" ./...
