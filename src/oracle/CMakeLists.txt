find_library(GMP_LIBRARY gmp REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)

add_library(plumbline_oracle STATIC ball.cpp exact.cpp linear.cpp rounding.cpp)
target_link_libraries(plumbline_oracle
  PUBLIC plumbline_options
  PRIVATE Boost::headers ${MPFR_LIBRARY} ${GMP_LIBRARY})
