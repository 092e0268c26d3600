# Where the installed tool's own files go, which the tool is compiled to know.

# It sets cache variables, which a parent project that installs nothing of ours should not get.
if(PLUMBLINE_SUITE OR PLUMBLINE_INSTALL)
  include(GNUInstallDirs)

  # What the tool compiles or reads at run time, laid out as in the checkout.
  set(plumbline_sources_dir ${CMAKE_INSTALL_DATADIR}/plumbline)
  file(RELATIVE_PATH plumbline_bin_to_sources
    ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/plumbline)

  set(plumbline_runtime_dir ${CMAKE_INSTALL_LIBDIR}/plumbline)
  file(RELATIVE_PATH plumbline_bin_to_runtime
    ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/plumbline)
endif()

# `plumbline fuzz` links every subject with the first list, and our own with the second as well.
set(plumbline_runtime_targets
  plumbline_fuzz_runtime plumbline_fuzz plumbline_engine plumbline_exact_run plumbline_child_subjects
  plumbline_properties plumbline_format plumbline_os plumbline_check plumbline_oracle)
set(plumbline_built_in_subjects_targets plumbline_subjects plumbline_math)
