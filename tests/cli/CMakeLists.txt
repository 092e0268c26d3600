find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(plumbline_python_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT PLUMBLINE_BIN=$<TARGET_FILE_DIR:plumbline>)
endfunction()

plumbline_python_test(commands)
plumbline_python_test(equiv_command)
set_tests_properties(equiv_command PROPERTIES LABELS many_cases)
plumbline_python_test(hosts)
plumbline_python_test(reports)
plumbline_python_test(shards)
plumbline_python_test(whole_audit)
plumbline_python_test(whole_shards)
set_tests_properties(hosts whole_audit whole_shards PROPERTIES LABELS many_cases)
if(PLUMBLINE_FUZZ)
  plumbline_python_test(fuzzer)
endif()

# It fuzzes our math, which own_campaign has then compiled.
plumbline_python_test(workflows)
set_tests_properties(workflows PROPERTIES LABELS many_cases DEPENDS own_campaign)
set_property(TEST workflows APPEND PROPERTY ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
