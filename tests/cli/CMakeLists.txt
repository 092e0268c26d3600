find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(plumbline_python_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT PLUMBLINE_BIN=$<TARGET_FILE_DIR:plumbline>)
endfunction()

plumbline_python_test(commands)
plumbline_python_test(whole_audit)
set_tests_properties(whole_audit PROPERTIES LABELS many_cases)
if(PLUMBLINE_FUZZ)
  plumbline_python_test(fuzzer)
endif()
