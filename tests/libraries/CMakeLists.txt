find_package(PkgConfig REQUIRED)

# The tool compiles a binding, and libraries_test.py a reproducer, against the copy under test. This
# target is never built, and only shows them to the linter.
function(plumbline_library_sources name)
  file(GLOB sources
    ${PROJECT_SOURCE_DIR}/src/subjects/libraries/${name}.cpp reproducers/${name}.cpp ${name}.cpp)
  add_library(binding_${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(binding_${name} PRIVATE plumbline::sdk plumbline_options ${ARGN})
endfunction()

foreach(module IN ITEMS glm eigen3 bullet box2d Imath cglm geos)
  pkg_check_modules(${module} QUIET IMPORTED_TARGET ${module})
  if(${module}_FOUND)
    string(TOLOWER ${module} name)
    string(REPLACE eigen3 eigen name ${name})
    plumbline_library_sources(${name} PkgConfig::${module})
  endif()
endforeach()

pkg_check_modules(ccd QUIET IMPORTED_TARGET ccd)
if(ccd_FOUND)
  plumbline_library_sources(libccd PkgConfig::ccd)
endif()

find_path(CLIPPER_HEADERS polyclipping/clipper.hpp)
if(CLIPPER_HEADERS)
  plumbline_library_sources(clipper)
  target_include_directories(binding_clipper SYSTEM PRIVATE ${CLIPPER_HEADERS})
endif()

plumbline_library_sources(boost_geometry Boost::headers)
find_path(CGAL_HEADERS CGAL/version.h)
if(CGAL_HEADERS)
  add_library(cgal_flags INTERFACE)
  target_include_directories(cgal_flags SYSTEM INTERFACE ${CGAL_HEADERS})
  target_compile_options(cgal_flags INTERFACE -frounding-math)
  target_link_libraries(cgal_flags INTERFACE ${MPFR_LIBRARY} ${GMP_LIBRARY})
  plumbline_library_sources(cgal cgal_flags)
  plumbline_library_sources(cgal_composed cgal_flags)
endif()

# Tests for each library, so that CTest lists a missing one as skipped. The nightly one runs all of
# a library's checks.
foreach(name IN ITEMS Cgal Eigen Glm Bullet Box2d Imath Cglm Geos BoostGeometry Clipper Libccd
    Three GlMatrix Earcut Poly2tri)
  plumbline_script_test(libraries_${name}_nightly libraries_test.py ${name} LABEL nightly)
endforeach()

# The quick one runs the examples of known.toml, and one audit where the binding compiles in seconds.
function(plumbline_quick_library_tests audit)
  foreach(name IN LISTS ARGN)
    plumbline_script_test(libraries_${name} libraries_test.py ${name} -k test_the_examples ${audit}
      LABEL many_cases)
  endforeach()
endfunction()
plumbline_quick_library_tests("-k;test_the_default_audit" Glm Box2d Cglm Geos)
plumbline_quick_library_tests("-k;test_a_short_audit" Three GlMatrix Earcut Poly2tri)
plumbline_quick_library_tests("" Bullet Imath BoostGeometry Clipper Libccd)

plumbline_script_test(libraries_Naming libraries_test.py Naming LABEL many_cases)
plumbline_script_test(libraries_Known libraries_test.py Known LABEL many_cases)
