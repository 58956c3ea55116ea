#!/bin/sh
# Compiles the reproducer in a folder, which must show its bug, and must be clean once the planted bug is turned off:
# that of the macro BUG, or of a loader layer.
set -u
strict='-std=c99 -D_DEFAULT_SOURCE -Wall -Werror'
cc $strict "$1/repro.c" -lOpenCL -o "$1/wrong" || exit
sed 's/-DBUG=1/-DBUG=0/' "$1/repro.c" >"$1/mended.c"
cc $strict "$1/mended.c" -lOpenCL -o "$1/mended" || exit
"$1/wrong"
echo "with the bug: $?"
OPENCL_LAYERS= "$1/mended" >/dev/null
echo "without: $?"
