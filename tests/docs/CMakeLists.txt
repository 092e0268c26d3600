find_package(Python3 REQUIRED COMPONENTS Interpreter)

foreach(name Pages Examples)
  add_test(NAME docs_${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py ${name})
  set_property(TEST docs_${name} PROPERTY LABELS many_cases)
  set_property(TEST docs_${name} PROPERTY ENVIRONMENT
    PLUMBLINE_BIN=$<TARGET_FILE_DIR:plumbline>
    PLUMBLINE_MATH=$<TARGET_FILE:plumbline_math>
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli
    XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
endforeach()

# These fill the cache with the subjects that take longest to compile.
set_property(TEST docs_Examples PROPERTY DEPENDS
  own_campaign libraries_Cgal libraries_Eigen libraries_Glm libraries_Bullet libraries_Imath
  libraries_BoostGeometry)
