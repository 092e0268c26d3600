# Gives plumbline::math, plumbline::sdk, plumbline_add_audit and, if the suite was built,
# plumbline::tool and plumbline::generators.

include("${CMAKE_CURRENT_LIST_DIR}/plumbline-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/PlumblineAudit.cmake")
