add_library(plumbline_check STATIC
  compare.cpp
  draw.cpp
  generate.cpp
  groups.cpp
  judge.cpp
  names.cpp
  operation.cpp
  precision.cpp
  result.cpp
  scene.cpp
  type.cpp)
target_link_libraries(plumbline_check PUBLIC plumbline_ops plumbline_oracle)
