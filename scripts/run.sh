#!/bin/sh
# Builds utest_run and runs it with these arguments. Where there is no OpenCL device, it installs PoCL first.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
# shellcheck source=scripts/packages.sh
. "$root/scripts/packages.sh"
need_go
binary=$root/build/utest_run
CGO_ENABLED=0 go build -C "$root" -o "$binary" ./cmd/utest_run || exit 2

needs_device() {
  case ${1:-} in check | compare | completion | help | merge | new | port) return 1 ;; esac
  for argument; do
    case $argument in --driver* | -l | -la | -li | --list | -h | --help | --version) return 1 ;; esac
  done
}

# shellcheck disable=SC2086 # lists of words
if needs_device "$@" && [ -n "$(not_installed $pocl_packages)" ] && ! "$binary" devices >/dev/null 2>&1; then
  install_packages 'There is no OpenCL device. PoCL is a driver that runs on the CPU.' $pocl_packages
fi
exec "$binary" "$@"
