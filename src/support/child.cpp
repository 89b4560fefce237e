#include "support/child.hpp"

#include <spawn.h>
#include <unistd.h>

#ifdef __APPLE__
extern char** environ;  // no header declares it there
#endif

namespace cell3d {

int Child::start(std::vector<std::string> words, const std::array<int, 3>& standard_files) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int fd = 0; fd < 3; ++fd) posix_spawn_file_actions_adddup2(&actions, standard_files[fd], fd);
  const int error = posix_spawnp(&id, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) id = 0;
  return error;
}

}  // namespace cell3d
