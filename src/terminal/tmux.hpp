#pragma once

#include <string>

#include "support/child.hpp"
#include "terminal/identity.hpp"

namespace cell3d {

/// Asks the tmux that we run in about the terminal that shows it. Nothing here waits, so a tmux
/// that is missing or hung just gives no answer.
class TmuxQuery {
 public:
  TmuxQuery();
  TmuxQuery(const TmuxQuery&) = delete;
  TmuxQuery& operator=(const TmuxQuery&) = delete;
  ~TmuxQuery() { finish(); }

  /// For `poll`; -1 once there is no more to wait for.
  [[nodiscard]] int fd() const { return fd_; }
  /// Reads what has come, and returns the answer when that is whole.
  std::optional<Identity> receive();

 private:
  void finish();

  Child tmux_;
  int fd_ = -1;
  std::string said_;
};

}  // namespace cell3d
