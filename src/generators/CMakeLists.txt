# The work is in the libraries that it calls, so it is not optimised.
add_library(plumbline_generators_source STATIC source.cpp)
target_include_directories(plumbline_generators_source PRIVATE include)
target_link_libraries(plumbline_generators_source PRIVATE
  plumbline_child_subjects plumbline_properties plumbline_format)
plumbline_compile_together(plumbline_generators_source LEVEL -O0)

# Of the engine it takes only the shrinker's object. The rest would make users link with TBB.
target_sources(plumbline_generators_source PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:plumbline_engine>,INCLUDE,/simplify[.]cpp[.]o$>")

# Users get the tool's libraries, but not their headers or their flags.
add_library(plumbline_generators INTERFACE)
add_library(plumbline::generators ALIAS plumbline_generators)
target_include_directories(plumbline_generators INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(plumbline_generators INTERFACE
  plumbline_sdk $<BUILD_INTERFACE:plumbline_generators_source>)
