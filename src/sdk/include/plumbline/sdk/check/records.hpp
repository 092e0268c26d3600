// Private: reads and writes the records of an operation that `check` defines, a number at a time.
//
// A record's numbers are in the order of the values' members, however they are cut into fields.
// T is the case's type.
#pragma once

#include <plumbline/sdk/check/definition.hpp>
#include <plumbline/sdk/types/numbers.hpp>

namespace plumbline::sdk {

/// The real numbers of an integer case are doubles.
template <class T>
using SentReal = std::conditional_t<std::is_integral_v<T>, double, T>;

template <class T>
std::size_t sent_size(const Field& field) {
  if (field.contents == Contents::reals) {
    return sizeof(SentReal<T>);
  }
  return field.has_case_type ? sizeof(T) : sizeof(std::int32_t);
}

/// Whether a conversion between integers or enums has changed the number.
template <class From, class To>
bool is_changed(From from, To to) {
  return static_cast<From>(to) != from || (from < From{}) != (to < To{});
}

template <class T>
class RecordSource {
 public:
  /// Takes one record off the front of `bytes`. False unless it has the numbers of all of `fields`,
  /// or only a kind that is `none`.
  bool open(std::string_view& bytes, const std::vector<Field>& fields, bool has_kind = false) {
    std::uint32_t present = 0;
    const bool only_kind = take(bytes, present) && has_kind && present == 1;
    if (!only_kind && present != (1U << fields.size()) - 1) {
      return false;
    }

    std::uint64_t size = 0;
    std::size_t lists = 0;
    for (std::size_t i = 0; i < (only_kind ? 1 : fields.size()); ++i) {
      Shape shape{};
      if (!take(bytes, shape) || !has_shape(fields[i], shape)) {
        return false;
      }
      if (fields[i].count == 0) {
        counts_[lists++] = shape.count;
      }
      size += std::uint64_t{shape.count} * sent_size<T>(fields[i]);
      layout_[i] = {size, sent_size<T>(fields[i])};
    }
    if (size > bytes.size()) {
      return false;
    }

    numbers_ = bytes.substr(0, static_cast<std::size_t>(size));
    bytes.remove_prefix(numbers_.size());
    all_ = size;
    Kind kind = Kind::ok;
    if (has_kind) {
      number(kind);
    }
    is_none = kind == Kind::none;
    return is_none || !only_kind;
  }

  template <class X>
  void number(X& value) {
    if constexpr (std::is_floating_point_v<X>) {
      value = static_cast<X>(next<SentReal<T>>());
    } else if constexpr (std::is_floating_point_v<T> || std::is_same_v<X, bool>) {
      value = static_cast<X>(next<std::int32_t>());
    } else {
      const T sent = next_size() == sizeof(T) ? next<T>() : next<std::int32_t>();
      value = static_cast<X>(sent);
      lost_digits = lost_digits || is_changed(sent, value);
    }
  }

  std::size_t list() { return counts_[next_list_++]; }
  void skip(std::size_t count) { numbers_.remove_prefix(count * next_size()); }

  bool is_none = false;

  /// Whether some number of an integer case did not fit in the function's own type.
  bool lost_digits = false;

 private:
  /// Where a field's bytes end, and how many each of its numbers has.
  struct Extent {
    std::uint64_t end;
    std::size_t size;
  };

  template <class Sent>
  Sent next() {
    Sent sent{};
    take(numbers_, sent);
    return sent;
  }

  [[nodiscard]] std::size_t next_size() const {
    for (const Extent& extent : layout_) {
      if (all_ - numbers_.size() < extent.end) {
        return extent.size;
      }
    }
    return 0;
  }

  static bool has_shape(const Field& field, const Shape& shape) {
    return field.count == 0 ? shape.count == std::uint64_t{shape.sizes[0]} * field.width()
                            : shape.count == field.count;
  }

  std::string_view numbers_;
  std::uint64_t all_ = 0;
  std::array<Extent, ops::max_fields> layout_{};
  std::array<std::uint32_t, ops::max_fields> counts_{};
  std::size_t next_list_ = 0;
};

inline Shape shape_of(const Field& field, std::uint32_t count) {
  Shape shape{count, {}};
  std::size_t level = 0;
  if (field.lengths) {
    shape.sizes[level++] = count / field.width();
  }
  for (std::uint32_t i = 0; i < field.rank && count > 0; ++i) {
    shape.sizes[level++] = field.side;
  }
  return shape;
}

template <class T>
class RecordSink {
 public:
  /// The record will have the first `present` of the fields.
  RecordSink(const std::vector<Field>& fields, std::size_t present)
      : fields_(fields), present_(present) {
    constexpr std::size_t usual_numbers = 16;
    bytes_.reserve(sizeof(Shape) * (present + 1) + sizeof(T) * usual_numbers);
    put(bytes_, (std::uint32_t{1} << present) - 1);
    bytes_.append(sizeof(Shape) * present, '\0');
  }

  void kind(Kind value) { put(bytes_, static_cast<std::int32_t>(value)); }

  template <class X>
  void number(X value) {
    if constexpr (std::is_floating_point_v<X>) {
      put(bytes_, static_cast<SentReal<T>>(value));
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<X, bool>) {
      const auto sent = static_cast<T>(value);
      lost_digits = lost_digits || is_changed(value, sent);
      put(bytes_, sent);
    } else {
      const auto sent = static_cast<std::int32_t>(value);
      lost_digits = lost_digits || static_cast<X>(sent) != value;
      put(bytes_, sent);
    }
  }

  void list(std::size_t count) { counts_[lists_++] = static_cast<std::uint32_t>(count); }

  std::string close() {
    std::size_t lists = 0;
    for (std::size_t i = 0; i < present_; ++i) {
      const Field& field = fields_[i];
      const Shape shape = shape_of(field, field.count == 0 ? counts_[lists++] : field.count);
      std::memcpy(&bytes_[sizeof(std::uint32_t) + i * sizeof shape], &shape, sizeof shape);
    }
    return std::move(bytes_);
  }

  /// Whether some integer did not fit in the record.
  bool lost_digits = false;

 private:
  const std::vector<Field>& fields_;
  std::size_t present_;
  std::string bytes_;
  std::array<std::uint32_t, ops::max_fields> counts_{};
  std::size_t lists_ = 0;
};

/// What an `assume` or an `ensure` gives.
template <class T>
std::string record_of_number(T number) {
  std::string bytes;
  bytes.reserve(sizeof(std::uint32_t) + sizeof(Shape) + sizeof number);
  put(bytes, std::uint32_t{1});
  put(bytes, Shape{1, {}});
  put(bytes, number);
  return bytes;
}

}  // namespace plumbline::sdk
