# The tool compiles the exporter on first use, so this library needs no LLVM.
add_library(plumbline_prove STATIC
  diagnosis.cpp
  own_operations.cpp
  prover.cpp
  runs.cpp
  algebra/operators.cpp
  algebra/polynomial.cpp
  algebra/terms.cpp
  frontend/compile.cpp
  frontend/program.cpp
  frontend/same_code.cpp
  interpreter/call.cpp
  interpreter/external_calls.cpp
  interpreter/floats.cpp
  interpreter/integers.cpp
  interpreter/interpreter.cpp
  interpreter/memory.cpp
  interpreter/paths.cpp
  solver/bounds.cpp
  solver/path_condition.cpp
  solver/solver.cpp
  solver/witness.cpp)
target_link_libraries(plumbline_prove PUBLIC plumbline_exact_run PRIVATE Boost::headers)
plumbline_compile_together(plumbline_prove LEVEL -O1)
