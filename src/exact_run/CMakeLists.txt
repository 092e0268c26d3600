add_library(plumbline_exact_run STATIC
  branch_edges.cpp
  exact_function.cpp
  own_function.cpp
  own_operations.cpp
  building/bundled_subjects.cpp
  building/compiler.cpp
  building/flags.cpp
  building/from_cmake.cpp
  building/from_sources.cpp
  building/recipe.cpp
  judging/close_calls.cpp
  judging/ensures.cpp
  judging/guessed_roles.cpp
  judging/near_branches.cpp
  judging/nearby.cpp
  judging/not_finite.cpp
  learned/input_changes.cpp
  learned/learn_symmetries.cpp
  learned/learned.cpp
  learned/symmetries.cpp
  running/encoding.cpp
  running/exact_build.cpp
  running/source_line.cpp)
target_compile_definitions(plumbline_exact_run PRIVATE
  PLUMBLINE_EXACT_BUILD_RUNTIME="$<TARGET_FILE:plumbline_exact_build_runtime>"
  PLUMBLINE_BIG_NUMBERS="${MPFR_LIBRARY}","${GMP_LIBRARY}")
target_link_libraries(plumbline_exact_run
  PUBLIC plumbline_child_subjects plumbline_format plumbline_sdk
  PRIVATE Threads::Threads)
add_dependencies(plumbline_exact_run plumbline_exact_build_runtime)
plumbline_compile_together(plumbline_exact_run)
