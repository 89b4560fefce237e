#!/usr/bin/env bash
# Installs a build, moves the tree, and uses it as people would; then does the same with the .deb.
# usage: tests/package.sh BUILD_FOLDER
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
export LC_ALL=C.UTF-8
source_dir=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
printf 'P5 2 1 255\n\3\5' >grid.pgm
printf 'P5 9 9 255\n\3\5' >short.pgm
printf '{"asset": {"version": "2.0"}, "extensionsRequired": ["ACME"], "meshes": [{}]}' >bad.gltf
printf 'OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n' >one.off

check_programs() {
  [[ $("$1/bin/donut" -o -) == *'$$$'* && $("$1/bin/saturn" --glyphs ascii -o -) == *'##'* ]]
  [[ $("$1/bin/fdf-term" 2>&1 || true) == *"$1/share/cell3d/maps" ]]
  [[ $("$1/bin/fdf-term" --info "$1/share/cell3d/maps/42.fdf") == 'columns: 19'* ]]
  [[ $("$1/bin/fdf-term" --info grid.pgm) == *'mean: 4'* ]]
  # Errors are thrown out of the modules.
  [[ $("$1/bin/fdf-term" --band 2 short.pgm 2>&1 || true) == 'fdf-term: short.pgm: '* ]]
  [[ $("$1/bin/mesh-term" bad.gltf 2>&1 || true) == *'bad.gltf: it needs the extension ACME'* ]]
  [[ $("$1/bin/mesh-term" --info one.off) == *'triangles: 1'* ]]
  [[ $("$1/bin/mesh-term" --info "$1/share/cell3d/models/knot.obj") == *'triangles: 2304'* ]]
  [[ $(ldd "$1/bin/"*) != *assimp* ]]
}

cmake --install "$build" --prefix "$work/first" >/dev/null
mv first moved
prefix=$(pwd -P)/moved
check_programs "$prefix"

mandoc -Tlint "$prefix"/share/man/man1/{donut,fdf-term,mesh-term,saturn}.1 "$prefix/share/man/man5/fdf.5"
for program in donut fdf-term mesh-term saturn; do
  # Every example runs as written.
  cp -r "$prefix/share/cell3d/"{maps,models} .
  "$prefix/bin/$program" --help | sed -n "/^Examples:/,\$s/^  \($program.*\)/\1/p" >examples
  [[ -s examples ]]
  while read -r example; do
    PATH=$prefix/bin:$PATH bash -c "$example --frames 1" >/dev/null </dev/null
  done <examples
done

# shellcheck disable=SC2016 # the other shells expand these
{
  [[ $(bash -c 'source "$0"; _donut donut bl --glyphs; echo "$COMPREPLY"' \
    "$prefix/share/bash-completion/completions/donut") == blocks ]]
  [[ $(zsh -fc '_arguments() { print -l -- "$@" }; source "$0"' \
    "$prefix/share/zsh/site-functions/_saturn") == *'--rings['*':NAME:(real classic)'* ]]
  [[ $(HOME=$work fish --no-config -c 'source $argv; complete -C "fdf-term --projection gl"' \
    "$prefix/share/fish/vendor_completions.d/fdf-term.fish") == globe* ]]
}

(($(wc -l <"$source_dir/examples/cube/cube.cpp") < 50))
cmake -S "$source_dir/examples/cube" -B cube -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build cube >/dev/null
[[ $(cube/cube -o - --ramp X) == *XXXXXXXXXX* ]]
cube/cube --fps 1 -o cube.gif
[[ $(identify cube.gif | wc -l) == 12 ]]

[[ $(cube/cube --version) == 'cube (built with cell3d '* ]]
cmake -S "$source_dir/examples/curses" -B panel -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build panel >/dev/null
[[ $(TERM=xterm-256color panel/panel <<<..q) == *'q quits'* ]]
cmake -S "$source_dir/examples/heights" -B heights -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build heights >/dev/null
[[ -n $(heights/heights) && $(heights/heights grid.pgm) == *'2x1 points'* ]]
(cd "$prefix/include" && find cell3d -name '*.hpp' -printf '#include <%p>\n') |
  "${CXX:-c++}" -std=c++23 -fsyntax-only -I"$prefix/include" -x c++ -

# Asked for quietly, with a library missing, the package is simply not found.
mkdir quiet parent
cat >quiet/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 4.4)
project(quiet CXX)
find_package(cell3d QUIET)
message(STATUS "found: ${cell3d_FOUND}")
END
said=$(PKG_CONFIG_LIBDIR=/nowhere cmake -S quiet -B quiet/build -DCMAKE_PREFIX_PATH="$prefix")
[[ $said == *'found: 0'* ]]

# As a subproject it leaves its parent's names, settings and installation alone.
cat >parent/CMakeLists.txt <<END
cmake_minimum_required(VERSION 4.4)
project(parent CXX)
add_subdirectory("$source_dir" cell3d)
add_executable(donut "$source_dir/examples/cube/cube.cpp")
add_executable(saturn "$source_dir/examples/curses/panel.cpp")
target_link_libraries(donut PRIVATE cell3d::cell3d)
target_link_libraries(saturn PRIVATE cell3d::cell3d)
install(TARGETS donut DESTINATION bin)
END
# One instruction set is enough here, and builds sooner.
CXXFLAGS=-DHWY_COMPILE_ONLY_STATIC cmake -S parent -B parent/build -G Ninja >/dev/null
cache=$(<parent/build/CMakeCache.txt)
[[ $cache == *$'\nCMAKE_BUILD_TYPE:STRING=\n'* && $cache != *BUILD_TESTING* && $cache != *GDAL* ]]
[[ ! -e parent/build/CPackConfig.cmake ]]
cmake --build parent/build --parallel 2 >/dev/null
cmake --install parent/build --prefix parent/installed >/dev/null
[[ $(find parent/installed -type f) == parent/installed/bin/donut ]]
[[ $(parent/installed/bin/donut -o - --ramp X) == *XXXXXXXXXX* ]]

cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null
depends=$(dpkg-deb --field packages/*.deb Depends)
[[ $depends == *libhwy* && $depends == *tinygltf* && $depends == *assimp* && $depends != *gdal* ]]
[[ $(dpkg-deb --field packages/*.deb Suggests) == *gdal* ]]
dpkg-deb --extract packages/*.deb unpacked

# The .deb runs on the system's own C++ runtime, whatever the compiler brought with it.
system_libraries=$(dirname "$(dpkg-query -L libstdc++6 | grep '/libstdc++.so.6$')")
export LD_LIBRARY_PATH=$system_libraries LD_BIND_NOW=1
loaded=$(ldd unpacked/usr/bin/* unpacked/usr/lib/{,*/}cell3d/*.so 2>/dev/null || true)
[[ $loaded == *libgdal* && $(grep -E 'libstdc|libgcc' <<<"$loaded" | grep -vc " $system_libraries/") == 0 ]]
check_programs "$(pwd -P)/unpacked/usr"
[[ $(<unpacked/usr/share/doc/cell3d/copyright) == MIT*42.fdf*viridis* ]]
echo "ok: the installed tree, the examples, the subproject and the .deb"
