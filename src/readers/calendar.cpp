// Dates by the CF conventions, whose calendars are not all the one that <chrono> has.
#include <fmt/format.h>

#include <array>
#include <chrono>
#include <cstdio>

#include "readers/axes.hpp"
#include "readers/formats.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

enum class Calendar { standard, gregorian, julian, no_leap, all_leap, thirty_days };

struct Date {
  long year = 1;
  int month = 1, day = 1;

  auto operator<=>(const Date&) const = default;
};

constexpr Date last_julian_day{1582, 10, 4};  // in the standard calendar, the 15th follows it
constexpr double seconds_a_day = 86'400;
constexpr double most_days = 4e6;

bool is_leap(Calendar calendar, long year) {
  if (calendar == Calendar::standard)
    calendar = year > last_julian_day.year ? Calendar::gregorian : Calendar::julian;
  if (calendar == Calendar::gregorian) return std::chrono::year(static_cast<int>(year)).is_leap();
  return calendar == Calendar::all_leap || (calendar == Calendar::julian && year % 4 == 0);
}

bool is_reformed(Calendar calendar, const Date& date) {
  return calendar == Calendar::standard && date.year == last_julian_day.year &&
         date.month == last_julian_day.month;
}
constexpr int days_dropped = 10;

int days_in_month(Calendar calendar, const Date& date) {
  constexpr std::array lengths{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  if (calendar == Calendar::thirty_days) return 30;
  return lengths[date.month - 1] + (date.month == 2 && is_leap(calendar, date.year) ? 1 : 0) -
         (is_reformed(calendar, date) ? days_dropped : 0);
}

Date months_on(Date date, long months) {
  const long all = 12 * date.year + date.month - 1 + months;
  date.year = all / 12 - (all % 12 < 0 ? 1 : 0);
  date.month = static_cast<int>(all - 12 * date.year) + 1;
  return date;
}

// A month at a time, which is quick enough for ten thousand years.
Date days_on(Calendar calendar, Date date, long days) {
  days += date.day - 1 - (is_reformed(calendar, date) && date > last_julian_day ? days_dropped : 0);
  for (; days < 0; days += days_in_month(calendar, date)) date = months_on(date, -1);
  for (; days >= days_in_month(calendar, date); date = months_on(date, 1))
    days -= days_in_month(calendar, date);
  date.day = static_cast<int>(days) + 1;
  if (is_reformed(calendar, date) && date > last_julian_day) date.day += days_dropped;
  return date;
}

std::optional<Calendar> calendar_named(const std::string& name) {
  if (name.empty() || name == "standard" || name == "gregorian") return Calendar::standard;
  if (name == "proleptic_gregorian") return Calendar::gregorian;
  if (name == "julian") return Calendar::julian;
  if (name == "noleap" || name == "365_day") return Calendar::no_leap;
  if (name == "all_leap" || name == "366_day") return Calendar::all_leap;
  return name == "360_day" ? std::optional(Calendar::thirty_days) : std::nullopt;
}

double seconds_in(std::string_view unit) {
  if (has_word(unit, {"days", "day", "d"})) return seconds_a_day;
  if (has_word(unit, {"hours", "hour", "hrs", "hr", "h"})) return 3600;
  if (has_word(unit, {"minutes", "minute", "mins", "min"})) return 60;
  if (has_word(unit, {"seconds", "second", "secs", "sec", "s"})) return 1;
  if (has_word(unit, {"milliseconds"})) return 1e-3;
  if (has_word(unit, {"microseconds"})) return 1e-6;
  return has_word(unit, {"nanoseconds"}) ? 1e-9 : 0;
}

}  // namespace

std::optional<std::string> date_text(double value, std::string_view unit,
                                     std::string_view calendar_name) {
  const std::string text = lower_case(unit);
  const std::size_t since = text.find(" since ");
  const auto calendar = calendar_named(lower_case(calendar_name));
  Date start;
  int hour = 0, minute = 0, second = 0;
  if (!calendar || since == text.npos) return std::nullopt;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the widths keep each in range
  if (std::sscanf(&text[since], " since %5ld-%2d-%2d%*[ t_]%2d:%2d:%2d", &start.year, &start.month,
                  &start.day, &hour, &minute, &second) < 2)
    return std::nullopt;
  if (start.month < 1 || start.month > 12 || std::abs(start.year) > 9999) return std::nullopt;

  const std::string step = text.substr(0, since);
  if (has_word(step, {"months", "month"}) && std::abs(value) < most_days / 30) {
    const Date date = months_on(start, std::lround(std::floor(value)));
    return fmt::format("{:04}-{:02}", date.year, date.month);
  }
  const double seconds = std::round(value * seconds_in(step) + 3600 * hour + 60 * minute + second);
  const double days = std::floor(seconds / seconds_a_day);
  if (seconds_in(step) == 0 || !(std::abs(days) < most_days)) return std::nullopt;
  const Date date = days_on(*calendar, start, std::lround(days));
  const long time = std::lround(seconds - days * seconds_a_day);
  std::string said = fmt::format("{:04}-{:02}-{:02}", date.year, date.month, date.day);
  if (time != 0) said += fmt::format(" {:02}:{:02}", time / 3600, time / 60 % 60);
  if (time % 60 != 0) said += fmt::format(":{:02}", time % 60);
  return said;
}

}  // namespace cell3d
