find_package(fmt REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

# The page's assets are compiled in, so that an installed tool needs no data file.
file(READ html/page.mustache page_template)
file(READ html/picture.mustache picture_template)
file(READ html/style.css style_sheet)
configure_file(html/assets.hpp.in generated/report/html/assets.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY
  CMAKE_CONFIGURE_DEPENDS html/page.mustache html/picture.mustache html/style.css)

add_library(plumbline_report STATIC
  comparison.cpp
  gtest.cpp json.cpp junit.cpp markdown.cpp operations.cpp sarif.cpp subjects.cpp table.cpp
  terminal.cpp text.cpp view.cpp
  html/camera.cpp html/drawing.cpp html/error_plot.cpp html/findings.cpp html/geometry.cpp
  html/grid.cpp html/mesh.cpp html/motion.cpp html/page.cpp html/paths.cpp html/scene.cpp
  html/ulp_map.cpp)
target_link_libraries(plumbline_report PUBLIC plumbline_format PRIVATE fmt::fmt)
target_include_directories(plumbline_report SYSTEM PRIVATE
  ${MUSTACHE_INCLUDE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/generated)
set_source_files_properties(sarif.cpp PROPERTIES
  COMPILE_DEFINITIONS PLUMBLINE_VERSION="${PROJECT_VERSION}")
