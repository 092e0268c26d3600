# It compiles the kernels only to see their rules, so optimising would be a waste.
add_executable(proof_constants constants.cpp)
target_compile_options(proof_constants PRIVATE -O0)
target_link_libraries(proof_constants PRIVATE plumbline_math plumbline_options Boost::headers)

# The constants do not depend on the compiler, so one build is enough.
plumbline_not_sanitized(proof_constants)
if(NOT PLUMBLINE_SANITIZE)
  add_test(NAME proofs COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/proofs_test.py)
  set_tests_properties(proofs PROPERTIES ENVIRONMENT PLUMBLINE_BIN=$<TARGET_FILE_DIR:proof_constants>)
endif()
