add_library(plumbline_check STATIC
  draw/default_regimes.cpp
  draw/draw.cpp
  draw/generate.cpp
  draw/random_input.cpp
  draw/world.cpp
  judge/compare.cpp
  judge/contract.cpp
  judge/decisions.cpp
  judge/exact.cpp
  judge/invariants.cpp
  judge/judge.cpp
  judge/preconditions.cpp
  judge/relations.cpp
  judge/result.cpp
  judge/sensitivity.cpp
  judge/stable.cpp
  judge/undeclared.cpp
  model/groups.cpp
  model/names.cpp
  model/operation.cpp
  model/precision.cpp
  model/roles.cpp
  model/scene.cpp
  model/type.cpp
  model/whole_numbers.cpp)
target_link_libraries(plumbline_check PUBLIC plumbline_ops plumbline_oracle Boost::headers)
plumbline_compile_together(plumbline_check)
