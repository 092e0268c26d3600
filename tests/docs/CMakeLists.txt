plumbline_script_test(docs_pages pages_test.py LABEL many_cases)
plumbline_script_test(docs_tutorial examples_test.py Tutorial Judging LABEL many_cases)
plumbline_script_test(docs_examples examples_test.py Examples LABEL many_cases)
set_property(TEST docs_examples APPEND PROPERTY ENVIRONMENT PLUMBLINE_MATH=$<TARGET_FILE:plumbline_math>)
