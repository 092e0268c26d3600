# Plain libFuzzer targets, which stop at their first failure. Judge a run by its crash-* files, since
# libFuzzer's exit status is 0 in several modes. libFuzzer writes to the first folder that it is
# given, so name an empty one before the seeds:
#
#   fuzz_operations               the folder that fuzz_seeds writes
#   fuzz_cases                    corpus/, at the root of the project
#   fuzz_replies, fuzz_baseline   their folders in seeds/
#   fuzz_gltf                     small .glb models
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang OR NOT PLUMBLINE_SANITIZE)
  message(FATAL_ERROR "PLUMBLINE_FUZZ needs clang and PLUMBLINE_SANITIZE. Use the preset 'sanitize'.")
endif()

# Coverage of the oracle would only lead the search away from the code under test.
foreach(library math rig format)
  target_compile_options(plumbline_${library} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
set_property(
  SOURCE ${PROJECT_SOURCE_DIR}/src/engine/baseline/file.cpp
         ${PROJECT_SOURCE_DIR}/src/engine/baseline/case_records.cpp
         ${PROJECT_SOURCE_DIR}/src/subjects/process/dialogue.cpp
         ${PROJECT_SOURCE_DIR}/src/subjects/process/greeting.cpp
         ${PROJECT_SOURCE_DIR}/src/subjects/process/json_lines.cpp
         ${PROJECT_SOURCE_DIR}/src/subjects/process/records.cpp
  TARGET_DIRECTORY plumbline_engine plumbline_child_subjects
  APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

function(plumbline_fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

plumbline_fuzzer(operations plumbline_fuzz plumbline_subjects)
plumbline_fuzzer(gltf plumbline_rig)
plumbline_fuzzer(cases plumbline_format plumbline_properties)
plumbline_fuzzer(replies plumbline_format plumbline_properties plumbline_subjects)
plumbline_fuzzer(baseline plumbline_engine plumbline_properties plumbline_subjects)
