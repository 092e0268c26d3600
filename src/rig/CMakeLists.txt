add_library(plumbline_rig STATIC
  accessors.cpp
  affected.cpp
  buffers.cpp
  cases.cpp
  check_placements.cpp
  check_poses.cpp
  check_skeleton.cpp
  document.cpp
  figures.cpp
  hierarchy.cpp
  inspect.cpp
  matrices.cpp
  observations.cpp
  placement.cpp
  pointer.cpp
  pose.cpp
  read.cpp
  report.cpp
  schema.cpp
  sketch.cpp
  stages.cpp
  surface.cpp
  vertex.cpp)
target_link_libraries(plumbline_rig
  PUBLIC plumbline_engine plumbline_properties
  PRIVATE plumbline_report fmt::fmt nlohmann_json::nlohmann_json)
plumbline_compile_together(plumbline_rig LEVEL -O1)
