# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: how to install packages and how to build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}$root/build/node/node_modules

# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

# Set by scripts/conda-run. Packages then go in that environment, and not into the system.
conda_environment=${conda_environment:-}

# The packages that could not be installed here. They are named if a build fails.
left_to_the_user=()

has() { command -v "$1" >/dev/null; }

# Shows the latest line of its input: in place on a terminal, and elsewhere twice a minute.
show_progress() {
  local line shown=$SECONDS
  while IFS= read -r line; do
    line="$1: ${line//[^[:print:]]/ }"
    if [[ -t 2 ]]; then
      printf '\r\e[K%s' "${line:0:78}" >&2
    elif ((SECONDS - shown >= 30)); then
      echo "${line:0:100}" >&2
      shown=$SECONDS
    fi
  done
  if [[ -t 2 ]]; then printf '\r\e[K' >&2; fi
}

# quietly LABEL COMMAND...: its output goes to a log, whose end is shown if the command fails.
quietly() {
  local log=$root/build/setup.log
  mkdir -p "$root/build" && : >"$log" || return
  "${@:2}" </dev/null 2>&1 | tee "$log" | show_progress "$1" && return
  grep -v '^\[[0-9]*/[0-9]*\] ' "$log" | tail -n 60 >&2
  echo "$1 failed. The whole log is in $log" >&2
  return 1
}

# conda WORDS...: by whichever of its programs is here.
conda() {
  local program
  if ! program=$(type -P micromamba || type -P mamba || type -P conda); then
    echo "This needs micromamba, mamba or conda, and none is on the PATH." >&2
    return 1
  fi
  MAMBA_ALWAYS_YES=true CONDA_ALWAYS_YES=true "$program" "$@"
}

# conda_tool NAME: puts a program that Debian lacks on the PATH.
conda_tool() {
  local folder=$root/build/tools/$1
  if ! has "$1" && [[ ! -x $folder/bin/$1 ]]; then
    quietly "Installing $1" conda create -p "$folder" --override-channels -c conda-forge "$1" || return
  fi
  PATH=$PATH:$folder/bin
}

install_from_conda() {
  local missing=() package name
  for package in "$@"; do
    for name in ${conda_packages[$package]:-}; do
      compgen -G "$conda_environment/conda-meta/$name-[0-9]*" >/dev/null || missing+=("$name")
    done
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]} in $conda_environment" >&2

  # Unless it is frozen, this may replace the compiler that the tool was built with.
  quietly Installing conda install --freeze-installed -p "$conda_environment" \
    --override-channels -c conda-forge "${missing[@]}"
}

# Whether apt has its lists of packages, and this optional one is not in them.
is_not_offered() {
  # shellcheck disable=SC2016
  [[ " ${optional_packages[*]} " == *" $1 "* && -n $(apt-get indextargets --format '$(FILENAME)') &&
    -z $(apt-cache show "$1" 2>/dev/null) ]]
}

# Prints those of these packages that apt has yet to install.
not_installed() {
  local package
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]] &&
      ! is_not_offered "$package"; then
      echo "$package"
    fi
  done | sort -u
}

install_packages() {
  local missing as_root=(env DEBIAN_FRONTEND=noninteractive)
  if [[ -n $conda_environment ]]; then
    install_from_conda "$@"
    return
  elif ! has apt-get || ! has dpkg-query; then
    left_to_the_user+=("$@")
    return
  fi

  mapfile -t missing < <(not_installed "$@")
  ((${#missing[@]})) || return 0
  if ((EUID != 0)) && ! has sudo; then
    left_to_the_user+=("${missing[@]}")
    return
  fi

  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    # The progress line would hide its prompt.
    sudo true || return
    as_root=(sudo "${as_root[@]}")
  fi
  quietly "Updating the list of packages" "${as_root[@]}" apt-get update || return
  mapfile -t missing < <(not_installed "${missing[@]}")
  quietly Installing "${as_root[@]}" apt-get install -y --no-install-recommends "${missing[@]}"
}

# install_modules NAME@VERSION...
install_modules() {
  local missing=() module
  for module in "$@"; do
    [[ -d $root/build/node/node_modules/${module%@*} ]] || missing+=("$module")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  quietly Installing npm install --no-audit --no-fund --prefix "$root/build/node" "${missing[@]}"
}

# CMake names the libraries that are missing, but it needs these to run.
has_build_programs() {
  local missing=() compiler=${CXX:-c++}
  has cmake || missing+=("CMake 3.21 or later")
  has ninja || has ninja-build || missing+=(Ninja)
  has "${compiler%% *}" || missing+=("a C++20 compiler ($compiler)")
  ((${#missing[@]})) || return 0

  echo "Plumbline needs these, which were not found:" >&2
  printf '  %s\n' "${missing[@]}" >&2
  return 1
}

say_what_to_install() {
  ((${#left_to_the_user[@]})) || return 0
  echo "Packages cannot be installed from here. In Debian's names, this command uses:" >&2
  echo "  ${left_to_the_user[*]}" >&2
  echo "scripts/conda-run takes the tool's own from conda-forge instead, and needs no root." >&2
}

# folder_of PRESET
folder_of() {
  case $1 in
    default | test) echo "$root/build" ;;
    *) echo "$root/build-$1" ;;
  esac
}

# configure PRESET
configure() {
  # On a first build ccache only costs time, so it is for the tests' presets.
  local options=(--log-level=NOTICE)
  if [[ $1 == test || $1 == sanitize ]] && has ccache; then
    options+=("-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER:-ccache}")
  fi
  if ! has_build_programs || ! quietly Configuring cmake -S "$root" --preset "$1" "${options[@]}"; then
    say_what_to_install
    return 1
  fi
}

# build PRESET [CMAKE BUILD OPTIONS...]
build() {
  local folder
  folder=$(folder_of "$1")
  configure "$1" || return
  [[ -e $folder/bin/plumbline ]] || echo "Building in $folder. The first time takes a few minutes." >&2

  # With this, ccache takes precompiled headers. They name their sources by full path, so it must not
  # serve them to a checkout in another folder, as CCACHE_BASEDIR would have it do.
  quietly Building env CCACHE_SLOPPINESS=pch_defines,time_macros \
    cmake --build "$folder" -j "$jobs" "${@:2}"
}
