# The page's assets are compiled in, so that an installed tool needs no data file.
set(asset_list "")
foreach(asset affected.mustache finding.mustache grid.mustache page.mustache picture.mustache
              steps.mustache terms_line.mustache untested.mustache
              page.js rig.css stacked.css style.css)
  file(READ html/assets/${asset} text)
  string(APPEND asset_list "{\"${asset}\", R\"asset(${text})asset\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html/assets/${asset})
endforeach()
configure_file(html/assets/assets.hpp.in generated/report/html/assets.hpp @ONLY)

add_library(plumbline_report STATIC
  scan.cpp text.cpp
  content/cause.cpp content/content.cpp content/findings.cpp content/harm.cpp content/notes.cpp
  content/problems.cpp content/rows.cpp
  formats/junit.cpp formats/markdown.cpp formats/operation.cpp formats/sarif.cpp formats/tables.cpp
  formats/terminal.cpp
  result/fixes.cpp result/gtest.cpp result/json.cpp result/problems.cpp result/replay.cpp
  result/symptom.cpp
  html/operations/chain.cpp html/operations/closest.cpp html/operations/collision.cpp
  html/operations/curves.cpp html/operations/directions.cpp html/operations/drawing.cpp
  html/operations/frames.cpp html/operations/from_roles.cpp html/operations/planes.cpp
  html/operations/polygons.cpp html/operations/polytopes.cpp html/operations/predicates.cpp
  html/operations/rays.cpp html/operations/rotations.cpp html/operations/segments.cpp
  html/operations/shapes.cpp html/operations/transforms.cpp
  html/page/affected_table.cpp html/page/case_tables.cpp html/page/finding.cpp
  html/page/glossary.cpp html/page/grid.cpp html/page/lists.cpp html/page/mustache.cpp
  html/page/page.cpp
  html/pictures/case_picture.cpp html/pictures/error_plot.cpp html/pictures/mesh.cpp
  html/pictures/ulp_map.cpp
  html/scene/gap.cpp html/scene/labels.cpp html/scene/painter.cpp html/scene/panels.cpp)
target_link_libraries(plumbline_report PUBLIC plumbline_format PRIVATE fmt::fmt)
target_include_directories(plumbline_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(plumbline_report PRIVATE PLUMBLINE_VERSION="${PROJECT_VERSION}")
plumbline_compile_together(plumbline_report LEVEL -O1)
