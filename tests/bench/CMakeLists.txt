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

add_subdirectory(ratios)

add_executable(growth_bench growth.cpp)
target_include_directories(growth_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(growth_bench PRIVATE plumbline_engine plumbline_properties plumbline_subjects)

plumbline_only_nightly(bench_subject child_process_bench equiv_bench growth_bench)

# exact_run.py and shader.py have the tool compile these. This is for clang-tidy.
add_library(bench_own_subject OBJECT EXCLUDE_FROM_ALL own_subject.cpp shader_subject.cpp)
target_link_libraries(bench_own_subject PRIVATE plumbline_sdk plumbline_options)
