# `cpack` in the build folder makes a Debian package, for the release that it runs on. It needs
# dpkg-dev and file.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Plumbline project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"The plumbline tool judges geometry code against an arbitrary-precision oracle,
on inputs built to be degenerate. The package also has the C++ math library,
and the SDK for binding code in C++, Python and JavaScript.")

# dpkg-shlibdeps adds the shared libraries. Auditing a C++ file takes a compiler.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ | c++-compiler")

# Fuzzing and the exact run need these, and library subjects need pkg-config.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "clang, libclang-rt-dev, llvm, llvm-dev, libclang-dev, libgmp-dev, libmpfr-dev, libboost-dev, libhwy-dev, pkg-config")

# For subjects in other languages, for shaders, and for --hosts.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "python3, nodejs, glslang-tools, libvulkan-dev, mesa-vulkan-drivers, parallel, openssh-client, rsync")

include(CPack)
