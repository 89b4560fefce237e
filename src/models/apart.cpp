// The import's own process, and the pipe that its result comes back through.
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <memory>
#include <system_error>

#include "models/import.hpp"
#include "support/child.hpp"
#include "support/huge_pages.hpp"

namespace cell3d {
namespace {

// One description of the data serves both ends: `carry` writes or reads the bytes.
using Carry = std::function<void(char*, std::size_t)>;

template <class Value>
void transfer(const Carry& carry, Value& value) {
  [[maybe_unused]] const auto each = [&](auto&... members) { (transfer(carry, members), ...); };
  if constexpr (std::is_trivially_copyable_v<Value>) {
    carry(reinterpret_cast<char*>(&value), sizeof value);
  } else if constexpr (std::is_same_v<Value, Part>) {
    each(value.positions, value.colors, value.uvs, value.triangles, value.lines, value.texture);
  } else if constexpr (std::is_same_v<Value, Texture>) {
    each(value.width, value.height, value.pixels);
  } else if constexpr (std::is_same_v<Value, Import>) {
    each(value.parts, value.textures, value.size, value.notices, value.files);
  } else {
    std::size_t size = value.size();
    transfer(carry, size);
    value.resize(size);
    if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
      carry(reinterpret_cast<char*>(value.data()), size * sizeof value[0]);
    } else {
      for (auto& element : value) transfer(carry, element);
    }
  }
}

[[noreturn]] void serve(int fd, const std::string& path, std::optional<UpAxis> up) {
  for (int signal = 1; signal < NSIG; ++signal)
    std::signal(signal, SIG_DFL);  // ours would touch the terminal
  const int nowhere = open("/dev/null", O_RDWR);
  for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, standard);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  allow_for_file(0);

  std::string error;
  Import result;
  try {
    result = import_model(path, up);
  } catch (const std::bad_alloc&) {
    error = "it asks for more memory than a file of its size can need";
  } catch (const std::exception& failure) {
    error = failure.what();
  }
  const Carry send = [fd](char* bytes, std::size_t size) {
    for (ssize_t count = 0; size > 0; bytes += count, size -= count) {
      if ((count = write(fd, bytes, size)) <= 0) _exit(1);
    }
  };
  transfer(send, error);
  transfer(send, result);
  _exit(0);
}

}  // namespace

void allow_for_file(std::size_t bytes) {
  static std::size_t total = 0;
  static rlim_t in_use = [] {  // what the process began with, a model in a viewer included
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * sysconf(_SC_PAGESIZE);
  }();
  total += bytes;
  for (const auto& [resource, most] :
       {std::pair<int, rlim_t>(RLIMIT_AS, in_use + (1UL << 30) + 100 * total),
        {RLIMIT_CPU, 5 + total / 2'000'000}}) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(most, limit.rlim_max);
    setrlimit(resource, &limit);
  }
}

Import import_model_apart(const std::string& path, std::optional<UpAxis> up,
                          const std::function<void()>& check) {
  const auto fail = [&](const std::string& cause) {
    throw std::runtime_error(path + ": " + cause);
  };
  struct stat status{};
  std::array<int, 2> ends{};
  if (stat(path.c_str(), &status) != 0 || access(path.c_str(), R_OK) != 0)
    throw std::system_error(errno, std::generic_category(), path);
  if (!S_ISREG(status.st_mode)) fail("a model must be a regular file");
  if (status.st_size == 0) fail("the file is empty");
  if (status.st_size > static_cast<off_t>(most_model_bytes)) fail("over the limit of 1 GB");
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
#ifdef F_SETPIPE_SZ
  fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
#endif

  const std::unique_ptr<int, void (*)(int*)> closer(ends.data(), [](int* fd) { close(*fd); });
  prepare_heap(8 * status.st_size + (32 << 20));
  Child child;
  child.id = fork();
  if (child.id == 0) {
    close(ends[0]);
    serve(ends[1], path, up);
  }
  close(ends[1]);
  if (child.id < 0) fail("no process could be started to read it");
  const Carry receive = [&](char* bytes, std::size_t size) {
    for (pollfd readable{ends[0], POLLIN, 0}; size > 0;) {
      check();
      if (poll(&readable, 1, 50) <= 0) continue;
      const ssize_t count = read(ends[0], bytes, size);
      if (count <= 0) fail("it is so damaged that its reader crashed or did not finish");
      bytes += count;
      size -= count;
    }
  };
  std::string error;
  transfer(receive, error);
  if (!error.empty()) fail(error);
  Import result;
  transfer(receive, result);
  return result;
}

}  // namespace cell3d
