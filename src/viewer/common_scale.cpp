#include "viewer/common_scale.hpp"

namespace cell3d {
namespace {

// As shares of the map's longer side.
constexpr double usual_tallness = 0.15;
constexpr double most_tallness = 0.3;
constexpr double blown_up = 100;  // times the span of the others

double span_of(const Terrain::Scale& scale) { return scale.high - scale.low; }

Terrain::Scale own_scale(const Survey& survey) {
  return {survey.map.statistics.min, survey.map.statistics.max, survey.relief.tallness};
}

Terrain::Scale joined(const Terrain::Scale& first, const Terrain::Scale& second) {
  Terrain::Scale both{std::min(first.low, second.low), std::max(first.high, second.high),
                      most_tallness};
  if (both.low == first.low && both.high == first.high) return first;
  for (const Terrain::Scale& part : {first, second}) {
    if (span_of(part) > 0)
      both.tallness = std::min(both.tallness, part.tallness * span_of(both) / span_of(part));
  }
  return both;
}

}  // namespace

Terrain::Scale scale_of_range(double low, double high) { return {low, high, usual_tallness}; }

void CommonScale::add(const Survey& survey) {
  if (survey.map.statistics.count == 0) return;
  const Terrain::Scale own = own_scale(survey);
  const std::pair key(std::ilogb(span_of(own)), std::ilogb(std::max(-own.low, own.high)));
  Group& group = groups_.try_emplace(key, own).first->second;
  group = {joined(group.scale, own), group.maps + 1};
}

// That of the middle map, of those that are not level.
double CommonScale::usual_span() const {
  long before_middle = 0;
  for (const auto& [key, group] : groups_)
    before_middle += span_of(group.scale) > 0 ? group.maps : 0;
  before_middle = (before_middle - 1) / 2;
  for (const auto& [key, group] : groups_) {
    if (span_of(group.scale) > 0 && (before_middle -= group.maps) < 0) return span_of(group.scale);
  }
  return 0;
}

std::optional<Terrain::Scale> CommonScale::for_map(const Survey& survey, bool is_latest) const {
  if (groups_.empty()) return std::nullopt;
  const Terrain::Scale own =
      survey.map.statistics.count > 0 ? own_scale(survey) : groups_.begin()->second.scale;
  const double usual =
      is_latest && span_of(own) > 0 ? span_of(own) : std::max(span_of(own), usual_span());
  std::optional<Terrain::Scale> all;
  for (const auto& [key, group] : groups_) {
    const bool holds_own = group.scale.low <= own.low && group.scale.high >= own.high &&
                           key.first == std::ilogb(span_of(own));
    if (usual > 0 && span_of(joined(own, group.scale)) > blown_up * usual && !holds_own) continue;
    all = joined(all.value_or(group.scale), group.scale);
  }
  return joined(all.value_or(own), own);
}

}  // namespace cell3d
