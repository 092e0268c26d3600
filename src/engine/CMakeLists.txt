add_library(plumbline_engine STATIC
  audit.cpp
  audit_stored.cpp
  baseline.cpp
  case_log.cpp
  case_records.cpp
  clearance.cpp
  conventions.cpp
  cores.cpp
  coverage.cpp
  losses.cpp
  neighbours.cpp
  own_cases.cpp
  probe.cpp
  regressions.cpp
  run.cpp
  samples.cpp
  selection.cpp
  set_aside.cpp
  settle.cpp
  shard.cpp
  shrink.cpp
  simplify.cpp
  tally.cpp)
target_link_libraries(plumbline_engine PUBLIC plumbline_format PRIVATE TBB::tbb)
plumbline_compile_together(plumbline_engine)

# A fuzzing program links these two alone, and so needs no TBB.
set_source_files_properties(simplify.cpp tally.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
