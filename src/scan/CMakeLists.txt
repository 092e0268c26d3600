add_library(plumbline_scan STATIC
  access.cpp
  behaviour.cpp
  binding.cpp
  calls.cpp
  conversions.cpp
  easy_cases.cpp
  effects.cpp
  flags.cpp
  function.cpp
  helpers.cpp
  known.cpp
  lists.cpp
  parts.cpp
  probe.cpp
  probe_build.cpp
  reader.cpp
  recognition.cpp
  roles.cpp
  samples.cpp
  scan.cpp
  seal.cpp
  signatures.cpp
  views.cpp
  wiring.cpp
  words.cpp)
target_link_libraries(plumbline_scan
  PUBLIC plumbline_exact_run
  PRIVATE plumbline_engine plumbline_report fmt::fmt)
plumbline_compile_together(plumbline_scan LEVEL -O1)
