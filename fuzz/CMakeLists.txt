# The encoding needs no libFuzzer, so any compiler builds and tests it.
add_library(plumbline_fuzz_bytes STATIC bytes.cpp)
target_link_libraries(plumbline_fuzz_bytes PUBLIC plumbline_properties)

add_executable(fuzz_seeds seeds.cpp)
target_link_libraries(fuzz_seeds PRIVATE plumbline_fuzz_bytes plumbline_format)

if(NOT PLUMBLINE_FUZZ)
  return()
endif()
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang OR NOT PLUMBLINE_SANITIZE)
  message(FATAL_ERROR "PLUMBLINE_FUZZ needs clang and PLUMBLINE_SANITIZE. Use the preset 'sanitize'.")
endif()

# Coverage of the oracle would only lead the search away from the code under test.
target_compile_options(plumbline_math PRIVATE -fsanitize=fuzzer-no-link)

function(plumbline_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()

plumbline_fuzzer(fuzz_operations
  SOURCES mutator.cpp operations_fuzzer.cpp
  LIBRARIES plumbline_fuzz_bytes plumbline_format plumbline_subjects)

target_compile_options(plumbline_rig PRIVATE -fsanitize=fuzzer-no-link)
plumbline_fuzzer(fuzz_gltf SOURCES gltf_fuzzer.cpp LIBRARIES plumbline_rig)
