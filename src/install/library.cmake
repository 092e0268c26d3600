# The math library and the SDK, with the files for find_package and pkg-config.

foreach(name types math ops sdk)
  set_target_properties(plumbline_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS plumbline_${name} EXPORT plumbline INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
install(DIRECTORY ../math/include/ ../ops/include/ ../sdk/include/ TYPE INCLUDE)
install(FILES ../sdk/PlumblineAudit.cmake ../sdk/record_link.sh
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/plumbline)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(plumbline-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT plumbline
  NAMESPACE plumbline::
  FILE plumbline-targets.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/plumbline)
install(FILES
  plumbline-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/plumbline-config-version.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/plumbline)

file(RELATIVE_PATH pc_to_headers
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(plumbline.pc.in plumbline.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/plumbline.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
