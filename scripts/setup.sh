# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: the packages that each needs, and how to install and build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

tool_packages=(
  g++ cmake ninja-build libboost-dev libboost-filesystem-dev libgmp-dev libmpfr-dev libcli11-dev
  nlohmann-json3-dev libfmt-dev libtbb-dev libtinygltf-dev libhwy-dev libkainjow-mustache-dev
)
hosts_packages=(parallel openssh-client rsync)
fuzz_packages=(clang libclang-rt-dev llvm)

# The libraries that can be subjects. Those from npm go in build/node, where a user's own project
# comes before them.
declare -A library_packages=(
  [glm]=libglm-dev [eigen]=libeigen3-dev [bullet]=libbullet-dev [box2d]=libbox2d-dev
  [imath]=libimath-dev [cglm]=libcglm-dev [geos]=libgeos-dev [boost_geometry]=libboost-dev
  [cgal]=libcgal-dev
)
declare -A library_modules=([three]=three@0.188.0 [gl-matrix]=gl-matrix@3.4.4)
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}$root/build/node/node_modules

# Node.js often comes from elsewhere, and Debian's would then conflict with it.
node_packages=()
command -v node >/dev/null || node_packages+=(nodejs)
command -v npm >/dev/null || node_packages+=(npm)

# Ubuntu has Chromium only as a snap, and GitHub's runners come with Chrome.
browser_packages=(fonts-dejavu-core)
command -v chromium >/dev/null || command -v google-chrome >/dev/null || browser_packages+=(chromium)

test_packages=(
  "${library_packages[@]}" pkg-config "${node_packages[@]}" "${browser_packages[@]}"
  "${tool_packages[@]}" "${fuzz_packages[@]}" libgtest-dev libgmock-dev librapidcheck-dev
  libbenchmark-dev python3 "${hosts_packages[@]}" openssh-server zsh fish gappa
)
bits_packages=(g++ clang cmake ninja-build libboost-dev libhwy-dev g++-aarch64-linux-gnu qemu-user)
lint_packages=("${test_packages[@]}" clang-format clang-tidy git shellcheck pyflakes3 mypy)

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

# install_modules NAME@VERSION...
install_modules() {
  local missing=() module
  for module in "$@"; do
    [[ -d $root/build/node/node_modules/${module%@*} ]] || missing+=("$module")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  npm install --silent --no-audit --no-fund --prefix "$root/build/node" "${missing[@]}"
}

# build PRESET [CMAKE BUILD OPTIONS...]
build() {
  (cd "$root" && cmake --preset "$1" >/dev/null && cmake --build --preset "$1" -j "$jobs" "${@:2}")
}
