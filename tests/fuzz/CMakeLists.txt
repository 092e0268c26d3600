plumbline_test(fuzz SOURCES search_test.cpp LIBRARIES plumbline_suite plumbline_fuzz)

foreach(name campaign own_campaign)
  plumbline_script_test(${name} ${name}_test.py LABEL many_cases)
endforeach()
