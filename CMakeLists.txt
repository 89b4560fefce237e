cmake_minimum_required(VERSION 4.4)
project(cell3d VERSION 1.2.0 DESCRIPTION "3D rendering in the terminal" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and the benchmark" ON)
  option(CELL3D_STRICT "Treat warnings as errors" OFF)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  include(GNUInstallDirs)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "cell3d needs GCC 16 or later; scripts/check-toolchain says how to get it")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Without contraction, every instruction set rounds alike and draws the same picture.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -Wall -Wextra -Wpedantic -Wshadow
                    -Wnon-virtual-dtor -Wold-style-cast -Wfloat-conversion -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> # it takes a unit's sources for headers
                    $<$<BOOL:${CELL3D_STRICT}>:-Werror>)

set(cell3d_need REQUIRED)
include(cmake/dependencies.cmake)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)

# Each folder is compiled as one unit, since most of the time goes to the same headers again and
# again. A SIMD source includes itself once for each instruction set, and so must stand alone.
function(add_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(readers/gdal|models/gltf|models/assimp|models/parts)/")
    target_sources(${target} PRIVATE ${sources})
    list(FILTER sources EXCLUDE REGEX "-simd.cpp$")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

# What the library's sources and the programs are compiled with.
add_library(cell3d-settings INTERFACE)
target_include_directories(cell3d-settings INTERFACE include src)
target_compile_options(cell3d-settings INTERFACE -fno-semantic-interposition)
target_link_libraries(cell3d-settings INTERFACE glm::glm fmt::fmt PkgConfig::cell3d_libraries
  Threads::Threads ${CMAKE_DL_LIBS} CLI11::CLI11 FastFloat::fast_float nlohmann_json::nlohmann_json)
target_compile_definitions(cell3d-settings INTERFACE
  CELL3D_VERSION="${PROJECT_VERSION}"
  # Vectors with no size at compile time cannot be members of a struct. Arm uses NEON instead.
  # SSSE3 is left out only to save build time.
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3)")

# The core is all that `donut` waits for. The library is that and the other scenes.
add_library(cell3d-core OBJECT)
add_folders(cell3d-core support geometry raster cells scenes/donut ansi record terminal app)
target_sources(cell3d-core PRIVATE src/scenes/renderer.cpp src/scenes/timeline.cpp)
target_link_libraries(cell3d-core PUBLIC cell3d-settings)
set_source_files_properties(src/scenes/renderer.cpp src/scenes/timeline.cpp PROPERTIES UNITY_GROUP scenes)
# term.h makes macros of hundreds of plain words.
set_source_files_properties(src/terminal/capabilities.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Options and keys take no time to speak of, and CLI11 is slow to optimise.
set(CELL3D_PLUMBING_FLAGS $<$<CONFIG:Release>:-O1> CACHE STRING "Compiler flags for options and keys")
set_source_files_properties(${PROJECT_BINARY_DIR}/CMakeFiles/cell3d-core.dir/Unity/unity_app_cxx.cxx
                            PROPERTIES COMPILE_OPTIONS "${CELL3D_PLUMBING_FLAGS}")

add_library(cell3d STATIC $<TARGET_OBJECTS:cell3d-core> src/scenes/model.cpp src/scenes/depth_shading-simd.cpp)
add_library(cell3d::cell3d ALIAS cell3d)
add_folders(cell3d heightmap readers scenes/saturn scenes/terrain)
set_target_properties(cell3d cell3d-core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(cell3d SYSTEM PRIVATE ${LibArchive_INCLUDE_DIRS})
target_compile_definitions(cell3d PRIVATE
  CELL3D_LIBARCHIVE="$<IF:$<PLATFORM_ID:Darwin>,libarchive.13.dylib,libarchive.so.13>")
target_compile_features(cell3d PUBLIC cxx_std_23)
target_include_directories(cell3d
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(cell3d
  PUBLIC glm::glm
  PRIVATE fmt::fmt PkgConfig::cell3d_libraries Threads::Threads ${CMAKE_DL_LIBS}
          $<BUILD_LOCAL_INTERFACE:cell3d-settings>)

# A project that includes this one gets the library and nothing else.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The build folder is laid out like an installation, and programs find their files from where they
# are. So both trees work, also when moved.
file(RELATIVE_PATH bin_to_module ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/cell3d)
file(RELATIVE_PATH bin_to_maps ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/cell3d/maps)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# What is installed carries this compiler's libstdc++, since the system's may be older. That copy is
# hidden from libraries, which use the system's. libgcc stays shared: exceptions pass between them.
include(CheckLinkerFlag)
set(own_runtime -static-libstdc++ LINKER:--exclude-libs,ALL LINKER:--as-needed
                LINKER:--version-script,${PROJECT_SOURCE_DIR}/cmake/hidden.map)
check_linker_flag(CXX "${own_runtime}" CELL3D_HAS_STATIC_RUNTIME)
if(NOT CELL3D_HAS_STATIC_RUNTIME)
  set(own_runtime "")
endif()

set(programs donut fdf-term saturn)
find_package(meshoptimizer QUIET)
pkg_check_modules(model_libraries QUIET IMPORTED_TARGET stb libwebp expat)
pkg_check_modules(gltf_libraries QUIET IMPORTED_TARGET tinygltf draco)
pkg_check_modules(assimp QUIET IMPORTED_TARGET assimp)
if(meshoptimizer_FOUND AND model_libraries_FOUND AND gltf_libraries_FOUND AND assimp_FOUND)
  list(APPEND programs mesh-term)
else()
  message(STATUS "mesh-term will not be built: it needs meshoptimizer, stb, libwebp, expat, tinygltf, draco and assimp")
endif()
foreach(program IN LISTS programs)
  add_executable(${program} src/programs/${program}.cpp)
  target_link_libraries(${program} PRIVATE cell3d-settings)
  target_compile_options(${program} PRIVATE ${CELL3D_PLUMBING_FLAGS})
  target_link_options(${program} PRIVATE ${own_runtime})
endforeach()
target_link_libraries(donut PRIVATE cell3d-core)
target_link_libraries(saturn PRIVATE cell3d)

add_library(cell3d-viewer STATIC)
add_folders(cell3d-viewer viewer)
target_link_libraries(cell3d-viewer PUBLIC cell3d cell3d-settings)
target_compile_options(cell3d-viewer PRIVATE ${CELL3D_PLUMBING_FLAGS})
target_link_libraries(fdf-term PRIVATE cell3d-viewer)
target_compile_definitions(fdf-term PRIVATE
  CELL3D_MAPS="${bin_to_maps}"
  CELL3D_GDAL_MODULE="${bin_to_module}/cell3d-gdal.so")
file(GLOB maps CONFIGURE_DEPENDS maps/*.fdf)
file(COPY ${maps} DESTINATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${bin_to_maps})

# A reader whose libraries are slow to load is a module, which only its own formats load.
function(add_module name folder)
  file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  add_library(${name} MODULE ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 PREFIX "" SUFFIX .so
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${bin_to_module})
  target_link_libraries(${name} PRIVATE cell3d cell3d-settings ${ARGN})
  target_link_options(${name} PRIVATE ${own_runtime})
  install(TARGETS ${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/cell3d)
endfunction()

if(TARGET mesh-term)
  file(GLOB part_sources CONFIGURE_DEPENDS src/models/parts/*.cpp)
  add_library(cell3d-parts STATIC ${part_sources})
  set_target_properties(cell3d-parts PROPERTIES UNITY_BUILD ON POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(cell3d-parts PUBLIC cell3d cell3d-settings PkgConfig::model_libraries
                        meshoptimizer::meshoptimizer)
  add_module(cell3d-gltf models/gltf cell3d-parts PkgConfig::gltf_libraries)
  add_module(cell3d-assimp models/assimp cell3d-parts PkgConfig::assimp)
  target_compile_options(cell3d-gltf PRIVATE ${CELL3D_PLUMBING_FLAGS})
  target_compile_options(cell3d-assimp PRIVATE ${CELL3D_PLUMBING_FLAGS})

  add_library(cell3d-models STATIC)
  add_folders(cell3d-models models)
  target_link_libraries(cell3d-models PUBLIC cell3d-parts)
  target_link_libraries(mesh-term PRIVATE cell3d-models cell3d-viewer)
  add_dependencies(mesh-term cell3d-gltf cell3d-assimp)
  target_compile_definitions(cell3d-models INTERFACE
    CELL3D_MODELS="${bin_to_maps}/../models" CELL3D_MODULES="${bin_to_module}")
  file(COPY models/knot.obj DESTINATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${bin_to_maps}/../models)
endif()

find_package(GDAL QUIET)
if(GDAL_FOUND)
  add_module(cell3d-gdal readers/gdal GDAL::GDAL)
  add_dependencies(fdf-term cell3d-gdal)
else()
  message(STATUS "GDAL was not found: fdf-term will read text maps only")
endif()

include(cmake/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
