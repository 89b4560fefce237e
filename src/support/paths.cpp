#include "support/paths.hpp"

#include <filesystem>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace cell3d {

std::string beside_program(const std::string& relative) {
#ifdef __APPLE__
  char program[4096] = "";
  std::uint32_t size = sizeof program;
  _NSGetExecutablePath(program, &size);
#else
  const char* program = "/proc/self/exe";
#endif
  std::error_code ignored;  // the result then names no file, which its user reports
  return (std::filesystem::canonical(program, ignored).parent_path() / relative).lexically_normal();
}

}  // namespace cell3d
