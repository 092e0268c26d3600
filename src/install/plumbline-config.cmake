# Gives plumbline::math, plumbline::sdk, plumbline_add_audit and, if it was built, plumbline::tool.

include("${CMAKE_CURRENT_LIST_DIR}/plumbline-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/PlumblineAudit.cmake")
