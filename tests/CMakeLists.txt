find_package(GTest REQUIRED)

# One executable and one CTest test for each folder: starting a process a test would take longer
# than most of the tests do. The tests that match MANY_CASES get a CTest test with that label.
function(plumbline_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MANY_CASES" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} plumbline_options GTest::gtest_main)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name}_test PRIVATE PLUMBLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1 --gtest_filter=*-${arg_MANY_CASES})
  if(arg_MANY_CASES)
    add_test(NAME ${name}_many COMMAND ${name}_test --gtest_brief=1 --gtest_filter=${arg_MANY_CASES})
    set_tests_properties(${name}_many PROPERTIES LABELS many_cases)
  endif()
endfunction()

add_library(plumbline_suite INTERFACE)
target_link_libraries(plumbline_suite INTERFACE
  plumbline_engine plumbline_properties plumbline_report plumbline_subjects)

add_subdirectory(bits)
add_subdirectory(cli)
add_subdirectory(docs)
add_subdirectory(engine)
add_subdirectory(equiv)
add_subdirectory(faults)
add_subdirectory(format)
add_subdirectory(fuzz)
add_subdirectory(proofs)
add_subdirectory(properties)

add_subdirectory(libraries)
add_subdirectory(math)
add_subdirectory(oracle)
add_subdirectory(sdk)
add_subdirectory(subjects)
add_subdirectory(bench)
add_subdirectory(rig)
