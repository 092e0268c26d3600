find_package(nlohmann_json 3.11 REQUIRED)

plumbline_test(rig
  SOURCES command_test.cpp draft.cpp inspect_test.cpp pose_test.cpp read_test.cpp
  LIBRARIES plumbline_rig nlohmann_json::nlohmann_json)
target_compile_definitions(rig_test PRIVATE PLUMBLINE_PROGRAM="$<TARGET_FILE:plumbline>")
target_compile_options(rig_test PRIVATE -O0)
add_dependencies(rig_test plumbline)
