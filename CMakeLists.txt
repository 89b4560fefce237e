cmake_minimum_required(VERSION 3.22)
project(cell3d VERSION 1.1.0 DESCRIPTION "3D rendering in the terminal" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and the benchmark" ON)
  option(CELL3D_STRICT "Treat warnings as errors" OFF)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  include(GNUInstallDirs)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

# Without contraction, every instruction set rounds alike and draws the same picture.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -Wall -Wextra -Wpedantic -Wshadow
                    -Wnon-virtual-dtor -Wold-style-cast -Wfloat-conversion -Wno-missing-field-initializers
                    $<$<BOOL:${CELL3D_STRICT}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC bug 105329: false alarms inside std::string
endif()

set(cell3d_need REQUIRED)
include(cmake/dependencies.cmake)
find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/(programs|models)/[^/]*$|/gdal_module.cpp$")
add_library(cell3d STATIC ${library_sources})
add_library(cell3d::cell3d ALIAS cell3d)
set_target_properties(cell3d PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(cell3d PUBLIC cxx_std_20)
target_compile_options(cell3d PRIVATE -fno-semantic-interposition)
target_include_directories(cell3d
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_link_libraries(cell3d
  PUBLIC glm::glm
  PRIVATE fmt::fmt PkgConfig::cell3d_libraries Threads::Threads ${CMAKE_DL_LIBS}
          $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:FastFloat::fast_float>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_compile_definitions(cell3d PRIVATE
  CELL3D_VERSION="${PROJECT_VERSION}"
  # Vectors with no size at compile time cannot be members of a struct. Arm uses NEON instead.
  # SSSE3 is left out only to save build time.
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3)")

# A project that includes this one gets the library and nothing else.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The build folder is laid out like an installation, and programs find their files from where they
# are. So both trees work, also when moved.
file(RELATIVE_PATH bin_to_module ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/cell3d)
file(RELATIVE_PATH bin_to_maps ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/cell3d/maps)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

set(programs donut fdf-term saturn)
find_package(meshoptimizer QUIET)
pkg_check_modules(model_libraries QUIET IMPORTED_TARGET assimp stb)
if(meshoptimizer_FOUND AND model_libraries_FOUND)
  list(APPEND programs mesh-term)
else()
  message(STATUS "assimp, stb or meshoptimizer was not found: mesh-term will not be built")
endif()
foreach(program IN LISTS programs)
  add_executable(${program} src/programs/${program}.cpp)
  target_include_directories(${program} PRIVATE src)
  target_compile_definitions(${program} PRIVATE CELL3D_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${program} PRIVATE cell3d fmt::fmt)
endforeach()
target_compile_definitions(fdf-term PRIVATE
  CELL3D_MAPS="${bin_to_maps}"
  CELL3D_GDAL_MODULE="${bin_to_module}/gdal${CMAKE_SHARED_MODULE_SUFFIX}")
file(GLOB maps CONFIGURE_DEPENDS maps/*.fdf)
file(COPY ${maps} DESTINATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${bin_to_maps})

if(TARGET mesh-term)
  file(GLOB model_sources CONFIGURE_DEPENDS src/models/*.cpp)
  add_library(cell3d-models STATIC ${model_sources})
  target_include_directories(cell3d-models PRIVATE src)
  target_link_libraries(cell3d-models PUBLIC cell3d
                        PRIVATE fmt::fmt PkgConfig::model_libraries meshoptimizer::meshoptimizer)
  target_link_libraries(mesh-term PRIVATE cell3d-models)
  target_compile_definitions(mesh-term PRIVATE CELL3D_MODELS="${bin_to_maps}/../models")
  file(COPY models/knot.obj DESTINATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${bin_to_maps}/../models)
endif()

find_package(GDAL QUIET)
if(GDAL_FOUND)
  add_library(cell3d-gdal MODULE src/heightmap/gdal_module.cpp)
  set_target_properties(cell3d-gdal PROPERTIES PREFIX "" OUTPUT_NAME gdal
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${bin_to_module})
  target_include_directories(cell3d-gdal PRIVATE src)
  target_link_libraries(cell3d-gdal PRIVATE cell3d GDAL::GDAL fmt::fmt)
  add_dependencies(fdf-term cell3d-gdal)
else()
  message(STATUS "GDAL was not found: fdf-term will read text maps only")
endif()

include(cmake/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
