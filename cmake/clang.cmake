# The sanitizers and the fuzzer use clang, which instruments SIMD code several times sooner than GCC.
# It takes GCC's standard library.
execute_process(COMMAND g++ -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc_folder)
set(CMAKE_CXX_COMPILER clang++-22 --gcc-install-dir=${gcc_folder})
