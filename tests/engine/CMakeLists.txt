plumbline_test(engine SOURCES baseline_test.cpp LIBRARIES plumbline_suite)
