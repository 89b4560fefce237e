pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test-support STATIC ${support_sources})
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-support PUBLIC
  CELL3D_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" CELL3D_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(test-support PUBLIC cell3d fmt::fmt PkgConfig::cell3d_libraries
                                   PRIVATE PkgConfig::vterm)
add_dependencies(test-support ${programs})

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(bench EXCLUDE_FROM_ALL ${bench_sources})
target_link_libraries(bench PRIVATE test-support)
