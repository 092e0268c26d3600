# Compiling is what these cost, so the subjects are few, and those of libraries wait for the night.
plumbline_test(exact_build
  SOURCES oracle_test.cpp rounding_test.cpp
  LIBRARIES plumbline_exact_run plumbline_suite
  NIGHTLY "*.Glm*:*.Textbook*")
plumbline_not_sanitized(exact_build_test)
set_tests_properties(exact_build PROPERTIES LABELS many_cases)

plumbline_script_test(exact_build_follows follows_test.py Quick LABEL many_cases)
plumbline_script_test(exact_build_follows_long follows_test.py Long LABEL nightly)
plumbline_script_test(exact_build_cmake cmake_test.py Quick LABEL many_cases)
plumbline_script_test(exact_build_cmake_long cmake_test.py Long LABEL nightly)

# The same with the newest clang that Debian has.
add_test(NAME exact_build_newest_clang COMMAND exact_build_test --gtest_brief=1)
plumbline_script_test(exact_build_follows_newest_clang follows_test.py)
set_tests_properties(exact_build_newest_clang exact_build_follows_newest_clang PROPERTIES LABELS nightly)
set_property(TEST exact_build exact_build_nightly exact_build_newest_clang
  PROPERTY ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
set_property(TEST exact_build_newest_clang exact_build_follows_newest_clang
  APPEND PROPERTY ENVIRONMENT CXX=clang++-22)

# The tool compiles the rewriter on first use. This shows it to the warnings and to clang-tidy.
find_program(LLVM_CONFIG llvm-config REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --includedir
  OUTPUT_VARIABLE llvm_headers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_library(exact_build_rewriter OBJECT ${PROJECT_SOURCE_DIR}/src/exact_build/rewriter/main.cpp)
target_include_directories(exact_build_rewriter SYSTEM PRIVATE ${llvm_headers})
target_compile_options(exact_build_rewriter PRIVATE -O0 -fno-sanitize=all)
target_link_libraries(exact_build_rewriter PRIVATE plumbline_options)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  target_sources(exact_build_rewriter PRIVATE ${PROJECT_SOURCE_DIR}/src/exact_build/rewriter/supplement.cpp)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/exact_build/rewriter/supplement.cpp
    PROPERTIES COMPILE_OPTIONS -Wno-pedantic)
endif()
