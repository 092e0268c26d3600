add_library(plumbline_engine STATIC
  audit_drawn.cpp audit_stored.cpp conventions.cpp cores.cpp run.cpp selection.cpp shard.cpp
  stored_cases.cpp tally.cpp
  baseline/case_log.cpp baseline/case_records.cpp baseline/compare.cpp baseline/file.cpp
  baseline/missing.cpp baseline/regressions.cpp baseline/replay.cpp baseline/unreadable.cpp
  pictures/decision_map.cpp pictures/error_samples.cpp pictures/picture_data.cpp
  shrink/clearance.cpp shrink/shrink.cpp shrink/simplify.cpp
  summary/finalize.cpp summary/not_tested.cpp summary/row_notes.cpp)
target_link_libraries(plumbline_engine PUBLIC plumbline_format PRIVATE TBB::tbb)
plumbline_compile_together(plumbline_engine)

# A fuzzing program links these two alone, and so needs no TBB.
set_source_files_properties(shrink/simplify.cpp tally.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
