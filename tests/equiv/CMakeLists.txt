plumbline_test(equiv SOURCES sorter_test.cpp LIBRARIES plumbline_equiv plumbline_suite)

plumbline_test(equiv_runs
  SOURCES grid_test.cpp range_test.cpp
  LIBRARIES plumbline_equiv plumbline_suite)
set_tests_properties(equiv_runs PROPERTIES LABELS many_cases)
plumbline_not_sanitized(equiv_runs_test)
