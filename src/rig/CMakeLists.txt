add_library(plumbline_rig STATIC
  cases.cpp inspect.cpp read.cpp
  checks/issues.cpp checks/placements.cpp checks/poses.cpp checks/skeleton.cpp
  damage/preview.cpp damage/surface.cpp
  gltf/accessors.cpp gltf/animations.cpp gltf/buffers.cpp gltf/document.cpp gltf/hierarchy.cpp
  gltf/meshes.cpp gltf/schema.cpp
  output/json.cpp output/metrics.cpp output/places.cpp output/terminal.cpp
  posing/matrices.cpp posing/placement.cpp posing/pose.cpp posing/vertex.cpp)
target_link_libraries(plumbline_rig
  PUBLIC plumbline_engine plumbline_properties
  PRIVATE plumbline_report fmt::fmt nlohmann_json::nlohmann_json)
plumbline_compile_together(plumbline_rig LEVEL -O1)
