# None of these libraries needs libFuzzer to compile, so any compiler builds and tests them.
add_library(plumbline_fuzz STATIC
  corpus/coverage.cpp
  corpus/feedback.cpp
  corpus/store.cpp
  mutation/bytes.cpp
  mutation/degeneracies.cpp
  mutation/lists.cpp
  mutation/mutations.cpp
  mutation/mutator.cpp
  mutation/picking.cpp
  mutation/world.cpp
  runtime/messages.cpp)
target_link_libraries(plumbline_fuzz PUBLIC plumbline_format plumbline_properties)
plumbline_compile_together(plumbline_fuzz)

add_executable(fuzz_seeds tools/seeds.cpp)
target_link_libraries(fuzz_seeds PRIVATE plumbline_fuzz)

# What `plumbline fuzz` has clang link with a subject.
add_library(plumbline_fuzz_runtime STATIC
  runtime/built_in_subject.cpp runtime/entry.cpp runtime/sdk_subject.cpp runtime/search.cpp)
target_link_libraries(plumbline_fuzz_runtime PRIVATE plumbline_exact_run plumbline_fuzz plumbline_sdk)
plumbline_compile_together(plumbline_fuzz_runtime LEVEL -O1)

add_library(plumbline_campaign STATIC
  campaign/campaign.cpp
  campaign/function_campaign.cpp
  campaign/process.cpp
  campaign/program.cpp
  campaign/regressions.cpp
  campaign/replay.cpp
  campaign/sanitized.cpp)
target_link_libraries(plumbline_campaign PUBLIC plumbline_engine plumbline_fuzz plumbline_subjects)
add_dependencies(plumbline_campaign plumbline_fuzz_runtime)
plumbline_compile_together(plumbline_campaign LEVEL -O1)

foreach(list runtime built_in_subjects)
  list(TRANSFORM plumbline_${list}_targets REPLACE ".+" "\"$<TARGET_FILE:\\0>\""
    OUTPUT_VARIABLE ${list})
  list(JOIN ${list} , ${list})
endforeach()
target_compile_definitions(plumbline_campaign PRIVATE
  PLUMBLINE_HAS_HIGHWAY=$<IN_LIST:PLUMBLINE_HIGHWAY,$<TARGET_PROPERTY:plumbline_math,COMPILE_DEFINITIONS>>
  PLUMBLINE_FUZZ_RUNTIME=${runtime}
  PLUMBLINE_BIG_NUMBERS="${MPFR_LIBRARY}","${GMP_LIBRARY}"
  PLUMBLINE_BUILT_IN_SUBJECTS=${built_in_subjects})

add_executable(fuzz_benchmark tools/benchmark.cpp)
target_link_libraries(fuzz_benchmark PRIVATE plumbline_campaign)

if(PLUMBLINE_FUZZ)
  add_subdirectory(targets)
endif()
