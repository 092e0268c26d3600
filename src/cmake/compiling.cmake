# How the tool and its tests are compiled, so that a first build is short.

# Most of the time for one file goes to the standard library's headers and templates. So a target's
# files are compiled together, and two of them must not give the same name to private things.
option(PLUMBLINE_UNITY "Compile the files of each of the tool's folders together" ON)

# plumbline_compile_together(TARGET [LEVEL -O0|-O1] [BATCH files])
#
# LEVEL is for code that an audit spends little time in. A debug build ignores it.
function(plumbline_compile_together target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LEVEL;BATCH" "")
  if(NOT arg_BATCH)
    set(arg_BATCH 0)
  endif()
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${PLUMBLINE_UNITY} UNITY_BUILD_BATCH_SIZE ${arg_BATCH})
  if(arg_LEVEL)
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:${arg_LEVEL}>)
  endif()

  # g++ takes each file of a unity build for a header, and warns of its private types.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
