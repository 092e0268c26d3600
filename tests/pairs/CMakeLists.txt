plumbline_script_test(pairs pairs_test.py Quick LABEL many_cases)
plumbline_script_test(pairs_long pairs_test.py Long LABEL nightly)

plumbline_script_test(pairs_sanitizer sanitizer.py $<TARGET_FILE:plumbline> LABEL nightly)
set_tests_properties(pairs_sanitizer PROPERTIES SKIP_RETURN_CODE 77)

# The tests have the tool compile the subject. This is for clang-tidy.
add_library(pairs_subject OBJECT EXCLUDE_FROM_ALL pairs.cpp)
target_link_libraries(pairs_subject PRIVATE plumbline_sdk plumbline_options)
