plumbline_test(oracle
  SOURCES exact_test.cpp rounding_test.cpp ball_test.cpp
  LIBRARIES plumbline_oracle Boost::headers ${MPFR_LIBRARY} ${GMP_LIBRARY})
