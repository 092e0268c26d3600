add_library(plumbline_check STATIC
  compare.cpp
  contract.cpp
  draw.cpp
  exact.cpp
  generate.cpp
  groups.cpp
  judge.cpp
  names.cpp
  operation.cpp
  precision.cpp
  preconditions.cpp
  result.cpp
  scene.cpp
  sensitivity.cpp
  stable.cpp
  trespasses.cpp
  type.cpp)
target_link_libraries(plumbline_check PUBLIC plumbline_ops plumbline_oracle Boost::headers)
plumbline_compile_together(plumbline_check)
