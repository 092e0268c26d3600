add_executable(unruly_subject unruly.cpp)
target_link_libraries(unruly_subject PRIVATE plumbline_sdk plumbline_math plumbline_options)

plumbline_test(subjects
  SOURCES bad_subjects_test.cpp compile_test.cpp in_child_test.cpp in_process_test.cpp
  LIBRARIES plumbline_subjects plumbline_properties plumbline_report GTest::gmock)
target_compile_definitions(subjects_test PRIVATE PLUMBLINE_BIN_DIR="$<TARGET_FILE_DIR:plumbline>")
add_dependencies(subjects_test plumbline unruly_subject)
