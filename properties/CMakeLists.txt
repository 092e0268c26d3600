file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(plumbline_properties STATIC ${sources})
target_include_directories(plumbline_properties PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(plumbline_properties PUBLIC plumbline_check)

# These files only build cases and call the oracle, so build time matters more than their own speed.
target_compile_options(plumbline_properties PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
target_precompile_headers(plumbline_properties PRIVATE common.hpp)
