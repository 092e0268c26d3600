plumbline_test(fuzz SOURCES search_test.cpp LIBRARIES plumbline_suite plumbline_fuzz)

plumbline_script_test(campaign campaign_test.py LABEL many_cases)
plumbline_script_test(own_operation_campaign own_operation_test.py LABEL many_cases)
plumbline_script_test(textbook_campaign built_in_test.py Textbook LABEL many_cases)
plumbline_script_test(own_campaign built_in_test.py OurMath LABEL nightly)

# It is the longest test, so it starts first.
set_tests_properties(campaign PROPERTIES COST 100)
