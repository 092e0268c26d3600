add_library(plumbline_format STATIC
  cases.cpp files.cpp json.cpp members.cpp numbers.cpp records.cpp state.cpp syntax.cpp)
target_link_libraries(plumbline_format
  PUBLIC plumbline_check plumbline_os PRIVATE nlohmann_json::nlohmann_json)
plumbline_compile_together(plumbline_format)
