# C++17 and strict warnings, with the SDK's headers not counted as system headers.
foreach(name forms offline own polygons)
  add_executable(${name}_subject ${name}.cpp)
  set_target_properties(${name}_subject PROPERTIES CXX_STANDARD 17)
  target_compile_options(${name}_subject PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  target_link_libraries(${name}_subject PRIVATE plumbline::sdk)
endforeach()

# With the sanitizers, optimising its many checks takes half a minute.
target_compile_options(own_subject PRIVATE -O0)

plumbline_script_test(check check_test.py)
plumbline_script_test(offline offline_test.py LABEL many_cases)
plumbline_script_test(polygons polygons_test.py Rings Findings Results LABEL many_cases)
plumbline_script_test(polygons_compiled polygons_test.py Compiled LABEL nightly)
plumbline_script_test(numpy numpy_test.py LABEL many_cases)

plumbline_test(sdk
  SOURCES cpp_test.cpp modules_test.cpp record_test.cpp
  LIBRARIES plumbline::sdk plumbline_report GTest::gmock)
target_compile_definitions(sdk_test PRIVATE
  PLUMBLINE_BIN_DIR="$<TARGET_FILE_DIR:plumbline>" PLUMBLINE_CXX="${CMAKE_CXX_COMPILER}")
add_dependencies(sdk_test plumbline forms_subject)
