add_library(plumbline_subjects STATIC
  in_process.cpp
  ours.cpp
  textbook/animation.cpp
  textbook/geometry.cpp
  textbook/skinning.cpp
  textbook/transform.cpp)
target_link_libraries(plumbline_subjects PUBLIC plumbline_check PRIVATE plumbline_math)
