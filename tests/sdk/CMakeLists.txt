# C++17 and strict warnings, with the SDK's headers not counted as system headers.
add_executable(forms_subject forms.cpp)
set_target_properties(forms_subject PROPERTIES CXX_STANDARD 17)
target_compile_options(forms_subject PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
target_link_libraries(forms_subject PRIVATE plumbline::sdk)

plumbline_test(sdk
  SOURCES cpp_test.cpp modules_test.cpp record_test.cpp
  LIBRARIES plumbline::sdk plumbline_report GTest::gmock)
target_compile_definitions(sdk_test PRIVATE
  PLUMBLINE_BIN_DIR="$<TARGET_FILE_DIR:plumbline>" PLUMBLINE_CXX="${CMAKE_CXX_COMPILER}")
add_dependencies(sdk_test plumbline forms_subject)
