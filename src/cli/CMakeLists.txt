add_executable(plumbline
  commands/audit.cpp commands/equiv.cpp commands/eval.cpp commands/fuzz.cpp commands/generate.cpp
  commands/merge.cpp commands/ops.cpp commands/report.cpp commands/rig.cpp commands/scan.cpp
  arguments.cpp baselines.cpp causes.cpp complete.cpp finish.cpp grammar.cpp hosts.cpp main.cpp
  offline.cpp output.cpp provers.cpp sanitize.cpp shards.cpp subjects.cpp terminal.cpp
  exact_builds.cpp)
add_executable(plumbline::tool ALIAS plumbline)

# A parent project's -ffast-math would flush the tool's subnormals to zero.
target_link_options(plumbline PRIVATE -fno-fast-math)
target_compile_definitions(plumbline PRIVATE PLUMBLINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(plumbline PRIVATE
  plumbline_engine plumbline_properties plumbline_report plumbline_subjects CLI11::CLI11 fmt::fmt)
target_link_libraries(plumbline PRIVATE
  plumbline_campaign plumbline_equiv plumbline_explain plumbline_math plumbline_rig plumbline_scan
  plumbline_shader)
plumbline_compile_together(plumbline LEVEL -O1)
