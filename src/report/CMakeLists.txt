# The page's assets are compiled in, so that an installed tool needs no data file.
file(READ html/page.mustache page_template)
file(READ html/picture.mustache picture_template)
file(READ html/style.css style_sheet)
configure_file(html/assets.hpp.in generated/report/html/assets.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY
  CMAKE_CONFIGURE_DEPENDS html/page.mustache html/picture.mustache html/style.css)

add_library(plumbline_report STATIC
  cause.cpp comparison.cpp diagnosis.cpp fixes.cpp harm.cpp problems.cpp
  gtest.cpp json.cpp junit.cpp markdown.cpp operations.cpp sarif.cpp scan.cpp subjects.cpp table.cpp
  terminal.cpp text.cpp view.cpp
  html/camera.cpp html/drawing.cpp html/error_plot.cpp html/findings.cpp html/geometry.cpp
  html/grid.cpp html/mesh.cpp html/motion.cpp html/mustache.cpp html/page.cpp html/paths.cpp
  html/roles.cpp html/scene.cpp html/ulp_map.cpp)
target_link_libraries(plumbline_report PUBLIC plumbline_format PRIVATE fmt::fmt)
target_include_directories(plumbline_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(plumbline_report PRIVATE PLUMBLINE_VERSION="${PROJECT_VERSION}")
plumbline_compile_together(plumbline_report LEVEL -O1)
