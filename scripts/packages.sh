# shellcheck shell=bash disable=SC2034
# The packages that each script needs, by their names in Debian and Ubuntu.

tool_packages=(
  g++ cmake ninja-build libboost-dev libgmp-dev libmpfr-dev libcli11-dev nlohmann-json3-dev
  libfmt-dev libtbb-dev libhwy-dev
)
hosts_packages=(parallel openssh-client rsync)
fuzz_packages=(clang libclang-rt-dev llvm)

# The exact run needs the development files of clang's own LLVM, and scan those of libclang too.
exact_packages=(clang llvm-dev)
scan_packages=(libclang-dev)
if [[ ${CXX:-} =~ clang\+\+-([0-9]+) ]]; then
  exact_packages=("llvm-${BASH_REMATCH[1]}-dev")
  scan_packages=("libclang-${BASH_REMATCH[1]}-dev")
fi
newest_clang_packages=(clang-22 llvm-22-dev libclang-22-dev)

# Mesa's drivers include lavapipe, which needs no GPU.
shader_packages=(glslang-tools libvulkan-dev mesa-vulkan-drivers)

windows_packages=(g++-mingw-w64-x86-64-posix wine wine64)

# A release that lacks one of these does without it. In Ubuntu 22.04, clang brings its own runtime.
optional_packages=(libhwy-dev libclang-rt-dev clang-tidy-22)

# The libraries that can be subjects. Those from npm go in build/node, where a user's own project
# comes before them.
declare -A library_packages=(
  [glm]=libglm-dev [eigen]=libeigen3-dev [bullet]=libbullet-dev [box2d]=libbox2d-dev
  [imath]=libimath-dev [cglm]=libcglm-dev [geos]=libgeos-dev [boost_geometry]=libboost-dev
  [cgal]=libcgal-dev [clipper]=libpolyclipping-dev [libccd]=libccd-dev
)
declare -A library_modules=(
  [three]=three@0.188.0 [gl-matrix]=gl-matrix@3.4.4 [earcut]=earcut@3.3.0 [poly2tri]=poly2tri@1.5.0
)

# conda-forge's names for what scripts/run may need beyond environment.yml.
declare -A conda_packages=(
  [clang]=clangxx [llvm-dev]=llvmdev [libclang-dev]=clangdev [libclang-rt-dev]=compiler-rt
  [pkg-config]=pkg-config
  [parallel]=parallel [rsync]=rsync [nodejs]=nodejs [libglm-dev]=glm [libeigen3-dev]=eigen
  [libbullet-dev]=bullet-cpp [libbox2d-dev]=box2d [libimath-dev]=imath [libgeos-dev]=geos
  [libcgal-dev]=cgal-cpp [libccd-dev]=libccd-double
  [glslang-tools]=glslang [libvulkan-dev]="libvulkan-headers libvulkan-loader"
  [mesa-vulkan-drivers]=mesa-lavapipe
)

# Node.js often comes from elsewhere, and Debian's would then conflict with it.
node_packages=()
command -v node >/dev/null || node_packages+=(nodejs)
command -v npm >/dev/null || node_packages+=(npm)

# Ubuntu has Chromium and Firefox only as snaps, and GitHub's runners come with Chrome and Firefox.
browser_packages=(fonts-dejavu-core)
command -v chromium >/dev/null || command -v google-chrome >/dev/null || browser_packages+=(chromium)
firefox_packages=()
command -v firefox-esr >/dev/null || command -v firefox >/dev/null || firefox_packages+=(firefox-esr)

test_packages=(
  "${library_packages[@]}" pkg-config "${node_packages[@]}" "${browser_packages[@]}"
  "${tool_packages[@]}" "${fuzz_packages[@]}" "${windows_packages[@]}" libgtest-dev libgmock-dev
  librapidcheck-dev libbenchmark-dev python3 python3-numpy "${hosts_packages[@]}" openssh-server zsh
  fish gappa ccache git clang-tidy lld make llvm-dev libclang-dev "${exact_packages[@]}"
  "${scan_packages[@]}" "${shader_packages[@]}"
)
bits_packages=(
  g++ clang cmake ninja-build libboost-dev libhwy-dev g++-aarch64-linux-gnu qemu-user
  "${windows_packages[@]}"
)
lint_packages=("${test_packages[@]}" clang-format clang-tidy-22 shellcheck pyflakes3 mypy)
