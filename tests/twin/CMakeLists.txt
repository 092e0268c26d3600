# Compiling is what these cost, so the subjects are few, and those of libraries wait for the night.
plumbline_test(twin
  SOURCES oracle_test.cpp rounding_test.cpp
  LIBRARIES plumbline_explain plumbline_suite
  NIGHTLY "*.Glm*:*.Textbook*")
plumbline_not_sanitized(twin_test)
set_tests_properties(twin PROPERTIES LABELS many_cases)

plumbline_script_test(twin_follows follows_test.py Quick LABEL many_cases)
plumbline_script_test(twin_follows_long follows_test.py Long LABEL nightly)
plumbline_script_test(twin_cmake cmake_test.py Quick LABEL many_cases)
plumbline_script_test(twin_cmake_long cmake_test.py Long LABEL nightly)

# The same with the newest clang that Debian has.
add_test(NAME twin_newest_clang COMMAND twin_test --gtest_brief=1)
plumbline_script_test(twin_follows_newest_clang follows_test.py)
set_tests_properties(twin_newest_clang twin_follows_newest_clang PROPERTIES LABELS nightly)
set_property(TEST twin twin_nightly twin_newest_clang
  PROPERTY ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
set_property(TEST twin_newest_clang twin_follows_newest_clang
  APPEND PROPERTY ENVIRONMENT CXX=clang++-22)

# The tool compiles the rewriter on first use. This shows it to the warnings and to clang-tidy.
find_program(LLVM_CONFIG llvm-config REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --includedir
  OUTPUT_VARIABLE llvm_headers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_library(twin_rewriter OBJECT ${PROJECT_SOURCE_DIR}/src/twin/rewriter/main.cpp)
target_include_directories(twin_rewriter SYSTEM PRIVATE ${llvm_headers})
target_compile_options(twin_rewriter PRIVATE -O0 -fno-sanitize=all)
target_link_libraries(twin_rewriter PRIVATE plumbline_options)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  target_sources(twin_rewriter PRIVATE ${PROJECT_SOURCE_DIR}/src/twin/rewriter/supplement.cpp)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/twin/rewriter/supplement.cpp
    PROPERTIES COMPILE_OPTIONS -Wno-pedantic)
endif()
