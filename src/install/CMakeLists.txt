# No installed file depends on the prefix, so the prefix can be moved.

get_target_property(math_links plumbline_math LINK_LIBRARIES)
if("hwy::hwy" IN_LIST math_links)
  set(uses_highway ON)
else()
  set(uses_highway OFF)
endif()

include(library.cmake)
if(PLUMBLINE_SUITE)
  include(tool.cmake)
endif()
if(PLUMBLINE_SUITE AND PROJECT_IS_TOP_LEVEL)
  include(deb.cmake)
endif()
