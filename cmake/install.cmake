# Man pages, completions, the installed tree and the .deb.
include(CMakePackageConfigHelpers)

set(manual_dir ${PROJECT_BINARY_DIR}/manual)
file(GLOB man_sources CONFIGURE_DEPENDS man/*)
foreach(program IN LISTS programs)
  add_custom_command(
    OUTPUT ${manual_dir}/${program}.1
    BYPRODUCTS ${manual_dir}/${program}.bash ${manual_dir}/${program}.zsh ${manual_dir}/${program}.fish
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DNAME=${program}
            -DVERSION=${PROJECT_VERSION} -DSOURCE=${PROJECT_SOURCE_DIR}/man -DOUTPUT=${manual_dir}
            -P ${PROJECT_SOURCE_DIR}/cmake/manual.cmake
    DEPENDS ${program} ${man_sources} cmake/manual.cmake
    VERBATIM)
  add_custom_target(${program}-manual ALL DEPENDS ${manual_dir}/${program}.1)

  install(TARGETS ${program})
  install(FILES ${manual_dir}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${manual_dir}/${program}.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${manual_dir}/${program}.zsh RENAME _${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES ${manual_dir}/${program}.fish
          DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endforeach()
install(FILES man/fdf.5 DESTINATION ${CMAKE_INSTALL_MANDIR}/man5)
install(FILES ${maps} DESTINATION ${CMAKE_INSTALL_DATADIR}/cell3d/maps)
if(TARGET mesh-term)
  install(FILES models/knot.obj DESTINATION ${CMAKE_INSTALL_DATADIR}/cell3d/models)
endif()
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN *.gif EXCLUDE)
file(READ LICENSE licence)
file(READ NOTICE notice)
file(WRITE ${manual_dir}/copyright "${licence}\n${notice}")
install(FILES ${manual_dir}/copyright CHANGELOG.md TYPE DOC)
if(TARGET cell3d-gdal)
  # So that a user's program finds the module by its name.
  target_link_options(cell3d INTERFACE
    "$<INSTALL_INTERFACE:LINKER:-rpath$<COMMA>$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/cell3d>")
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cell3d)
install(TARGETS cell3d EXPORT cell3d-targets)
install(DIRECTORY include/cell3d TYPE INCLUDE)
install(EXPORT cell3d-targets NAMESPACE cell3d:: DESTINATION ${package_dir})
write_basic_package_version_file(cell3d-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/cell3d-config.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/cell3d-config-version.cmake DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cell3d authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A spinning donut, viewers for height maps and 3D models, and Saturn with rings of particles,\nand the C++ library that draws them.")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "gdal-bin, ffmpeg, pkg-config, libglm-dev, libfmt-dev, libhwy-dev, libncurses-dev, libutf8proc-dev, libcgif-dev, libpng-dev, libfontconfig-dev, zlib1g-dev")
set(CPACK_CELL3D_ARCHITECTURE ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/deb.cmake)
include(CPack)
