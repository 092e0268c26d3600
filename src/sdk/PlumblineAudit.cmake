# plumbline_add_audit(NAME SOURCES file... [LIBRARIES target...] [OPTIONS argument...])
#
# Builds the subject NAME with your project's compiler and flags, and adds the CTest test NAME,
# which runs `plumbline audit OPTIONS` on it in the current source directory.
#
# The tool is PLUMBLINE_PROGRAM if that is set, else the target plumbline::tool or plumbline if
# your build has one, else the program in this checkout's build/bin or on the PATH.
function(plumbline_add_audit name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;OPTIONS")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "usage: plumbline_add_audit(NAME SOURCES file... [LIBRARIES target...] [OPTIONS argument...])")
  endif()

  get_filename_component(src ${CMAKE_CURRENT_FUNCTION_LIST_DIR} DIRECTORY)
  add_executable(${name} ${arg_SOURCES})
  target_compile_features(${name} PRIVATE cxx_std_17)
  if(TARGET plumbline::sdk)
    get_target_property(installed plumbline::sdk IMPORTED)
  else()
    set(installed OFF)
  endif()
  if(installed)
    target_link_libraries(${name} PRIVATE plumbline::sdk)
  else()
    target_include_directories(${name} SYSTEM PRIVATE
      ${src}/sdk/include ${src}/ops/include ${src}/math/include)
  endif()
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})

  set(tool_target plumbline)
  if(TARGET plumbline::tool)
    set(tool_target plumbline::tool)
  endif()
  if(TARGET ${tool_target} AND NOT PLUMBLINE_PROGRAM)
    set(tool $<TARGET_FILE:${tool_target}>)
    add_dependencies(${name} ${tool_target})
  else()
    find_program(PLUMBLINE_PROGRAM plumbline HINTS ${src}/../build/bin REQUIRED)
    set(tool ${PLUMBLINE_PROGRAM})
  endif()

  add_test(NAME ${name}
    COMMAND ${tool} audit ${arg_OPTIONS} -- $<TARGET_FILE:${name}>
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
