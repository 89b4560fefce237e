// For libFuzzer: whatever a terminal has sent, the next reply and the next key still arrive.
#include <cstdint>
#include <cstdlib>

#include "terminal/input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cell3d;
  InputDecoder decoder;
  for (std::size_t i = 0; i < size; ++i) decoder.take(static_cast<char>(data[i]));
  std::optional<Event> reply;
  for (const char byte : std::string_view("\x1b[0n")) reply = decoder.take(byte);
  const std::optional<Event> key = decoder.take('q');
  if (!reply || !std::holds_alternative<Reply>(*reply)) std::abort();
  if (!key || !std::holds_alternative<Key>(*key)) std::abort();
  return 0;
}
