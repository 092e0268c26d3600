add_library(plumbline_shader STATIC
  program.cpp
  subject.cpp
  device/accurate_reruns.cpp
  device/buffer_layout.cpp
  device/built_ins.cpp
  device/dispatch.cpp
  device/float_behaviour.cpp
  device/runners.cpp
  frontend/binding.cpp
  frontend/excerpt.cpp
  frontend/globals.cpp
  frontend/glslang.cpp
  frontend/harness.cpp
  frontend/lists.cpp
  frontend/signature.cpp
  frontend/source.cpp
  frontend/tokens.cpp
  frontend/types.cpp
  spirv/fill_variables.cpp
  spirv/module.cpp
  spirv/poison_locals.cpp
  spirv/trace_built_ins.cpp)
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
