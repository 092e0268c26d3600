find_package(fmt REQUIRED)

add_library(plumbline_report STATIC
  comparison.cpp
  gtest.cpp json.cpp junit.cpp markdown.cpp operations.cpp sarif.cpp subjects.cpp table.cpp
  terminal.cpp text.cpp view.cpp)
target_link_libraries(plumbline_report PUBLIC plumbline_format PRIVATE fmt::fmt)
set_source_files_properties(sarif.cpp PROPERTIES
  COMPILE_DEFINITIONS PLUMBLINE_VERSION="${PROJECT_VERSION}")
