find_package(rapidcheck REQUIRED)

# It links what a user would, and so sees no private header.
add_executable(generators_test generators_test.cpp)
target_link_libraries(generators_test PRIVATE
  plumbline::generators plumbline::math rapidcheck GTest::gtest_main)
target_compile_options(generators_test PRIVATE -O0 -Wall -Wextra -Wpedantic -Wshadow)
add_test(NAME generators COMMAND generators_test --gtest_brief=1)
