add_library(plumbline_equiv STATIC
  functions.cpp
  grid.cpp
  lattice.cpp
  overflow.cpp
  probes.cpp
  range.cpp
  reference.cpp
  report.cpp
  sorter.cpp
  study.cpp)
target_link_libraries(plumbline_equiv PUBLIC plumbline_engine PRIVATE fmt::fmt)
plumbline_compile_together(plumbline_equiv)
