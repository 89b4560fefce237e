#pragma once

#include <algorithm>
#include <exception>

#include "readers/lines.hpp"
#include "support/parallel.hpp"

namespace cell3d {

/// Calls `parse(line)` for each line, on several threads if that pays, and then `take(result,
/// line)` in the lines' order. Of several errors, the one thrown is the first in the file.
template <class Parse, class Take>
void parse_lines(std::span<const Line> lines, const Parse& parse, const Take& take) {
  constexpr std::size_t bytes_per_thread = 200'000;
  constexpr std::size_t lines_per_batch = 4096;
  while (!lines.empty()) {
    const auto batch = lines.first(std::min(lines.size(), lines_per_batch));
    lines = lines.subspan(batch.size());
    std::size_t bytes = 0;
    for (const Line& line : batch) bytes += line.text.size();

    std::vector<decltype(parse(batch[0]))> results(batch.size());
    std::vector<std::exception_ptr> errors(batch.size());
    parallel_for(static_cast<int>(batch.size()), threads_for(bytes, bytes_per_thread),
                 [&](int i, int /*thread*/) {
                   try {
                     results[i] = parse(batch[i]);
                   } catch (...) {
                     errors[i] = std::current_exception();
                   }
                 });
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (errors[i]) std::rethrow_exception(errors[i]);
      take(std::move(results[i]), batch[i]);
    }
  }
}

}  // namespace cell3d
