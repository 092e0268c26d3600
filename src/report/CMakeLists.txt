find_package(fmt REQUIRED)

add_library(plumbline_report STATIC gtest.cpp json.cpp operations.cpp table.cpp terminal.cpp text.cpp)
target_link_libraries(plumbline_report PUBLIC plumbline_format PRIVATE fmt::fmt)
