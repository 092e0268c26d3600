find_package(benchmark REQUIRED)

add_executable(bench_subject subject.cpp)
target_link_libraries(bench_subject PRIVATE plumbline_sdk plumbline_math plumbline_options)

add_executable(child_process_bench child_process.cpp)
target_compile_definitions(child_process_bench PRIVATE BENCH_SUBJECT="$<TARGET_FILE:bench_subject>")
target_link_libraries(child_process_bench PRIVATE
  plumbline_engine plumbline_properties plumbline_subjects benchmark::benchmark_main)
add_dependencies(child_process_bench bench_subject)

add_executable(equiv_bench equiv.cpp)
target_link_libraries(equiv_bench PRIVATE
  plumbline_equiv plumbline_properties plumbline_subjects benchmark::benchmark)

add_executable(ratios_bench ratios.cpp geometry.cpp cgal.cpp
  audit.cpp corners.cpp everyday.cpp formulas.cpp integers.cpp motion.cpp skinning.cpp
  collision.cpp polygons.cpp closest.cpp directions.cpp quadrics.cpp
  collision_cgal.cpp polygons_cgal.cpp closest_cgal.cpp)
target_include_directories(ratios_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(ratios_bench PRIVATE NDEBUG)
target_link_libraries(ratios_bench PRIVATE
  plumbline_engine plumbline_properties plumbline_subjects
  plumbline_math plumbline_options benchmark::benchmark ${MPFR_LIBRARY} ${GMP_LIBRARY})

add_test(NAME bench_coverage
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/coverage_test.py)

# Inline code, ours and GLM's alike, gets the vectoriser that a user's -O2 has.
set_source_files_properties(everyday.cpp motion.cpp skinning.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-ftree-slp-vectorize>)

add_executable(growth_bench growth.cpp)
target_include_directories(growth_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(growth_bench PRIVATE plumbline_engine plumbline_properties plumbline_subjects)

plumbline_only_nightly(bench_subject child_process_bench equiv_bench ratios_bench growth_bench)

# exact_run.py and shader.py have the tool compile these. This is for clang-tidy.
add_library(bench_own_subject OBJECT EXCLUDE_FROM_ALL own_subject.cpp shader_subject.cpp)
target_link_libraries(bench_own_subject PRIVATE plumbline_sdk plumbline_options)
