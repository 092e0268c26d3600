# No installed file depends on the prefix, so the prefix can be moved.

include(library.cmake)
if(PLUMBLINE_SUITE)
  include(tool.cmake)
  include(generators.cmake)
endif()
if(PLUMBLINE_SUITE AND PROJECT_IS_TOP_LEVEL)
  include(deb.cmake)
endif()
