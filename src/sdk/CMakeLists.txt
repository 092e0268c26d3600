add_library(plumbline_sdk INTERFACE)
add_library(plumbline::sdk ALIAS plumbline_sdk)
target_include_directories(plumbline_sdk INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(plumbline_sdk INTERFACE cxx_std_17)
target_link_libraries(plumbline_sdk INTERFACE plumbline_ops)

include(PlumblineAudit.cmake)
