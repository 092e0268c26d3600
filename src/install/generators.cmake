# plumbline::generators, which links the libraries that are installed for fuzzing.

# Building the tool is enough to install.
add_dependencies(plumbline plumbline_generators_source)
install(FILES $<TARGET_FILE:plumbline_generators_source> DESTINATION ${plumbline_runtime_dir})
install(DIRECTORY ../generators/include/ TYPE INCLUDE)

set(archives ${plumbline_runtime_targets})
list(FILTER archives EXCLUDE REGEX "fuzz|engine|exact_run")
list(PREPEND archives plumbline_generators_source)
list(TRANSFORM archives REPLACE ".+" "$<INSTALL_PREFIX>/${plumbline_runtime_dir}/lib\\0.a")
foreach(library IN LISTS archives MPFR_LIBRARY GMP_LIBRARY ITEMS -pthread)
  set_property(TARGET plumbline_generators APPEND PROPERTY
    INTERFACE_LINK_LIBRARIES $<INSTALL_INTERFACE:${library}>)
endforeach()

set_target_properties(plumbline_generators PROPERTIES EXPORT_NAME generators)
install(TARGETS plumbline_generators EXPORT plumbline)
