find_package(TBB REQUIRED)

add_library(plumbline_engine STATIC
  audit.cpp
  baseline.cpp
  conventions.cpp
  cores.cpp
  coverage.cpp
  neighbours.cpp
  probe.cpp
  samples.cpp
  selection.cpp
  settle.cpp
  shard.cpp
  shrink.cpp
  simplify.cpp
  tally.cpp)
target_link_libraries(plumbline_engine PUBLIC plumbline_format PRIVATE TBB::tbb)
