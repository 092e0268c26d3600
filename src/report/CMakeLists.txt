# The page's assets are compiled in, so that an installed tool needs no data file.
set(asset_list "")
foreach(asset affected.mustache entry.mustache grid.mustache page.mustache picture.mustache
              steps.mustache terms_line.mustache untested.mustache
              page.js rig.css stacked.css style.css)
  file(READ html/${asset} text)
  string(APPEND asset_list "{\"${asset}\", R\"asset(${text})asset\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html/${asset})
endforeach()
configure_file(html/assets.hpp.in generated/report/html/assets.hpp @ONLY)

add_library(plumbline_report STATIC
  cause.cpp comparison.cpp diagnosis.cpp figure.cpp fixes.cpp harm.cpp problems.cpp
  gtest.cpp json.cpp junit.cpp markdown.cpp operations.cpp sarif.cpp scan.cpp shaders.cpp
  subjects.cpp table.cpp terminal.cpp text.cpp view.cpp
  html/affected.cpp html/answers.cpp html/camera.cpp html/chain.cpp html/curve.cpp html/drawing.cpp
  html/entry.cpp html/error_plot.cpp html/gap.cpp html/geometry.cpp html/grid.cpp html/labels.cpp
  html/lists.cpp html/mesh.cpp html/motion.cpp html/mustache.cpp html/page.cpp html/roles.cpp
  html/scene.cpp html/terms.cpp html/ulp_map.cpp
  html/collision.cpp html/polygons.cpp html/closest.cpp html/directions.cpp html/quadrics.cpp html/regions.cpp)
target_link_libraries(plumbline_report PUBLIC plumbline_format PRIVATE fmt::fmt)
target_include_directories(plumbline_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(plumbline_report PRIVATE PLUMBLINE_VERSION="${PROJECT_VERSION}")
plumbline_compile_together(plumbline_report LEVEL -O1)
