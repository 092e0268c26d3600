find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(TinyGLTF REQUIRED)

add_library(plumbline_rig STATIC
  accessors.cpp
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
  PRIVATE plumbline_report fmt::fmt nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF)
