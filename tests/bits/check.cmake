# Runs the program in every way that it can, and compares each hash with expected.sha256.
#
#   cmake "-DBITS=[EMULATOR;...;]PROGRAM" -P check.cmake
cmake_minimum_required(VERSION 3.21)

function(run_bits output)
  execute_process(COMMAND ${BITS} ${ARGN} OUTPUT_VARIABLE text RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "`bits ${ARGN}` failed: ${status}")
  endif()
  set(${output} "${text}" PARENT_SCOPE)
endfunction()

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/expected.sha256 expected)
run_bits(listing)
string(REGEX MATCHALL "[a-z0-9]+" ways "${listing}")
if(NOT "single" IN_LIST ways)
  message(FATAL_ERROR "`bits` did not list its ways to run: ${listing}")
endif()

foreach(way IN LISTS ways)
  run_bits(results ${way})
  string(SHA256 found "${results}")
  if(NOT found STREQUAL expected)
    message(SEND_ERROR "${way}: the hash is ${found}, not ${expected}")
  endif()
endforeach()

list(JOIN ways " " ways)
message(STATUS "${ways}")
