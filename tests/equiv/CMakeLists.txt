plumbline_test(equiv SOURCES grouper_test.cpp LIBRARIES plumbline_equiv plumbline_suite)

plumbline_test(equiv_runs
  SOURCES grid_test.cpp search_test.cpp
  LIBRARIES plumbline_equiv plumbline_suite)
set_tests_properties(equiv_runs PROPERTIES LABELS nightly)
plumbline_only_nightly(equiv_runs_test)
plumbline_sanitized_nightly(TESTS equiv PROGRAMS equiv_test)
