find_package(rapidcheck REQUIRED)

plumbline_test(properties
  SOURCES batch_test.cpp corpus_test.cpp default_regimes_test.cpp rapidcheck_test.cpp regimes_test.cpp
    roles_test.cpp
  MANY_CASES All/Definition.*
  LIBRARIES plumbline_suite plumbline_fuzz plumbline::generators rapidcheck rapidcheck_gtest
    plumbline_math Boost::headers)

# Under the sanitizers it is the longest test, so it starts first.
set_tests_properties(properties PROPERTIES COST 100)

plumbline_test(flushed SOURCES flushed_test.cpp NIGHTLY LongFlushed.* LIBRARIES plumbline_suite)
plumbline_sanitized_nightly(TESTS flushed PROGRAMS flushed_test)
