add_library(plumbline_ops INTERFACE)
target_include_directories(plumbline_ops INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(plumbline_ops INTERFACE plumbline_types)
