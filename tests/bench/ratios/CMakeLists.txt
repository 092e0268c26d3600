add_executable(ratios_bench ratios.cpp geometry.cpp geometry_cgal.cpp
  audit.cpp corners.cpp everyday.cpp formulas.cpp integers.cpp products.cpp skinning.cpp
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
set_source_files_properties(everyday.cpp products.cpp skinning.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-ftree-slp-vectorize>)

plumbline_only_nightly(ratios_bench)
