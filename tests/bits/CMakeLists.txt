# scripts/bits builds this folder alone, with other compilers and flags.
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(bits LANGUAGES CXX)
  add_subdirectory(../.. plumbline)
endif()
find_package(Threads REQUIRED)

# The flags are for compiling only: linking with -ffast-math would flush subnormals.
function(bits_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE plumbline::math Threads::Threads)
  target_include_directories(${name} PRIVATE ${plumbline_SOURCE_DIR} ${plumbline_SOURCE_DIR}/src)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow ${ARGN})
endfunction()

# It does no arithmetic of its own, so -O0 hides nothing and compiles much faster.
set(BITS_CALLER_FLAGS -O0 CACHE STRING "How the program that prints the results is compiled")
bits_program(bits bits.cpp ${BITS_CALLER_FLAGS})

bits_program(states states.cpp -O2 -ffast-math)
bits_program(states_linked_fast states.cpp -O2 -ffast-math)
target_link_options(states_linked_fast PRIVATE -ffast-math)

if(PLUMBLINE_TESTS)
  plumbline_test(bits_reach SOURCES reach_test.cpp LIBRARIES plumbline::math Boost::headers)
  target_compile_options(bits_reach_test PRIVATE -O0)

  add_test(NAME float_state COMMAND states)
  add_test(NAME float_state_linked_fast COMMAND states_linked_fast flushed)
  add_test(NAME bits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh $<TARGET_FILE:bits>)

  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME bits_oracle COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/oracle_test.py)
  set_tests_properties(bits_oracle PROPERTIES
    LABELS many_cases ENVIRONMENT "PLUMBLINE_BIN=$<TARGET_FILE_DIR:plumbline>;CXX=${CMAKE_CXX_COMPILER}")
endif()
