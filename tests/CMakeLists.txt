pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)

# Several sources make one unit, as in the library.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test-support STATIC ${support_sources})
target_include_directories(test-support PUBLIC .)
target_compile_definitions(test-support PUBLIC
  CELL3D_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" CELL3D_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(test-support PUBLIC cell3d-viewer PRIVATE PkgConfig::vterm)
target_compile_options(test-support PRIVATE ${CELL3D_PLUMBING_FLAGS})

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(bench EXCLUDE_FROM_ALL ${bench_sources})
pkg_check_modules(chafa REQUIRED IMPORTED_TARGET chafa)
target_link_libraries(bench PRIVATE test-support cell3d-models PkgConfig::chafa)
add_dependencies(bench ${programs})

find_package(doctest REQUIRED)
find_package(GIF REQUIRED)
find_package(GDAL REQUIRED)
file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(unit-tests ${test_sources})
target_link_libraries(unit-tests PRIVATE test-support doctest::doctest GIF::GIF nlohmann_json::nlohmann_json)
# The tests spend their time in the library and the programs, and are slow to optimise.
target_compile_options(unit-tests PRIVATE -O0)
set_target_properties(unit-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 13)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
list(FILTER test_sources EXCLUDE REGEX "/main.cpp$")
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME ${name} COMMAND unit-tests --source-file=*/${name}.cpp)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

add_executable(faulty fixtures/faulty.cpp)
target_include_directories(faulty PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(faulty PRIVATE cell3d)
add_dependencies(unit-tests faulty ${programs})
target_compile_definitions(unit-tests PRIVATE CELL3D_GDAL_MODULE="$<TARGET_FILE:cell3d-gdal>")

add_test(NAME ssh COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ssh.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# No test runs these, and CI compiles them so that they cannot rot. The examples are also built as
# users build them, by package.sh.
add_custom_target(extras)
add_dependencies(extras bench cube heights fuzz-keys fuzz-readers fuzz-models)
add_library(cube OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/cube/cube.cpp)
target_link_libraries(cube PRIVATE cell3d)
add_library(heights OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/heights/heights.cpp)
target_link_libraries(heights PRIVATE cell3d)
add_executable(panel ${PROJECT_SOURCE_DIR}/examples/curses/panel.cpp)
target_link_libraries(panel PRIVATE cell3d)
add_dependencies(unit-tests panel)

# Without libFuzzer they can only be compiled.
foreach(name keys readers models)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz-${name} fuzz/${name}.cpp)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT EXCLUDE_FROM_ALL fuzz/${name}.cpp)
  endif()
  target_link_libraries(fuzz-${name} PRIVATE cell3d-models)
endforeach()
