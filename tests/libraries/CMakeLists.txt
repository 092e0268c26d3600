find_package(PkgConfig REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# The tool compiles a binding itself. Its target here is never built, and only shows it to the linter.
function(plumbline_library_sources name)
  add_library(binding_${name} OBJECT EXCLUDE_FROM_ALL
    ${PROJECT_SOURCE_DIR}/src/subjects/libraries/${name}.cpp)
  target_link_libraries(binding_${name} PRIVATE plumbline::sdk plumbline_options ${ARGN})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/reproducers/${name}.cpp)
    add_executable(reproduce_${name} reproducers/${name}.cpp)
    target_link_libraries(reproduce_${name} PRIVATE plumbline_options ${ARGN})
    set_target_properties(reproduce_${name} PROPERTIES EXCLUDE_FROM_ALL ${PLUMBLINE_SANITIZE})
  endif()
endfunction()

foreach(module IN ITEMS glm eigen3 bullet box2d Imath cglm geos)
  pkg_check_modules(${module} QUIET IMPORTED_TARGET ${module})
  if(${module}_FOUND)
    string(TOLOWER ${module} name)
    string(REPLACE eigen3 eigen name ${name})
    plumbline_library_sources(${name} PkgConfig::${module})
  endif()
endforeach()

plumbline_library_sources(boost_geometry Boost::headers)
find_path(CGAL_HEADERS CGAL/version.h)
if(CGAL_HEADERS)
  add_library(cgal_flags INTERFACE)
  target_include_directories(cgal_flags SYSTEM INTERFACE ${CGAL_HEADERS})
  target_compile_options(cgal_flags INTERFACE -frounding-math)
  target_link_libraries(cgal_flags INTERFACE ${MPFR_LIBRARY} ${GMP_LIBRARY})
  plumbline_library_sources(cgal cgal_flags)
endif()

# A test for each library, so that CTest lists a missing one as skipped.
foreach(name IN ITEMS Cgal Eigen Glm Bullet Box2d Imath Cglm Geos BoostGeometry Three GlMatrix Naming)
  add_test(NAME libraries_${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/libraries_test.py ${name})
  set_tests_properties(libraries_${name} PROPERTIES
    LABELS many_cases
    SKIP_REGULAR_EXPRESSION "OK \\(skipped="
    ENVIRONMENT "PLUMBLINE_BIN=$<TARGET_FILE_DIR:plumbline>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
endforeach()
