plumbline_script_test(explain explain_test.py Causes LABEL many_cases)
plumbline_script_test(explain_stored explain_test.py Stored)
plumbline_script_test(explain_libraries explain_test.py Libraries LABEL nightly)
