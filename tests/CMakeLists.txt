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
pkg_check_modules(chafa REQUIRED IMPORTED_TARGET chafa)
target_link_libraries(bench PRIVATE test-support cell3d-models PkgConfig::chafa)

find_package(doctest REQUIRED)
find_package(GIF REQUIRED)
find_package(GDAL REQUIRED)
file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(unit-tests ${test_sources})
target_link_libraries(unit-tests PRIVATE test-support doctest::doctest GIF::GIF nlohmann_json::nlohmann_json)
list(FILTER test_sources EXCLUDE REGEX "/main.cpp$")
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME ${name} COMMAND unit-tests --source-file=*/${name}.cpp)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

add_executable(faulty fixtures/faulty.cpp)
target_include_directories(faulty PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(faulty PRIVATE cell3d)
add_dependencies(unit-tests faulty)
target_compile_definitions(unit-tests PRIVATE CELL3D_GDAL_MODULE="$<TARGET_FILE:cell3d-gdal>")

add_test(NAME ssh COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ssh.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${PROJECT_BINARY_DIR})
set_tests_properties(package PROPERTIES
  ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")

# The examples are also built as users build them, by the test above.
add_library(cube OBJECT ${PROJECT_SOURCE_DIR}/examples/cube/cube.cpp)
target_link_libraries(cube PRIVATE cell3d)
add_executable(panel ${PROJECT_SOURCE_DIR}/examples/curses/panel.cpp)
target_link_libraries(panel PRIVATE cell3d)
add_dependencies(unit-tests panel)

# Without libFuzzer they are only compiled, so that they cannot rot.
foreach(name keys readers)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz-${name} fuzz/${name}.cpp)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT fuzz/${name}.cpp)
  endif()
  target_include_directories(fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(fuzz-${name} PRIVATE cell3d)
endforeach()
