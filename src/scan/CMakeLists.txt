add_library(plumbline_scan STATIC
  conversions.cpp
  function.cpp
  name_words.cpp
  scan.cpp
  probing/access.cpp
  probing/behaviour.cpp
  probing/probe.cpp
  probing/probe_build.cpp
  probing/roles.cpp
  probing/safety.cpp
  probing/samples.cpp
  reading/flags.cpp
  reading/lists.cpp
  reading/parts.cpp
  reading/reader.cpp
  reading/signatures.cpp
  recognition/derived_inputs.cpp
  recognition/easy_cases.cpp
  recognition/hints.cpp
  recognition/mapping.cpp
  recognition/recognition.cpp
  recognition/scoring.cpp
  writing/binding.cpp
  writing/calls.cpp
  writing/helpers.cpp
  writing/probe_source.cpp
  writing/storage.cpp)
target_link_libraries(plumbline_scan
  PUBLIC plumbline_exact_run
  PRIVATE plumbline_engine plumbline_report fmt::fmt)
plumbline_compile_together(plumbline_scan LEVEL -O1)
