plumbline_script_test(own_verdicts verdicts_test.py LABEL many_cases)
plumbline_script_test(own_commands commands_test.py LABEL many_cases)

# Both compile one subject, which the second then finds in the cache.
set_property(TEST own_commands PROPERTY DEPENDS own_verdicts)

# The tests compile it as a user's file. This is for the compilers' warnings and clang-tidy.
add_library(own_subject_object OBJECT EXCLUDE_FROM_ALL subject.cpp)
target_link_libraries(own_subject_object PRIVATE plumbline::sdk plumbline_options)
