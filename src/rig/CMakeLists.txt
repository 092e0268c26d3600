add_library(plumbline_rig STATIC
  accessors.cpp
  buffers.cpp
  cases.cpp
  check_poses.cpp
  check_skeleton.cpp
  document.cpp
  hierarchy.cpp
  inspect.cpp
  observations.cpp
  pose.cpp
  read.cpp
  report.cpp
  schema.cpp
  sketch.cpp
  vertex.cpp)
target_link_libraries(plumbline_rig
  PUBLIC plumbline_engine plumbline_properties
  PRIVATE plumbline_report fmt::fmt nlohmann_json::nlohmann_json)
plumbline_compile_together(plumbline_rig LEVEL -O1)
