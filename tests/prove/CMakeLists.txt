plumbline_script_test(prove prove_test.py LABEL many_cases)
plumbline_script_test(prove_soundness soundness_test.py Few LABEL many_cases)
plumbline_script_test(prove_soundness_many soundness_test.py Many LABEL nightly)

# The tool compiles the exporter on first use. This shows it to the warnings and to clang-tidy.
get_target_property(llvm_headers exact_build_rewriter INCLUDE_DIRECTORIES)
add_library(prove_exporter OBJECT ${PROJECT_SOURCE_DIR}/src/prove/exporter/main.cpp)
target_include_directories(prove_exporter SYSTEM PRIVATE ${llvm_headers})
target_compile_options(prove_exporter PRIVATE -O0 -fno-sanitize=all)
target_link_libraries(prove_exporter PRIVATE plumbline_options)
plumbline_not_sanitized(prove_exporter)

# The tests compile it as a user's file. This is for clang-tidy.
add_library(prove_subject_object OBJECT EXCLUDE_FROM_ALL subject.cpp)
target_link_libraries(prove_subject_object PRIVATE plumbline::sdk plumbline_options)
