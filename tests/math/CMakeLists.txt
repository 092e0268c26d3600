plumbline_test(math
  SOURCES angles_test.cpp batch/segment_test.cpp batch/skin_test.cpp batch/transform_test.cpp
          bezier_test.cpp closest_test.cpp collision_test.cpp directions_test.cpp fabrik_test.cpp
          geometry_2d_test.cpp geometry_3d_test.cpp integers_test.cpp joints_test.cpp
          operators_test.cpp polygons_test.cpp polytope_test.cpp quadrics_test.cpp
          quaternion_test.cpp rays_test.cpp transform_test.cpp
  MANY_CASES BatchSegments.EasyAndHard*:Fabrik*.HardChains*
  LIBRARIES plumbline::math)

plumbline_test(math_skinning
  SOURCES skinning_test.cpp
  MANY_CASES *.ADeepChain*
  LIBRARIES plumbline::math Boost::headers)

plumbline_test(math_stages OPTIMISED
  SOURCES stages/fast_paths_test.cpp stages/numbers_test.cpp stages/simd_filter_test.cpp
          stages/stages_test.cpp stages/traps_test.cpp
  MANY_CASES UsuallyFiltered*:Traps.*
  NIGHTLY RarelyBig.*
  LIBRARIES plumbline::math Boost::headers)

# Compile flags only: linking with -ffast-math would flush subnormals in the whole process.
function(plumbline_caller name standard is_fast)
  add_library(caller_${name} OBJECT caller/caller.cpp)
  target_link_libraries(caller_${name} PRIVATE plumbline::math)
  target_include_directories(caller_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(caller_${name} PROPERTIES CXX_STANDARD ${standard})
  target_compile_definitions(caller_${name} PRIVATE
    CALLER=${name} CALLER_STANDARD=${standard} CALLER_IS_FAST=${is_fast})
  target_compile_options(caller_${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow ${ARGN})
endfunction()

plumbline_caller(strict 20 0 -fno-fast-math -ffp-contract=off)
plumbline_caller(cxx17 17 0 -O0)
plumbline_caller(fast_o0 20 1 -O0 -ffast-math -ffp-contract=fast)
plumbline_caller(fast_o2 20 1 -O2 -ffast-math -ffp-contract=fast)

# It replaces operator new, so it is a program of its own.
plumbline_test(math_caller
  SOURCES caller/caller_test.cpp
  LIBRARIES caller_fast_o0 caller_fast_o2 caller_cxx17 caller_strict plumbline::math)

# One file in both standards, in one program. It links only what a user would.
find_package(PkgConfig REQUIRED)
pkg_check_modules(vector_libraries QUIET IMPORTED_TARGET glm eigen3)
if(vector_libraries_FOUND OR "$ENV{PLUMBLINE_STRICT}" STREQUAL true)
  foreach(standard 17 20)
    set(target user_types_${standard})
    add_library(${target} OBJECT caller/user_types_test.cpp)
    set_target_properties(${target} PROPERTIES CXX_STANDARD ${standard})
    target_link_libraries(${target} PRIVATE plumbline::math PkgConfig::vector_libraries GTest::gtest)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE STANDARD=${standard})
    target_compile_options(${target} PRIVATE -O0 -Wall -Wextra -Wpedantic -Wshadow)
  endforeach()
  add_executable(user_types_test)
  target_link_libraries(user_types_test PRIVATE user_types_17 user_types_20 GTest::gtest_main)
  add_test(NAME math_user_types COMMAND user_types_test --gtest_brief=1)
  plumbline_sanitized_nightly(TESTS math_user_types
    PROGRAMS user_types_test user_types_17 user_types_20)
endif()

add_executable(math_example example.cpp)
target_link_libraries(math_example PRIVATE plumbline::math plumbline_options)
add_test(NAME math_example COMMAND math_example)
string(CONCAT example_output
  "^the segments cross at \\(1, 1\\)\n"
  "the planes have nothing in common\n"
  "the hand is at \\(1, 1, 0\\.5\\)\n$")
set_tests_properties(math_example PROPERTIES PASS_REGULAR_EXPRESSION "${example_output}")

plumbline_sanitized_nightly(TESTS math_caller math_stages
  PROGRAMS math_caller_test caller_strict caller_cxx17 caller_fast_o0 caller_fast_o2 math_stages_test)

if(NOT PLUMBLINE_SANITIZE)
  add_test(NAME math_surface COMMAND Python3::Interpreter -B
    ${CMAKE_CURRENT_SOURCE_DIR}/surface_test.py ${CMAKE_NM} $<TARGET_FILE:plumbline_math>)
endif()
