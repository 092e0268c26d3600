plumbline_test(rig
  SOURCES cases_test.cpp command_test.cpp inspect_test.cpp pose_test.cpp read_test.cpp
          surface_test.cpp test_model.cpp
  MANY_CASES Command.PublicModels
  LIBRARIES plumbline_rig nlohmann_json::nlohmann_json)
target_compile_definitions(rig_test PRIVATE PLUMBLINE_PROGRAM="$<TARGET_FILE:plumbline>")
add_dependencies(rig_test plumbline)
