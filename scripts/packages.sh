# shellcheck shell=sh
# Sourced by the scripts that install Debian packages.

# shellcheck disable=SC2034 # the scripts that source this one use it
pocl_packages='pocl-opencl-icd ocl-icd-libopencl1'

# spirv_packages prints the offline tools of --via spirv, from a release of LLVM for which this system has both.
spirv_packages() {
  case $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null) in
  bookworm | jammy) llvm=15 ;;
  noble) llvm=18 ;;
  *) llvm=19 ;;
  esac
  echo "clang-$llvm llvm-spirv-$llvm spirv-tools"
}

need_go() {
  command -v go >/dev/null && return
  if [ -x /usr/local/go/bin/go ]; then
    PATH=$PATH:/usr/local/go/bin
    return
  fi
  echo 'oclutest is built with Go, which is not on the PATH. Get it from https://go.dev/dl/' >&2
  exit 2
}

# not_installed PACKAGE... prints those that dpkg does not have.
not_installed() {
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || printf '%s ' "$package"
  done
}

# install_packages REASON PACKAGE... says what it will do and does it, or prints the command and exits with 3.
install_packages() {
  reason=$1
  shift
  if ! command -v apt-get >/dev/null; then
    echo "$reason Install your system's equivalent of these Debian packages: $*" >&2
    exit 3
  fi
  as_root=
  if [ "$(id -u)" != 0 ]; then
    as_root='sudo -n'
    if ! sudo -n true 2>/dev/null; then
      printf '%s Run this, then try again:\n  sudo apt-get update && sudo apt-get install -y %s\n' "$reason" "$*" >&2
      exit 3
    fi
  fi
  echo "$reason Installing with apt-get: $*" >&2
  $as_root apt-get update -qq >&2 || true # one broken source need not hold the packages
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null || exit 3
}
