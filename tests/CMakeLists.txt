find_package(GTest REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# What only scripts/nightly builds. It also runs the tests with the label `nightly`.
add_custom_target(nightly_programs)

function(plumbline_only_nightly)
  set_target_properties(${ARGN} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(nightly_programs ${ARGN})
endfunction()

# For a program whose tests the sanitized build leaves out. clang-tidy still reads it.
function(plumbline_not_sanitized)
  set_target_properties(${ARGN} PROPERTIES EXCLUDE_FROM_ALL ${PLUMBLINE_SANITIZE})
endfunction()

# plumbline_sanitized_nightly(TESTS name... [PROGRAMS target...])
#
# scripts/test runs these only optimised, and scripts/nightly runs them under the sanitizers.
add_custom_target(sanitized_nightly_programs)
function(plumbline_sanitized_nightly)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "TESTS;PROGRAMS")
  set_tests_properties(${arg_TESTS} PROPERTIES LABELS "many_cases;sanitized_later")
  if(arg_PROGRAMS)
    plumbline_not_sanitized(${arg_PROGRAMS})
    add_dependencies(sanitized_nightly_programs ${arg_PROGRAMS})
  endif()
endfunction()

# One executable and one CTest test for each folder: starting a process a test would take longer
# than most of the tests do. The tests that match MANY_CASES or NIGHTLY get a CTest test of their
# own, with the label many_cases or nightly.
#
# OPTIMISED is for tests of the library's private headers, which are compiled as the library is.
function(plumbline_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg OPTIMISED "MANY_CASES;NIGHTLY" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} plumbline_options GTest::gtest_main)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name}_test PRIVATE PLUMBLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(NOT arg_OPTIMISED)
    plumbline_compile_together(${name}_test LEVEL -O0)
  endif()

  set(run ${name}_test --gtest_brief=1)
  add_test(NAME ${name} COMMAND ${run} --gtest_filter=*-${arg_MANY_CASES}:${arg_NIGHTLY})
  foreach(label many_cases nightly)
    string(TOUPPER ${label} keyword)
    if(arg_${keyword})
      add_test(NAME ${name}_${label} COMMAND ${run} --gtest_filter=${arg_${keyword}})
      set_tests_properties(${name}_${label} PROPERTIES LABELS ${label})
    endif()
  endforeach()
  if(arg_MANY_CASES)
    plumbline_sanitized_nightly(TESTS ${name}_many_cases)
  endif()
endfunction()

# plumbline_script_test(NAME SCRIPT [ARGUMENT...] [LABEL label])
#
# A test in Python. These share one cache of compiled subjects, which a second run finds filled.
function(plumbline_script_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" LABEL "")
  add_test(NAME ${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${arg_UNPARSED_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES
    LABELS "${arg_LABEL}" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
  set_property(TEST ${name} PROPERTY ENVIRONMENT
    PLUMBLINE_BIN=$<TARGET_FILE_DIR:plumbline>
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli
    XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
endfunction()

add_library(plumbline_suite INTERFACE)
target_link_libraries(plumbline_suite INTERFACE
  plumbline_engine plumbline_properties plumbline_report plumbline_subjects)

add_subdirectory(bits)
add_subdirectory(cli)
add_subdirectory(docs)
add_subdirectory(engine)
add_subdirectory(equiv)
add_subdirectory(explain)
add_subdirectory(exact_run)
add_subdirectory(faults)
add_subdirectory(format)
add_subdirectory(fuzz)
add_subdirectory(generators)
add_subdirectory(pairs)
add_subdirectory(proofs)
add_subdirectory(properties)

add_subdirectory(libraries)
add_subdirectory(math)
add_subdirectory(oracle)
add_subdirectory(sdk)
add_subdirectory(platforms)
add_subdirectory(subjects)
add_subdirectory(bench)
add_subdirectory(report)
add_subdirectory(rig)
add_subdirectory(exact_build)
add_subdirectory(scan)
add_subdirectory(shader)
add_subdirectory(prove)
