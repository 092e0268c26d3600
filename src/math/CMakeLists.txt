# The value types and the error bounds, which the suite may know without knowing the math.
add_library(plumbline_types INTERFACE)
target_include_directories(plumbline_types INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

add_library(plumbline_math STATIC
  angles.cpp
  batch/geometry.cpp
  batch/meshes.cpp
  batch/simd.cpp
  bezier.cpp
  closest_3d.cpp
  decompose.cpp
  exact/big.cpp
  fabrik/fabrik.cpp
  float_state.cpp
  geometry_2d.cpp
  integers.cpp
  kdop.cpp
  planes.cpp
  polytope.cpp
  quaternion.cpp
  rays.cpp
  skinning/palette.cpp
  skinning/vertex.cpp
  transform.cpp)
add_library(plumbline::math ALIAS plumbline_math)
target_compile_features(plumbline_math PUBLIC cxx_std_20)
target_link_libraries(plumbline_math
  PUBLIC plumbline_types
  PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:plumbline_options>)
set_target_properties(plumbline_math PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Only batch/ refers to Highway, so a program that makes no batch call links without it.
if(PLUMBLINE_SUITE)
  find_package(hwy REQUIRED)
else()
  find_package(hwy QUIET)
endif()
if(hwy_FOUND)
  target_compile_definitions(plumbline_math PRIVATE PLUMBLINE_HIGHWAY)
  target_link_libraries(plumbline_math PRIVATE hwy::hwy)
else()
  message(STATUS "Highway was not found, so Plumbline's batch calls will be plain loops")
endif()
