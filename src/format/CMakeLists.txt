find_package(nlohmann_json 3.11 REQUIRED)

add_library(plumbline_format STATIC
  cases.cpp files.cpp json.cpp members.cpp numbers.cpp records.cpp state.cpp)
target_link_libraries(plumbline_format PUBLIC plumbline_check PRIVATE nlohmann_json::nlohmann_json)
