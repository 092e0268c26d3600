# plumbline_add_audit(NAME SOURCES file... [LIBRARIES target...] [OPTIONS argument...])
#
# Builds the subject NAME with your project's compiler and flags, and adds the CTest test NAME,
# which runs `plumbline audit OPTIONS` on it in the current source directory.
#
# The tool is PLUMBLINE_PROGRAM if that is set, else the target plumbline::tool or plumbline if
# your build has one, else the program in this checkout's build/bin or on the PATH.
#
# If the subject checks functions of its own, or OPTIONS has --explain, the tool builds its exact
# build after each link. That needs clang and LLVM's development files.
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

  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    _plumbline_add_exact_build(${name} "${tool}" ${arg_OPTIONS})
  endif()

  add_test(NAME ${name}
    COMMAND ${tool} audit ${arg_OPTIONS} -- $<TARGET_FILE:${name}>
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

# The tool reads each file's flags from compile_commands.json, and the rest from the record of
# the link. So the exact build is made just as the program was, and whenever that is linked again.
function(_plumbline_add_exact_build name tool)
  if(NOT tool MATCHES "^\\$<" AND NOT EXISTS "${tool}")
    return()
  endif()

  set(options ${ARGN})
  list(FILTER options INCLUDE REGEX "^--explain$")
  set(archives ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}-archives-$<CONFIG>.txt)
  set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS "${tool}")
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM COMMAND "${tool}" --exact-build
    $<TARGET_FILE:${name}> ${CMAKE_BINARY_DIR}/compile_commands.json ${archives} ${options})

  # A library may be defined, or linked, later on.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==]
    CALL _plumbline_record_build ${name} [==[${archives}]==])")
endfunction()

# Sets `result` to the project's own targets that `target` names. Those that a generator expression
# leaves out do no harm, since the link has the last word.
function(_plumbline_targets_used_by target result)
  get_property(linked TARGET ${target} PROPERTY LINK_LIBRARIES)
  get_property(passed_on TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  list(FILTER sources INCLUDE REGEX "TARGET_OBJECTS")
  string(REGEX MATCHALL "([A-Za-z0-9_.+-]|::)+" words "${linked};${passed_on};${sources}")

  set(used "")
  foreach(word IN LISTS words)
    if(TARGET ${word})
      get_target_property(real_name ${word} NAME)
      get_target_property(imported ${word} IMPORTED)
      if(NOT imported AND NOT real_name MATCHES "^plumbline_(math|ops|sdk|types)$")
        list(APPEND used ${real_name})
      endif()
    endif()
  endforeach()
  set(${result} "${used}" PARENT_SCOPE)
endfunction()

function(_plumbline_record_link target)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/record_link.sh)
  foreach(property C_LINKER_LAUNCHER CXX_LINKER_LAUNCHER)
    get_property(launcher TARGET ${target} PROPERTY ${property})
    if(NOT launcher MATCHES "record_link\\.sh")
      set_property(TARGET ${target} APPEND PROPERTY ${property} sh ${script})
    endif()
  endforeach()
endfunction()

# The file `archives` gets a line for each static library: its path, then its object files.
function(_plumbline_record_build name archives)
  set(lines "")
  set(seen ${name})
  set(waiting ${name})
  while(NOT waiting STREQUAL "")
    list(POP_FRONT waiting target)
    get_target_property(type ${target} TYPE)
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    if(type STREQUAL "STATIC_LIBRARY")
      string(APPEND lines "$<TARGET_FILE:${target}>;$<TARGET_OBJECTS:${target}>\n")
    elseif(type STREQUAL "SHARED_LIBRARY" OR target STREQUAL name)
      _plumbline_record_link(${target})
    endif()

    _plumbline_targets_used_by(${target} used)
    list(REMOVE_ITEM used ${seen})
    list(REMOVE_DUPLICATES used)
    list(APPEND seen ${used})
    list(APPEND waiting ${used})
  endwhile()
  file(GENERATE OUTPUT ${archives} CONTENT "${lines}")
endfunction()
