#include "viewer/series.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace cell3d {
namespace {

constexpr double usual_tallness = 0.15;
constexpr int most_scanned = 64;  // steps; the scale widens if one of the others outgrows it

}  // namespace

void sort_by_number(std::vector<std::string>& names) {
  std::size_t start = names.front().size();
  for (const std::string& name : names) {
    start =
        std::min<std::size_t>(start, std::ranges::mismatch(name, names.front()).in1 - name.begin());
  }
  // Back to the start of the number, which may have a point in it.
  const auto is_digit = [&](std::size_t at) { return std::isdigit(names.front()[at] & 0x7f) != 0; };
  while (start > 0 && is_digit(start - 1)) --start;
  if (start > 1 && names.front()[start - 1] == '.' && is_digit(start - 2)) {
    for (--start; start > 0 && is_digit(start - 1);) --start;
  }
  std::vector<std::pair<double, std::string>> numbered;
  std::string ending;
  for (const std::string& name : names) {
    double number = 0;
    const auto [end, error] =
        fast_float::from_chars(&name[start], name.data() + name.size(), number);
    const std::string rest = error == std::errc() ? end - (end[-1] == '.' ? 1 : 0) : "";
    if (error != std::errc() || (!numbered.empty() && rest != ending)) return;
    ending = rest;
    numbered.emplace_back(number, name);
  }
  std::ranges::sort(numbered);
  std::ranges::transform(numbered, names.begin(), &std::pair<double, std::string>::second);
}

void Series::open(int step) {
  const bool is_piped = std::ranges::count(paths, "-") > 0;
  if (is_piped && (watches || paths.size() > 1))
    throw std::invalid_argument("standard input can be read only once; name a file");
  sort_by_number(paths);
  if (range) scale_ = {range->first, range->second, usual_tallness};
  reading.allows_no_heights = watches || paths.size() > 1;
  reading.tells_of_bands = is_piped || paths.size() > 1 || (!plays && step == 0);
  wanted_ = std::min(step, size() - 1);
  const std::string version = watches ? Loader::version_of(path_of(wanted_)) : "";
  Map first = std::make_shared<Survey>(read_heightmap(path_of(wanted_), reading));
  if (paths.size() == 1 && !reading.band && !is_piped) bands_ = first->map.bands;
  if (step >= size())
    throw std::invalid_argument("--step must be at most " + std::to_string(size()));

  reading.allows_no_heights = true;
  reading.warn = [](const std::string&) {};  // the first map's notices stand for all
  if (step != std::exchange(wanted_, step)) first = read(step);
  const int scanned = range ? 0 : plays ? size() : std::min(size(), most_scanned);
  for (int i = 0; i < scanned && size() > 1; ++i) {
    const int other = static_cast<int>(1L * i * (size() - 1) / (scanned - 1));
    widen_scale(other == step ? *first : *read(other));
  }
  put(step, first);
  reading.progress = [this](double) { loader_.check(); };
  if (watches) loader_.watch(path_of(step), job_for(step), version);
}

Series::Map Series::read(int step) const {
  ReadOptions options = reading;
  if (bands_ > 1) options.band = step + 1;
  return std::make_shared<Survey>(read_heightmap(path_of(step), options));
}

Loader::Job Series::job_for(int step) {
  return [this, step] { return [this, step, survey = read(step)] { put(step, survey); }; };
}

void Series::show(int step, bool may_wait) {
  if (step != std::exchange(wanted_, step)) {
    if (watches) loader_.watch(path_of(step), job_for(step), Loader::version_of(path_of(step)));
    may_wait ? job_for(step)()() : loader_.load(job_for(step));
  }
  loader_.apply();
}

// No map comes out steeper than it would by itself.
void Series::widen_scale(const Survey& survey) {
  const HeightStatistics& values = survey.map.statistics;
  if (range || values.count == 0) return;
  const Terrain::Scale own{values.min, values.max, survey.relief.tallness};
  Terrain::Scale wider{std::min(own.low, scale_.value_or(own).low),
                       std::max(own.high, scale_.value_or(own).high), 0.3};
  if (scale_ && wider.low == scale_->low && wider.high == scale_->high) return;
  for (const Terrain::Scale& part : {own, scale_.value_or(own)}) {
    if (part.high > part.low)
      wider.tallness = std::min(wider.tallness,
                                part.tallness * (wider.high - wider.low) / (part.high - part.low));
  }
  scale_ = wider;
}

void Series::put(int step, const Map& survey) {
  if (watches || size() > 1) widen_scale(*survey);
  terrain_.show(survey, scale_);
  shown_ = step;
}

std::pair<double, double> Series::span() const {
  const HeightStatistics& values = terrain_.map().statistics;
  return scale_ ? std::pair(scale_->low, scale_->high) : std::pair(values.min, values.max);
}

}  // namespace cell3d
