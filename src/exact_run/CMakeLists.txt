add_library(plumbline_exact_run STATIC
  branches.cpp
  cmake_twin.cpp
  changes.cpp
  code.cpp
  edges.cpp
  ensures.cpp
  learned.cpp
  lenience.cpp
  own_function.cpp
  own_operations.cpp
  reconsider.cpp
  symmetries.cpp
  toolchain.cpp
  twin.cpp)
target_compile_definitions(plumbline_exact_run PRIVATE
  PLUMBLINE_TWIN_RUNTIME="$<TARGET_FILE:plumbline_twin_runtime>"
  PLUMBLINE_BIG_NUMBERS="${MPFR_LIBRARY}","${GMP_LIBRARY}")
target_link_libraries(plumbline_exact_run
  PUBLIC plumbline_child_subjects plumbline_format plumbline_sdk
  PRIVATE Threads::Threads)
add_dependencies(plumbline_exact_run plumbline_twin_runtime)
plumbline_compile_together(plumbline_exact_run)
