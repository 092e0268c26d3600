# shellcheck shell=bash
# Sourced by the other scripts: the packages that each needs, and how to install and build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

tool_packages=(
  g++ cmake ninja-build libboost-dev libboost-filesystem-dev libgmp-dev libmpfr-dev libcli11-dev
  nlohmann-json3-dev libfmt-dev libtbb-dev libtinygltf-dev
)
hosts_packages=(parallel openssh-client rsync)
fuzz_packages=(clang libclang-rt-dev llvm)
test_packages=(
  "${tool_packages[@]}" "${fuzz_packages[@]}" libgtest-dev libgmock-dev librapidcheck-dev
  libbenchmark-dev python3 "${hosts_packages[@]}" openssh-server
)
lint_packages=("${test_packages[@]}" clang-format clang-tidy git shellcheck pyflakes3 mypy)

# Node.js often comes from elsewhere, and Debian's would then conflict with it.
command -v node >/dev/null || test_packages+=(nodejs) lint_packages+=(nodejs)
command -v npm >/dev/null || lint_packages+=(npm)

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Install your system's equivalents of: $*" >&2
    return
  fi

  local missing=() package
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0

  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build PRESET [CMAKE BUILD OPTIONS...]
build() {
  (cd "$root" && cmake --preset "$1" >/dev/null && cmake --build --preset "$1" -j "$jobs" "${@:2}")
}
