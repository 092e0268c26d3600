add_library(plumbline_shader STATIC
  binding.cpp
  built_ins.cpp
  cells.cpp
  corrections.cpp
  device.cpp
  function.cpp
  glslang.cpp
  globals.cpp
  harness.cpp
  lists.cpp
  locals.cpp
  module.cpp
  probe.cpp
  program.cpp
  signature.cpp
  source.cpp
  stores.cpp
  subject.cpp
  tokens.cpp
  tracing.cpp
  types.cpp
  unit.cpp)
target_link_libraries(plumbline_shader
  PUBLIC plumbline_child_subjects
  PRIVATE plumbline_format fmt::fmt Threads::Threads)
plumbline_compile_together(plumbline_shader LEVEL -O1)

# The tool compiles this on first use, and so needs no Vulkan itself. The target is for clang-tidy.
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan.h)
if(VULKAN_INCLUDE_DIR)
  add_library(plumbline_shader_runner OBJECT EXCLUDE_FROM_ALL runner/main.cpp)
  target_link_libraries(plumbline_shader_runner PRIVATE plumbline_options)
endif()
