add_library(plumbline_explain STATIC
  cause.cpp
  comparisons.cpp
  cure.cpp
  lost_digits.cpp
  more_cases.cpp
  rerun.cpp
  step_text.cpp
  trace.cpp
  vote.cpp
  wrong_code.cpp
  wrong_values.cpp)
target_link_libraries(plumbline_explain PUBLIC plumbline_exact_run PRIVATE fmt::fmt)
plumbline_compile_together(plumbline_explain LEVEL -O1)
