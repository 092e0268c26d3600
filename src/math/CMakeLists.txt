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

# Only Highway's headers are used, so that a user's program has nothing more to link.
if(PLUMBLINE_SUITE)
  find_package(hwy 1.0.3 REQUIRED)
else()
  find_package(hwy 1.0.3 QUIET)
endif()
if(hwy_FOUND)
  target_compile_definitions(plumbline_math PRIVATE PLUMBLINE_HIGHWAY)
  get_target_property(highway_headers hwy::hwy INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(plumbline_math SYSTEM PRIVATE ${highway_headers})
else()
  message(STATUS "Highway was not found, so Plumbline's batch calls will be plain loops")
endif()
