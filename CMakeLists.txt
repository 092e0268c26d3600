cmake_minimum_required(VERSION 3.21)
project(plumbline VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Verification and fuzzing for geometry code, with an exact math library")

option(PLUMBLINE_SUITE "Build the plumbline tool, not only the math library" ${PROJECT_IS_TOP_LEVEL})
option(PLUMBLINE_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(PLUMBLINE_TESTS "Build the tests" OFF)
option(PLUMBLINE_SANITIZE "Build under AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PLUMBLINE_FUZZ "Build the libFuzzer target (needs clang)" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Link-time optimisation would let a parent project's flags reach the kernels, and clang could not
# link the fuzz runtime.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)

include(src/install/layout.cmake)

# What every compiled target of this project shares, and no user inherits.
add_library(plumbline_options INTERFACE)
target_compile_features(plumbline_options INTERFACE cxx_std_20)
target_include_directories(plumbline_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
# The error bounds count every rounding, so none may be fused or reordered.
if(MSVC)
  target_compile_options(plumbline_options INTERFACE /W4 /bigobj
    $<$<CXX_COMPILER_ID:MSVC>:/fp:precise>
    # Unlike Visual Studio 2022, clang-cl fuses under /fp:precise.
    "$<$<CXX_COMPILER_ID:Clang>:/clang:-fno-fast-math;/clang:-ffp-contract=off>")
else()
  target_compile_options(plumbline_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -fno-fast-math -ffp-contract=off -fno-math-errno
    # g++ 12 drops the rounding of (double)(float)x when it vectorises two of them.
    $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
endif()

if(PLUMBLINE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

include(src/cmake/dependencies.cmake)
add_subdirectory(src/math)
add_subdirectory(src/ops)
add_subdirectory(src/sdk)

if(PLUMBLINE_SUITE)
  include(src/cmake/compiling.cmake)
  add_subdirectory(src/oracle)
  add_subdirectory(src/check)
  add_subdirectory(src/os)
  add_subdirectory(properties)
  add_subdirectory(src/format)
  add_subdirectory(src/subjects)
  add_subdirectory(src/exact_build)
  add_subdirectory(src/exact_run)
  add_subdirectory(src/explain)
  add_subdirectory(src/prove)
  add_subdirectory(src/engine)
  add_subdirectory(src/generators)
  add_subdirectory(src/report)
  add_subdirectory(src/equiv)
  add_subdirectory(src/rig)
  add_subdirectory(src/scan)
  add_subdirectory(src/shader)
  add_subdirectory(src/cli)
  add_subdirectory(fuzz)

  # The sanitized tests spend most of their time in these, and optimising them costs little.
  if(PLUMBLINE_SANITIZE)
    foreach(name oracle check format)
      target_compile_options(plumbline_${name} PRIVATE -O1)
    endforeach()
  endif()
endif()

if(PLUMBLINE_INSTALL)
  add_subdirectory(src/install)
endif()

if(PLUMBLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
