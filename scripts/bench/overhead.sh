#!/bin/sh
# Times `utest_run compiler_rotate` beside a C program that makes the same OpenCL calls, and `utest_run -l`.
# Usage: scripts/bench/overhead.sh UTEST_RUN. It needs hyperfine, a C compiler and the OpenCL headers.
set -eu
binary=${1:?the path of utest_run}
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cc -O2 -o "$work/bare" "$here/bare_rotate.c" -lOpenCL
hyperfine --shell=none --warmup 3 --runs 40 \
  -n 'bare program' "'$work/bare' '$here/../../kernels/compiler_rotate.cl'" \
  -n 'utest_run compiler_rotate' "'$binary' compiler_rotate" \
  -n 'utest_run -l' "'$binary' -l"
