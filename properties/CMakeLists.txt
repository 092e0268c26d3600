file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(plumbline_properties STATIC ${sources})
target_include_directories(plumbline_properties PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(plumbline_properties PUBLIC plumbline_check)

# These files only build cases and call the oracle, so build time matters more than their own speed.
plumbline_compile_together(plumbline_properties LEVEL -O1 BATCH 18)
