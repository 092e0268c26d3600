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
         ${PROJECT_SOURCE_DIR}/src/subjects/process/protocol.cpp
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
