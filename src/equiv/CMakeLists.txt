add_library(plumbline_equiv STATIC
  functions.cpp
  grid.cpp
  inputs.cpp
  known_ranges.cpp
  lattice.cpp
  overflow.cpp
  probes.cpp
  proof.cpp
  proof_json.cpp
  proof_notes.cpp
  range.cpp
  reference.cpp
  report.cpp
  sorter.cpp
  study.cpp
  world.cpp)
target_link_libraries(plumbline_equiv PUBLIC plumbline_engine plumbline_prove PRIVATE fmt::fmt)
plumbline_compile_together(plumbline_equiv)
