add_library(plumbline_explain STATIC
  recipes.cpp)
target_link_libraries(plumbline_explain PUBLIC plumbline_exact_run PRIVATE fmt::fmt)
plumbline_compile_together(plumbline_explain LEVEL -O1)
