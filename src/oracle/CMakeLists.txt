add_library(plumbline_oracle STATIC ball.cpp convex.cpp exact.cpp linear.cpp rounding.cpp)
target_link_libraries(plumbline_oracle
  PUBLIC plumbline_options
  PRIVATE Boost::headers ${MPFR_LIBRARY} ${GMP_LIBRARY})
target_include_directories(plumbline_oracle SYSTEM PRIVATE ${MPFR_INCLUDE_DIR} ${GMP_INCLUDE_DIR})
plumbline_compile_together(plumbline_oracle)
