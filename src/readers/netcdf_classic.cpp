// The length of a classic netCDF file (CDF-1, 2 or 5), since its library reads zeros past the end.
//
// The header is the number of records, and then lists of dimensions, attributes and variables. Each
// variable says where its data begin. All numbers are big-endian.
#include <array>

#include "readers/formats.hpp"

namespace cell3d {
namespace {

class ClassicHeader {
 public:
  explicit ClassicHeader(std::string_view bytes)
      : rest_(bytes), version_(bytes.size() > 3 ? bytes[3] : 0) {
    skip(4);
  }

  [[nodiscard]] bool has_ended() const { return has_ended_; }
  double tag() { return number(4); }
  double count() { return number(version_ == 5 ? 8 : 4); }
  double offset() { return number(version_ == 1 ? 4 : 8); }
  double type_size() {
    constexpr std::array sizes{0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const double type = tag();
    return type < sizes.size() ? sizes[static_cast<std::size_t>(type)] : 0;
  }
  void skip_name() { skip(count()); }

  template <class Item>
  void for_each_of(double length, const Item& item) {
    for (long i = 0; static_cast<double>(i) < length && !has_ended_; ++i) item();
  }
  template <class Item>
  void for_each_in_list(const Item& item) {
    tag();
    for_each_of(count(), item);
  }
  void skip_attributes() {
    for_each_in_list([this] {
      skip_name();
      const double size = type_size();
      skip(size * count());
    });
  }

  static double padded(double size) { return 4 * std::ceil(size / 4); }

 private:
  void skip(double size) {
    has_ended_ |= padded(size) > static_cast<double>(rest_.size());
    rest_.remove_prefix(has_ended_ ? rest_.size() : static_cast<std::size_t>(padded(size)));
  }
  double number(int size) {
    double value = 0;
    for (const unsigned char byte : rest_.substr(0, size)) value = 256 * value + byte;
    skip(size);
    return value;
  }

  std::string_view rest_;
  int version_;
  bool has_ended_ = false;
};

}  // namespace

std::optional<double> classic_netcdf_length(std::string_view start) {
  constexpr double streaming = 0xffffffff;  // the number of records is not given
  ClassicHeader header(start);
  const double records = header.count();
  std::vector<double> dimensions;
  header.for_each_in_list([&] {
    header.skip_name();
    dimensions.push_back(header.count());
  });
  header.skip_attributes();

  double fixed_end = 0, first_record_end = 0, record_size = 0, last_size = 0;
  int in_a_record = 0;
  header.for_each_in_list([&] {
    header.skip_name();
    double size = 1;
    bool is_in_records = false;  // its first dimension has no length
    header.for_each_of(header.count(), [&] {
      const double id = header.count();
      const double length = id < static_cast<double>(dimensions.size())
                                ? dimensions[static_cast<std::size_t>(id)]
                                : 1;
      is_in_records |= length == 0;
      size *= std::max(length, 1.0);
    });
    header.skip_attributes();
    size *= header.type_size();
    header.count();  // its size, which overflows for a large one
    double& end = is_in_records ? first_record_end : fixed_end;
    end = std::max(end, header.offset() + size);
    if (!is_in_records) return;
    ++in_a_record;
    record_size += ClassicHeader::padded(last_size = size);
  });
  if (header.has_ended()) return std::nullopt;
  if (records == 0 || records == streaming) return fixed_end;
  // A record of one variable has no padding.
  return std::max(fixed_end,
                  first_record_end + (records - 1) * (in_a_record == 1 ? last_size : record_size));
}

}  // namespace cell3d
