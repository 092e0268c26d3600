plumbline_test(faults
  SOURCES controls_test.cpp rare_faults_test.cpp textbook_test.cpp verdicts_test.cpp wrong_replies_test.cpp
    collision_test.cpp polygons_test.cpp closest_test.cpp directions_test.cpp quadrics_test.cpp regions_test.cpp
  LIBRARIES plumbline_suite plumbline_fuzz plumbline_sdk)

# These are statistics over many cases. The code that they run is sanitized by the other tests.
set_tests_properties(faults PROPERTIES LABELS many_cases)

plumbline_script_test(sound sound_test.py Quick LABEL many_cases)
plumbline_script_test(sound_long sound_test.py Long LABEL nightly)
plumbline_script_test(rays rays_test.py LABEL many_cases)

add_executable(sound_subject sound/subject.cpp)
target_link_libraries(sound_subject PRIVATE plumbline_sdk plumbline_options)
plumbline_not_sanitized(sound_subject)

add_test(NAME planting COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/planting_test.py)
set_tests_properties(planting PROPERTIES ENVIRONMENT PLUMBLINE_BIN=$<TARGET_FILE_DIR:plumbline>)

# campaign.py has clang link this with each planted fault, and with the libraries in hunter.json.
find_package(rapidcheck REQUIRED)
add_library(hunter STATIC hunter.cpp)
target_link_libraries(hunter PRIVATE plumbline_suite plumbline_fuzz_runtime plumbline::generators rapidcheck)

plumbline_not_sanitized(faults_test fuzz_benchmark)
plumbline_only_nightly(hunter)

set(libraries
  generators_source fuzz_runtime fuzz exact_run engine subjects child_subjects properties format os check
  oracle math)
list(TRANSFORM libraries PREPEND plumbline_)
list(APPEND libraries hunter rapidcheck TBB::tbb)
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_LINKER_FILE:\\0>")
list(APPEND libraries ${MPFR_LIBRARY} ${GMP_LIBRARY})
list(JOIN libraries "\", \"" libraries)
file(GENERATE OUTPUT hunter.json CONTENT "[\"${libraries}\"]\n")

if(NOT PLUMBLINE_SANITIZE)
  add_test(NAME planted COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/campaign.py
    --quick --seeds 1 --cases 20000 --jobs 1 --build ${PROJECT_BINARY_DIR})
  set_tests_properties(planted PROPERTIES LABELS nightly)
endif()

# For coverage.py. Its own objects take the place of the library's. Inline functions of the public
# headers are compiled in single_calls.cpp.
get_target_property(covered plumbline_math SOURCES)
list(TRANSFORM covered PREPEND ${PROJECT_SOURCE_DIR}/src/math/)
list(APPEND covered ${PROJECT_SOURCE_DIR}/src/subjects/ours/single_calls.cpp)
add_library(covered_math OBJECT EXCLUDE_FROM_ALL ${covered})
target_compile_options(covered_math PRIVATE --coverage -O0)
target_compile_definitions(covered_math PRIVATE $<TARGET_PROPERTY:plumbline_math,COMPILE_DEFINITIONS>)
target_include_directories(covered_math PRIVATE $<TARGET_PROPERTY:plumbline_math,INCLUDE_DIRECTORIES>)
target_link_libraries(covered_math PRIVATE plumbline_suite plumbline_math Boost::headers)

# clang-tidy would otherwise read each of these files twice.
set_target_properties(covered_math PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(covered_audit EXCLUDE_FROM_ALL covered.cpp)
target_link_libraries(covered_audit PRIVATE covered_math plumbline_suite)
target_link_options(covered_audit PRIVATE --coverage)
