plumbline_test(faults
  SOURCES controls_test.cpp planted_test.cpp textbook_test.cpp
  LIBRARIES plumbline_suite)

# These are statistics over many cases. The code that they run is sanitized by the other tests.
set_tests_properties(faults PROPERTIES LABELS many_cases)
