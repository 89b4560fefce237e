# What linking with cell3d takes. Both the build and the installed package read this.
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cell3d_libraries REQUIRED IMPORTED_TARGET
                  libhwy>=1.0 ncursesw libutf8proc cgif>=0.2 libpng freetype2 fontconfig zlib minizip)
