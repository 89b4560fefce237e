#include "terminal/tmux.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <ranges>
#include <utility>

#include "terminal/capabilities.hpp"

namespace cell3d {
namespace {

constexpr std::size_t longest_answer = 1024;

// The client's TERM, the features that tmux gives it, and its answer to XTVERSION.
constexpr const char* question = "#{client_termname}|#{client_termfeatures}|#{client_termtype}";

std::optional<Identity> identity_of_client(std::string_view answer) {
  const auto fields = std::views::split(answer, '|') | std::ranges::to<std::vector<std::string>>();
  if (fields.size() != 3 || fields[0].empty()) return std::nullopt;  // no client is attached
  const Identity named = fields[2].empty() ? identity_from_term(fields[0])
                                           : identity_from_answer(fields[2]).value_or(Identity());
  // Whatever the client could do, tmux cuts colours down unless it knows that. It does not list a
  // feature that comes from terminfo's own codes for RGB.
  return Identity{fields[1].contains("RGB") || has_rgb_codes(fields[0]), named.has_wedges,
                  named.has_short_blocks};
}

}  // namespace

TmuxQuery::TmuxQuery() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return;
  fd_ = ends[0];
  fcntl(fd_, F_SETFD, FD_CLOEXEC);
  fcntl(fd_, F_SETFL, O_NONBLOCK);
  const int null = open("/dev/null", O_RDWR | O_CLOEXEC);
  tmux_.start({"tmux", "display-message", "-p", question}, {null, ends[1], null});
  close(null);
  close(ends[1]);
}

std::optional<Identity> TmuxQuery::receive() {
  if (fd_ < 0) return std::nullopt;
  std::array<char, longest_answer> bytes{};
  const ssize_t count = read(fd_, bytes.data(), bytes.size());
  if (count < 0) return std::nullopt;
  said_.append(bytes.data(), count);
  if (count > 0 && !said_.contains('\n') && said_.size() < longest_answer) return std::nullopt;
  finish();
  return identity_of_client(said_.substr(0, said_.find('\n')));
}

void TmuxQuery::finish() {
  if (fd_ >= 0) close(std::exchange(fd_, -1));
}

}  // namespace cell3d
