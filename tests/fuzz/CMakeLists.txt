plumbline_test(fuzz SOURCES search_test.cpp LIBRARIES plumbline_suite plumbline_fuzz)

find_package(Python3 REQUIRED COMPONENTS Interpreter)

# These compile subjects with clang. They share one cache, which a second run finds filled.
foreach(name campaign own_campaign)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_property(TEST ${name} PROPERTY LABELS many_cases)
  set_property(TEST ${name} PROPERTY ENVIRONMENT
    PLUMBLINE_BIN=$<TARGET_FILE_DIR:plumbline>
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli
    XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
endforeach()
