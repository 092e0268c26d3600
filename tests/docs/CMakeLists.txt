plumbline_script_test(docs_Pages docs_test.py Pages LABEL many_cases)
plumbline_script_test(docs_Examples docs_test.py Examples LABEL many_cases)
plumbline_script_test(docs_SlowExamples docs_test.py SlowExamples LABEL nightly)
set_property(TEST docs_Examples APPEND PROPERTY ENVIRONMENT PLUMBLINE_MATH=$<TARGET_FILE:plumbline_math>)

# These fill the cache with the subjects that take longest to compile.
set_property(TEST docs_SlowExamples PROPERTY DEPENDS own_campaign libraries_Cgal_nightly libraries_Eigen_nightly)
