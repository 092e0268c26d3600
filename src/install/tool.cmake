# The tool, and what it needs at run time.

set_target_properties(plumbline PROPERTIES EXPORT_NAME tool INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS plumbline EXPORT plumbline)

foreach(target IN LISTS plumbline_runtime_targets plumbline_built_in_subjects_targets
               ITEMS plumbline_exact_build_runtime)
  install(FILES $<TARGET_FILE:${target}> DESTINATION ${plumbline_runtime_dir})
endforeach()

# Fuzzing compiles every file in these folders, so none of an older version's may stay. A clone in
# ~/.local/share is at the same place, and has build files, which an installed copy has not.
install(CODE "
  set(sources \"${plumbline_sources_dir}\")
  cmake_path(ABSOLUTE_PATH sources BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
  if(EXISTS \"\$ENV{DESTDIR}\${sources}/src/math/CMakeLists.txt\")
    message(FATAL_ERROR \"\${sources} is a checkout, and installing would delete its sources. \"
      \"Move it, or choose another prefix.\")
  endif()
  foreach(folder math subjects/textbook)
    file(REMOVE_RECURSE \"\$ENV{DESTDIR}\${sources}/src/\${folder}\")
  endforeach()")

# install_sources(FOLDER GLOB...)
function(install_sources folder)
  list(TRANSFORM ARGN PREPEND "PATTERN;")
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder}/ DESTINATION ${plumbline_sources_dir}/${folder}
    FILES_MATCHING ${ARGN} PATTERN __pycache__ EXCLUDE)
endfunction()

# The tool compiles subjects against this copy of the headers: -isystem /usr/include would break
# the standard library's #include_next.
install_sources(src/ops *.hpp)
install_sources(src/sdk *.hpp *.cpp *.py *.mjs)
install_sources(src/subjects *.hpp *.cpp *.mjs)

# The exact run compiles its rewriter against the user's LLVM, scan its reader, and a proof its
# exporter.
install_sources(src/prove/exporter *.hpp *.cpp)
install_sources(src/scan/reader *.hpp *.cpp)
install_sources(src/exact_build *.hpp main.cpp supplement.cpp)

# The same goes for the runner of shaders. The GLSL is for users to include or copy.
install_sources(src/shader/runner *.hpp *.cpp)
install_sources(src/shader/include *.glsl)
install_sources(src/shader/examples *.glsl)

# Fuzzing compiles our own subjects, and starts from the regression cases.
install_sources(src/math *.hpp *.cpp)
install_sources(src/check *.hpp)
install_sources(src/oracle *.hpp)
install_sources(fuzz/runtime entry.hpp built_in_main.cpp)
install_sources(corpus *.jsonl)
install(FILES ${PROJECT_SOURCE_DIR}/properties/catalog.hpp
  DESTINATION ${plumbline_sources_dir}/properties)

install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/plumbline)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/plumbline)

install(FILES completions/plumbline.bash
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions RENAME plumbline)
install(FILES completions/plumbline.fish
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/fish/vendor_completions.d)

# Under /usr, Debian's zsh reads only the second.
foreach(folder site-functions vendor-completions)
  install(FILES completions/_plumbline DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/zsh/${folder})
endforeach()
