# Run by CPack on the staged tree, to follow Debian's ways.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)

# CPack's own scan would take in the GDAL module, and make 370 MB of packages a requirement.
set(scan ${CPACK_TOPLEVEL_DIRECTORY}/scan)
file(WRITE ${scan}/debian/control "")
file(GLOB_RECURSE binaries ${usr}/bin/* ${usr}/lib/cell3d-*.so)
list(FILTER binaries EXCLUDE REGEX "cell3d-gdal.so$")
# The system's libraries come first, before those that a newer compiler brought with it.
execute_process(COMMAND dpkg-shlibdeps -O -l/lib/${CPACK_CELL3D_ARCHITECTURE} ${binaries}
                WORKING_DIRECTORY ${scan} OUTPUT_VARIABLE depends OUTPUT_STRIP_TRAILING_WHITESPACE
                ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
# libarchive is loaded only for a zip, so the scan does not see it.
string(REPLACE "shlibs:Depends=" "" CPACK_DEBIAN_PACKAGE_DEPENDS "${depends}, libarchive13")

file(RENAME ${usr}/share/zsh/site-functions ${usr}/share/zsh/vendor-completions)
file(GLOB pages ${usr}/share/man/man*/*)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
