foreach(name commands pictures reports shards)
  plumbline_script_test(${name} ${name}_test.py)
endforeach()
foreach(name completion equiv_command hosts html whole_audit whole_shards)
  plumbline_script_test(${name} ${name}_test.py LABEL many_cases)
endforeach()
if(PLUMBLINE_FUZZ)
  plumbline_script_test(fuzzer fuzzer_test.py)
endif()
plumbline_script_test(setup setup_test.py LABEL many_cases)

# It fuzzes our math, which own_campaign has then compiled.
plumbline_script_test(workflows workflows_test.py LABEL many_cases)
set_property(TEST workflows PROPERTY DEPENDS own_campaign)
