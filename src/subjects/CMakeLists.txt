add_library(plumbline_subjects STATIC
  batch.cpp
  in_process.cpp
  ours.cpp
  textbook/animation.cpp
  textbook/geometry.cpp
  textbook/integers.cpp
  textbook/skinning.cpp
  textbook/transform.cpp)
target_link_libraries(plumbline_subjects PUBLIC plumbline_check PRIVATE plumbline_math)

find_package(Boost 1.74 REQUIRED COMPONENTS filesystem)
find_package(Threads REQUIRED)

add_library(plumbline_child_subjects STATIC
  compile.cpp
  in_child.cpp
  installation.cpp
  joined.cpp
  libraries.cpp
  process/child.cpp
  process/protocol.cpp
  process/spawn.cpp
  process/worker.cpp)
set_property(SOURCE installation.cpp PROPERTY COMPILE_DEFINITIONS
  PLUMBLINE_CHECKOUT="${PROJECT_SOURCE_DIR}"
  PLUMBLINE_BIN_TO_SOURCES="${plumbline_bin_to_sources}"
  PLUMBLINE_BIN_TO_RUNTIME="${plumbline_bin_to_runtime}")
target_link_libraries(plumbline_child_subjects
  PUBLIC plumbline_check
  PRIVATE plumbline_format plumbline_sdk Boost::filesystem Threads::Threads)
target_link_libraries(plumbline_subjects PUBLIC plumbline_child_subjects)
