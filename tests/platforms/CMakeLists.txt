# The SDK away from Linux. The workflow builds this folder alone on Windows and macOS, where there
# is no tool, and runs frames_test.py in its place.
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(platforms LANGUAGES CXX)
  enable_testing()

  add_executable(forms_subject ../sdk/forms.cpp)
  target_compile_features(forms_subject PRIVATE cxx_std_17)
  target_include_directories(forms_subject PRIVATE
    ../../src/sdk/include ../../src/ops/include ../../src/math/include)
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME frames COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/frames_test.py
  $<TARGET_FILE:forms_subject>)

if(PLUMBLINE_TESTS)
  plumbline_script_test(windows cross_test.py Windows LABEL many_cases)
  plumbline_script_test(macos cross_test.py Macos LABEL nightly)

  # It mostly waits for Wine, so it starts first.
  set_tests_properties(windows PROPERTIES COST 100)

  # The test compiles it. This target only shows it to the linter.
  add_library(faulty_subject OBJECT EXCLUDE_FROM_ALL faulty.cpp)
  target_link_libraries(faulty_subject PRIVATE plumbline::sdk plumbline_options)
endif()
