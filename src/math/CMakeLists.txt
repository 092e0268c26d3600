# The math library. The sources here and in the first group of folders define the public functions.
#
#   fabrik, polygons, polytope, quadrics, skinning    the operations that take several files
#   batch      the calls over arrays; start at simd.hpp
#
#   kernels    each rounded operation's formula, over any number type
#   exact      the stages that run a kernel until its answer is sure; start at stages.hpp
#   simd       a faster filter in front of those stages; start at single.hpp
#   bounded    the formulas of the operations that are not correctly rounded; start at scalar.hpp

# The value types and the error bounds, which the suite may know without knowing the math.
add_library(plumbline_types INTERFACE)
target_include_directories(plumbline_types INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

add_library(plumbline_math STATIC
  angles.cpp
  batch/geometry.cpp
  batch/meshes.cpp
  batch/rays_rotations.cpp
  batch/simd.cpp
  bezier.cpp
  bounded/frames.cpp
  circumspheres.cpp
  closest.cpp
  collision.cpp
  cxx17_overloads.cpp
  decompose.cpp
  directions.cpp
  exact/big.cpp
  fabrik/fabrik.cpp
  float_state.cpp
  geometry_2d.cpp
  integers.cpp
  joints.cpp
  look_at.cpp
  planes.cpp
  polygons/area.cpp
  polygons/hull.cpp
  polygons/point_in_polygon.cpp
  polytope/corners.cpp
  polytope/kdop.cpp
  quadrics/capsule_cylinder.cpp
  quadrics/equations.cpp
  quaternion.cpp
  rays.cpp
  skinning/filter.cpp
  skinning/palette.cpp
  skinning/vertex.cpp
  transform.cpp)
add_library(plumbline::math ALIAS plumbline_math)
# A target that names no standard gets C++20, on which it may rely for std::span.
target_compile_features(plumbline_math
  PRIVATE cxx_std_20
  INTERFACE "$<IF:$<BOOL:$<TARGET_PROPERTY:CXX_STANDARD>>,cxx_std_17,cxx_std_20>")
target_link_libraries(plumbline_math
  PUBLIC plumbline_types
  PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:plumbline_options>)
set_target_properties(plumbline_math PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Boost's integers come with this header, and take a second to parse. A few sources need neither.
target_precompile_headers(plumbline_math PRIVATE exact/stages.hpp)
set_source_files_properties(
  batch/rays_rotations.cpp
  batch/geometry.cpp batch/meshes.cpp batch/simd.cpp bezier.cpp fabrik/fabrik.cpp float_state.cpp
  skinning/palette.cpp cxx17_overloads.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# The vector code would crash without this option of binutils 2.38; compiler.hpp says why.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move PLUMBLINE_UNALIGNED_MOVES)
  if(PLUMBLINE_UNALIGNED_MOVES)
    target_compile_options(plumbline_math PRIVATE -Wa,-muse-unaligned-vector-move)
    target_compile_definitions(plumbline_math PRIVATE PLUMBLINE_UNALIGNED_MOVES)
  endif()
endif()

# Only Highway's headers are used, so that a user's program has nothing more to link.
find_package(hwy 1.0.3 CONFIG QUIET)
if(hwy_FOUND)
  target_compile_definitions(plumbline_math PRIVATE PLUMBLINE_HIGHWAY)
  get_target_property(highway_headers hwy::hwy INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(plumbline_math SYSTEM PRIVATE ${highway_headers})
else()
  message(STATUS "No Highway 1.0.3 or later was found, so Plumbline's batch calls are plain loops")
endif()
