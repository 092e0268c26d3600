# Finds what the build needs, and names all that is missing in one message.

set(plumbline_missing "")

# plumbline_require(FOUND "what it is" DEBIAN_PACKAGE)
macro(plumbline_require found what package)
  if(NOT ${found})
    string(APPEND plumbline_missing "  ${what} (${package} on Debian and Ubuntu)\n")
  endif()
endmacro()

# Only Boost's headers are used. Not every system packages its CMake files with them, and CMake is
# giving up its own module for Boost.
if(NOT TARGET Boost::headers AND NOT Boost_INCLUDE_DIR AND NOT Boost_NO_BOOST_CMAKE)
  find_package(Boost 1.74 CONFIG QUIET)
endif()
if(NOT TARGET Boost::headers)
  find_path(Boost_INCLUDE_DIR boost/version.hpp
    HINTS ${Boost_ROOT} ${BOOST_ROOT} ${BOOST_INCLUDEDIR} ENV BOOST_ROOT PATH_SUFFIXES include)
  if(Boost_INCLUDE_DIR)
    file(STRINGS ${Boost_INCLUDE_DIR}/boost/version.hpp boost_version REGEX "define BOOST_VERSION ")
    string(REGEX MATCH "[0-9]+" boost_version "${boost_version}")
    if(boost_version GREATER_EQUAL 107400)
      add_library(Boost::headers INTERFACE IMPORTED)
      target_include_directories(Boost::headers INTERFACE ${Boost_INCLUDE_DIR})
    endif()
  endif()
endif()
if(TARGET Boost::headers)
  set(plumbline_has_boost ON)
endif()
plumbline_require(plumbline_has_boost "the headers of Boost 1.74 or later" libboost-dev)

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
