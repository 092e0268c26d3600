add_library(plumbline_equiv STATIC
  functions.cpp
  inputs.cpp
  known_ranges.cpp
  summary.cpp
  grid/against.cpp
  grid/fast_reference.cpp
  grid/grids.cpp
  grid/grouper.cpp
  grid/sets.cpp
  range/proof.cpp
  range/search.cpp
  range/search_inputs.cpp
  report/grid_report.cpp
  report/proof_json.cpp
  report/proof_notes.cpp
  report/report.cpp
  report/ubsan_notes.cpp
  report/world_units.cpp)
target_link_libraries(plumbline_equiv PUBLIC plumbline_engine plumbline_prove PRIVATE fmt::fmt)
plumbline_compile_together(plumbline_equiv)
