plumbline_test(format SOURCES cases_test.cpp LIBRARIES plumbline_suite)
