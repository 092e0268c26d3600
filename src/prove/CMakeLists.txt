# The tool compiles the exporter on first use, so this library needs no LLVM.
add_library(plumbline_prove STATIC
  algebra.cpp
  arithmetic.cpp
  bounds.cpp
  call.cpp
  facts.cpp
  library.cpp
  limits.cpp
  machine.cpp
  memory.cpp
  own_operations.cpp
  paths.cpp
  program.cpp
  prover.cpp
  reals.cpp
  runs.cpp
  solver.cpp
  source.cpp
  witness.cpp)
target_link_libraries(plumbline_prove PUBLIC plumbline_exact_run PRIVATE Boost::headers)
plumbline_compile_together(plumbline_prove LEVEL -O1)
