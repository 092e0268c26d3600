# Checks that the rounded operations give the same bits everywhere. This folder also builds alone,
# with the library, on Linux, Windows and macOS:
#
#   cmake -S tests/bits -B build-bits -DCMAKE_BUILD_TYPE=Release
#   cmake --build build-bits --config Release
#   ctest --test-dir build-bits -C Release
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(bits LANGUAGES CXX)
  enable_testing()
  add_subdirectory(../.. plumbline)
endif()
find_package(Threads REQUIRED)

if(MSVC)
  set(caller_options /W4 /bigobj)
  set(unoptimised /Od)
  set(fast_math /fp:fast)
else()
  set(caller_options -Wall -Wextra -Wpedantic -Wshadow)
  set(unoptimised -O0)
  set(fast_math -O2 -ffast-math)
endif()

# The programs then run whatever DLLs the PATH has.
if(MINGW)
  add_link_options(-static)
endif()

# The flags are for compiling only: linking with -ffast-math would flush subnormals.
function(bits_caller name)
  add_library(${name}_caller OBJECT ${name}.cpp)
  target_link_libraries(${name}_caller PRIVATE plumbline_types)
  target_include_directories(${name}_caller PRIVATE ${plumbline_SOURCE_DIR} ${plumbline_SOURCE_DIR}/src)
  target_compile_features(${name}_caller PRIVATE cxx_std_20)
  target_compile_options(${name}_caller PRIVATE ${caller_options} ${ARGN})
endfunction()

function(bits_program name caller library)
  add_executable(${name} $<TARGET_OBJECTS:${caller}_caller>)
  target_link_libraries(${name} PRIVATE ${library} Threads::Threads)
endfunction()

function(hash_test program)
  set(command ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${program}>)
  add_test(NAME ${program}
    COMMAND ${CMAKE_COMMAND} "-DBITS=${command}" -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
endfunction()

# It does no arithmetic of its own, so optimising would show nothing, and take much longer.
set(BITS_CALLER_FLAGS ${unoptimised} CACHE STRING "How the program that prints the results is compiled")
bits_caller(bits ${BITS_CALLER_FLAGS})
bits_program(bits bits plumbline::math)
hash_test(bits)

bits_caller(user_headers)

bits_caller(states ${fast_math})
bits_program(states states plumbline::math)
add_test(NAME float_state COMMAND states)

# On macOS, and with Windows compilers other than g++, no such flag flushes subnormals.
if(CMAKE_SYSTEM_NAME STREQUAL Linux OR (MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU))
  bits_program(states_linked_fast states plumbline::math)
  target_link_options(states_linked_fast PRIVATE -ffast-math)
  add_test(NAME float_state_linked_fast COMMAND states_linked_fast flushed)
endif()

# It needs POSIX threads, and frames that AddressSanitizer has not padded.
if(NOT WIN32)
  bits_caller(stack)
  bits_program(stack stack plumbline::math)
  if(NOT PLUMBLINE_SANITIZE)
    add_test(NAME stack COMMAND stack)
  endif()
endif()

if(NOT PLUMBLINE_TESTS)
  return()
endif()

plumbline_sanitized_nightly(TESTS bits PROGRAMS bits bits_caller)

plumbline_test(bits_reach SOURCES reach_test.cpp LIBRARIES plumbline::math Boost::headers)
set_tests_properties(bits_reach PROPERTIES LABELS many_cases)
plumbline_not_sanitized(bits_reach_test)

add_test(NAME bits_oracle COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/oracle_test.py)
set_tests_properties(bits_oracle PROPERTIES
  LABELS many_cases ENVIRONMENT "PLUMBLINE_BIN=$<TARGET_FILE_DIR:plumbline>;CXX=${CMAKE_CXX_COMPILER}")

# The library as MSVC gets it: standard C++, and Boost without 128-bit integers. Once is enough.
if(NOT PLUMBLINE_SANITIZE)
  get_target_property(sources plumbline_math SOURCES)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/math/)
  add_library(portable_math STATIC ${sources})
  target_link_libraries(portable_math PRIVATE plumbline_types plumbline_options Boost::headers)
  target_compile_options(portable_math PRIVATE -O0 -DPLUMBLINE_PORTABLE -U__SIZEOF_INT128__)
  target_precompile_headers(portable_math PRIVATE ${PROJECT_SOURCE_DIR}/src/math/exact/stages.hpp)
  bits_program(bits_portable bits portable_math)
  hash_test(bits_portable)

  add_test(NAME portable_text COMMAND Python3::Interpreter -B
    ${CMAKE_CURRENT_SOURCE_DIR}/portable_test.py ${CMAKE_CXX_COMPILER}
    -I$<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>)
endif()
