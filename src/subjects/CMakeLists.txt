add_library(plumbline_subjects STATIC
  ours/batch_calls.cpp
  in_process.cpp
  ours/single_calls.cpp
  textbook/animation.cpp
  textbook/geometry.cpp
  textbook/integers.cpp
  textbook/skinning.cpp
  textbook/transform.cpp)
target_link_libraries(plumbline_subjects PUBLIC plumbline_check PRIVATE plumbline_math)
plumbline_compile_together(plumbline_subjects LEVEL -O1)

# A fuzzing program links its own copy of one subject in place of the archive's.
set_source_files_properties(ours/batch_calls.cpp in_process.cpp ours/single_calls.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(plumbline_child_subjects STATIC
  compiling/compile.cpp
  process/in_child.cpp
  compiling/installation.cpp
  composite.cpp
  libraries.cpp
  process/definitions.cpp
  process/dialogue.cpp
  process/greeting.cpp
  process/json_lines.cpp
  process/records.cpp
  process/signatures.cpp
  process/worker.cpp
  recorded.cpp)
target_compile_definitions(plumbline_child_subjects PRIVATE
  PLUMBLINE_CHECKOUT="${PROJECT_SOURCE_DIR}"
  PLUMBLINE_BIN_TO_SOURCES="${plumbline_bin_to_sources}"
  PLUMBLINE_BIN_TO_RUNTIME="${plumbline_bin_to_runtime}")
target_link_libraries(plumbline_child_subjects
  PUBLIC plumbline_check plumbline_os
  PRIVATE plumbline_format plumbline_sdk)
plumbline_compile_together(plumbline_child_subjects)
target_link_libraries(plumbline_subjects PUBLIC plumbline_child_subjects)

# The tool compiles this when it is asked for a cause. The target is for clang-tidy.
add_library(plumbline_textbook_exact_build OBJECT EXCLUDE_FROM_ALL textbook_exact_build.cpp)
target_compile_definitions(plumbline_textbook_exact_build PRIVATE PLUMBLINE_EXACT_BUILD)
target_link_libraries(plumbline_textbook_exact_build PRIVATE plumbline_sdk plumbline_options)

# The same for a proof.
add_library(plumbline_textbook_proof OBJECT EXCLUDE_FROM_ALL textbook_proof.cpp)
target_compile_definitions(plumbline_textbook_proof PRIVATE PLUMBLINE_EXACT_BUILD PLUMBLINE_PROOF)
target_link_libraries(plumbline_textbook_proof PRIVATE plumbline_sdk plumbline_options)
