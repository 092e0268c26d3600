# Finds what the build needs, and names all that is missing in one message.

set(plumbline_missing "")

# plumbline_require(FOUND "what it is" DEBIAN_PACKAGE)
macro(plumbline_require found what package)
  if(NOT ${found})
    string(APPEND plumbline_missing "  ${what} (${package} on Debian and Ubuntu)\n")
  endif()
endmacro()

# Only Boost's headers are used, and not every system packages Boost's CMake files with them. CMake's
# own module finds them anyway, and follows $BOOST_ROOT.
if(POLICY CMP0167 AND EXISTS ${CMAKE_ROOT}/Modules/FindBoost.cmake)
  cmake_policy(SET CMP0167 OLD)
endif()
find_package(Boost 1.74 QUIET)
plumbline_require(Boost_FOUND "the headers of Boost 1.74 or later" libboost-dev)

if(PLUMBLINE_SUITE)
  if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    message(FATAL_ERROR "The plumbline tool runs on Linux, or on Windows under WSL. "
      "For the library and the SDK alone, configure with -DPLUMBLINE_SUITE=OFF.")
  endif()
  find_package(Threads REQUIRED)

  foreach(name GMP MPFR)
    string(TOLOWER ${name} file)
    find_path(${name}_INCLUDE_DIR ${file}.h)
    find_library(${name}_LIBRARY ${file})
    if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
      set(plumbline_has_${file} ON)
    endif()
    plumbline_require(plumbline_has_${file} "${name}, with its header" lib${file}-dev)
  endforeach()

  # Some of these accept no version of another major number, so none is asked for.
  foreach(entry CLI11:2.1:libcli11-dev fmt:8:libfmt-dev nlohmann_json:3.10:nlohmann-json3-dev
                TBB:2021:libtbb-dev)
    string(REPLACE : ";" entry ${entry})
    list(POP_FRONT entry name least package)
    find_package(${name} CONFIG QUIET)
    if(${name}_VERSION AND ${name}_VERSION VERSION_LESS least)
      set(${name}_FOUND OFF)
    endif()
    plumbline_require(${name}_FOUND "${name} ${least} or later" ${package})
  endforeach()
endif()

if(plumbline_missing)
  message(FATAL_ERROR "Plumbline needs these, which were not found:\n${plumbline_missing}")
endif()
