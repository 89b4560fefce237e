#include "models/formats/mtl.hpp"

#include <fast_float/fast_float.h>

#include <filesystem>
#include <ranges>

#include "models/formats/bytes.hpp"
#include "models/parts/faces.hpp"
#include "models/parts/side_files.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

// Takes up to three numbers off a line. Those that are not there keep their values.
glm::vec3 take_numbers(std::string_view& line, glm::vec3 numbers) {
  for (int i = 0; i < 3; ++i) {
    std::string_view rest = line;
    const std::string_view word = take_word(rest);
    float number = 0;
    const auto [end, error] = fast_float::from_chars(word.begin(), word.end(), number);
    if (error != std::errc() || end != word.end()) break;
    numbers[i] = number;
    line = rest;
  }
  return numbers;
}

// The name of a map's file comes after its options, and may have spaces in it.
std::string read_map(std::string_view line, MaterialLibrary::Look& look) {
  while (trimmed_blanks(line).starts_with('-')) {
    const std::string_view option = take_word(line);
    const std::size_t length = line.size();
    const glm::vec3 numbers = take_numbers(line, glm::vec3(option == "-s" ? 1 : 0));
    if (line.size() == length) take_word(line);  // such as `on` or `off`
    if (option == "-s") look.uv_scale = numbers;
    if (option == "-o") look.uv_offset = numbers;
  }
  return std::string(trimmed_blanks(line));
}

}  // namespace

void MaterialLibrary::read(std::string_view names) {
  const std::string whole(trimmed_blanks(names));
  if (is_found_.contains(whole) || read_file(whole)) return;
  bool has_any = false;
  while (!trimmed_blanks(names).empty()) has_any |= read_file(std::string(take_word(names)));
  // A model and its materials are often renamed together.
  const auto own = std::filesystem::path(model_.files[0]).filename().replace_extension(".mtl");
  if (!has_any && !read_file(own))
    model_.notices.push_back("the materials in " + whole + " are missing");
}

bool MaterialLibrary::read_file(const std::string& name) {
  constexpr std::size_t most_names = 1000;
  if (is_found_.contains(name)) return is_found_[name];
  const auto path = is_found_.size() < most_names ? find_side_file(model_, name) : std::nullopt;
  if (!(is_found_[name] = path.has_value())) return false;

  const std::string text = replaced(bytes_of_file(*path), '\r', "\n");
  Entry nameless;
  Entry* entry = &nameless;
  for (const auto range : std::views::split(text, '\n')) {
    std::string_view line(range);
    const std::string keyword = lower_case(take_word(line));
    if (keyword.ends_with("newmtl"))  // perhaps after a byte-order mark
      entry = &entries_[std::string(trimmed_blanks(line))];
    Look& look = entry->look;
    if (keyword == "kd") {
      const glm::vec3 shares = take_numbers(line, {0, NAN, NAN});
      look.color = rgb_of_shares(std::isnan(shares.g) ? glm::vec3(shares.r) : shares);
    }
    if (keyword == "d") look.material.opacity = opacity_of(take_numbers(line, glm::vec3(1)).x);
    if (keyword == "map_kd") entry->texture_file = read_map(line, look);
    if (keyword == "map_d") look.material.cutoff = 0.5F;
  }
  return true;
}

const MaterialLibrary::Look* MaterialLibrary::use(std::string_view name) {
  const auto found = entries_.find(trimmed_blanks(name));
  if (found == entries_.end()) return nullptr;
  auto& [look, texture_file] = found->second;
  if (!texture_file.empty()) {
    const auto [place, is_new] = textures_.try_emplace(texture_file);
    if (is_new) place->second = add_texture_file(model_, texture_file);
    look.material.texture = place->second;
  }
  return &look;
}

}  // namespace cell3d
