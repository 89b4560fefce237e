// A reader's own process, and the pipe that its result comes back through.
#include "models/parts/apart.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <memory>
#include <system_error>

#include "support/child.hpp"

namespace cell3d {
namespace {

// What a reader may use: this much to begin with, and more for each byte of its files.
constexpr rlim_t first_memory_bytes = 1UL << 30;
constexpr rlim_t memory_per_file_byte = 100;
constexpr rlim_t first_cpu_seconds = 5;
constexpr rlim_t file_bytes_per_cpu_second = 1'000'000;

// One description of the data serves both ends: `carry` writes or reads the bytes.
using Carry = std::function<void(char*, std::size_t)>;

template <class Value>
void transfer(const Carry& carry, Value& value) {
  [[maybe_unused]] const auto each = [&](auto&... members) { (transfer(carry, members), ...); };
  if constexpr (std::is_trivially_copyable_v<Value>) {
    carry(reinterpret_cast<char*>(&value), sizeof value);
  } else if constexpr (std::is_same_v<Value, Part>) {
    each(value.mesh.origin, value.mesh.positions, value.mesh.triangles, value.lines, value.colors,
         value.uvs, value.material);
  } else if constexpr (std::is_same_v<Value, Texture>) {
    each(value.width, value.height, value.pixels, value.wrap_u, value.wrap_v);
  } else if constexpr (std::is_same_v<Value, Import>) {
    each(value.parts, value.instances, value.textures, value.up, value.unit, value.notices,
         value.files);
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

void change_limit(int resource, const std::function<rlim_t(rlim_t)>& change) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(change(limit.rlim_cur), limit.rlim_max);
  setrlimit(resource, &limit);
}

void confine() {
  for (int signal = 1; signal < NSIG; ++signal)
    std::signal(signal, SIG_DFL);  // ours would touch the terminal
  const int nowhere = open("/dev/null", O_RDWR);
  for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, standard);

  rlim_t pages_in_use = 0;  // a model that is on show included
  std::ifstream("/proc/self/statm") >> pages_in_use;
  change_limit(RLIMIT_AS,
               [&](rlim_t) { return pages_in_use * sysconf(_SC_PAGESIZE) + first_memory_bytes; });
  change_limit(RLIMIT_CPU, [](rlim_t) { return first_cpu_seconds; });
  change_limit(RLIMIT_CORE, [](rlim_t) { return 0; });
}

[[noreturn]] void serve(int fd, Import& model, const std::function<void()>& read) {
  std::string error;
  try {
    read();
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
  transfer(send, model);
  _exit(0);
}

}  // namespace

void allow_for_file(std::size_t bytes) {
  change_limit(RLIMIT_AS, [&](rlim_t now) { return now + memory_per_file_byte * bytes; });
  change_limit(RLIMIT_CPU, [&](rlim_t now) { return now + bytes / file_bytes_per_cpu_second; });
}

void read_apart(Import& model, std::size_t bytes, const Progress& progress,
                const std::function<void()>& read) {
  constexpr int patience_ms = 50;
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
#ifdef F_SETPIPE_SZ
  fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
#endif
  const std::unique_ptr<int, void (*)(int*)> closer(ends.data(), [](int* fd) { close(*fd); });
  Child child;
  child.id = fork();
  if (child.id == 0) {
    close(ends[0]);
    confine();
    allow_for_file(bytes);
    serve(ends[1], model, read);
  }
  close(ends[1]);
  if (child.id < 0) throw BadModel("no process could be started to read it");

  const Carry receive = [&](char* to, std::size_t size) {
    for (pollfd readable{ends[0], POLLIN, 0}; size > 0;) {
      progress(-1);
      if (poll(&readable, 1, patience_ms) <= 0) continue;
      const ssize_t count = ::read(ends[0], to, size);
      if (count <= 0) throw damaged("its reader crashed or did not finish");
      to += count;
      size -= count;
    }
  };
  std::string error;
  transfer(receive, error);
  if (!error.empty()) throw BadModel(error);
  transfer(receive, model);
}

}  // namespace cell3d
