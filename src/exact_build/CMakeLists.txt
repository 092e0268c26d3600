# What clang links a subject's exact build with. An exact build has no sanitizer, and may be position
# independent.
add_library(plumbline_exact_build_runtime STATIC
  runtime/arithmetic.cpp runtime/balls.cpp runtime/hooks.cpp runtime/records.cpp runtime/serve.cpp)
target_link_libraries(plumbline_exact_build_runtime PRIVATE plumbline_options plumbline_sdk)
target_include_directories(plumbline_exact_build_runtime SYSTEM PRIVATE ${MPFR_INCLUDE_DIR} ${GMP_INCLUDE_DIR})
target_compile_options(plumbline_exact_build_runtime PRIVATE -O2 -fno-sanitize=all -ftls-model=initial-exec)
set_target_properties(plumbline_exact_build_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
plumbline_compile_together(plumbline_exact_build_runtime)
