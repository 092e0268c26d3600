add_library(plumbline_format STATIC
  case_reader.cpp cases.cpp files.cpp json.cpp members.cpp numbers.cpp records.cpp result_parts.cpp
  serialize.cpp serialize_findings.cpp syntax.cpp)
target_link_libraries(plumbline_format
  PUBLIC plumbline_check plumbline_os PRIVATE nlohmann_json::nlohmann_json)
plumbline_compile_together(plumbline_format)
