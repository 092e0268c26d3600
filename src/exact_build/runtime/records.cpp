#include "exact_build/runtime/records.hpp"

#include <plumbline/sdk/frames.hpp>
#include <utility>

#include "exact_build/runtime/arithmetic.hpp"

namespace plumbline::exact_build {
namespace {

using Counts = std::array<std::uint32_t, ops::max_fields>;

/// Removes and returns what comes before the numbers.
std::string_view take_shapes(std::string_view& record, Counts& counts) {
  const std::string_view whole = record;
  std::uint32_t present = 0;
  sdk::take(record, present);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    sdk::Shape shape{};
    counts[i] = (present >> i & 1U) != 0 && sdk::take(record, shape) ? shape.count : 0;
  }
  return whole.substr(0, whole.size() - record.size());
}

/// Divides all of `value` by the length of its first `measured` numbers.
void normalise(Balls& balls, std::span<Ball> value, std::size_t measured) {
  Ball square = balls.of(0.0);
  for (const Ball& x : value.first(measured)) {
    square = balls.result_of(Op::add, square, balls.result_of(Op::multiply, x, x));
  }

  const Ball length = balls.result_of(Op::sqrt, square);
  for (Ball& x : value) {
    x = length.is_zero() ? x : balls.result_of(Op::divide, x, length);
  }
}

void set_to_cross(Balls& balls, std::span<Ball> row, std::span<Ball> a, std::span<Ball> b) {
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    row[i] = balls.result_of(Op::subtract, balls.result_of(Op::multiply, a[j], b[k]),
                             balls.result_of(Op::multiply, a[k], b[j]));
  }
}

void make_unit(Balls& balls, Unit unit, std::span<Ball> value) {
  if (unit != Unit::rotation_matrix) {
    return normalise(balls, value, unit == Unit::plane ? 3 : value.size());
  }

  const std::span<Ball> x = value.first(3);
  const std::span<Ball> y = value.subspan(3, 3);
  const std::span<Ball> z = value.last(3);
  normalise(balls, x, 3);
  set_to_cross(balls, z, x, y);
  normalise(balls, z, 3);
  set_to_cross(balls, y, z, x);
}

/// False if it needs MPFR.
template <class T>
bool put_unit_quickly(std::span<const long double> vector, std::string& record) {
  std::array<QuickBall, 4> parts{};
  QuickBall square{};
  QuickBall term{};
  bool sure = true;
  for (std::size_t i = 0; i < vector.size(); ++i) {
    const auto head = static_cast<double>(vector[i]);
    parts[i] = {head, static_cast<double>(vector[i] - head), 0};
    sure = sure && parts[i].is_in_range() && parts[i].tail == vector[i] - head &&
           quick::apply(term, Op::multiply, parts[i], parts[i]) &&
           quick::apply(square, Op::add, square, term);
  }

  QuickBall length{};
  sure = sure && quick::apply(length, Op::sqrt, square, {});
  for (std::size_t i = 0; i < vector.size(); ++i) {
    sure = sure && quick::apply(parts[i], Op::divide, parts[i], length);
  }
  for (std::size_t i = 0; sure && i < vector.size(); ++i) {
    sdk::put(record, arithmetic().quickly_stored<T>(no_site, parts[i]));
  }
  return sure;
}

template <class T>
void take_values(std::string_view& record, std::uint32_t count, std::vector<Value>& values) {
  for (T x{}; count > 0 && sdk::take(record, x); --count) {
    if constexpr (std::is_integral_v<T>) {
      values.push_back({static_cast<double>(x), 0, no_step});
    } else {
      values.push_back(arithmetic().output(x));
    }
  }
}

}  // namespace

void Input::read(const Request& request, std::string_view bytes) {
  pieces_.clear();
  numbers_.clear();
  for (const auto* form = request.inputs.begin(); !bytes.empty(); ++form) {
    Counts counts{};
    std::string_view shapes = take_shapes(bytes, counts);
    for (std::size_t field = 0; field < counts.size(); ++field) {
      if (counts[field] != 0 || !shapes.empty()) {
        pieces_.push_back(
            {std::exchange(shapes, {}), (*form)[field], numbers_.size(), counts[field]});
      }
      for (std::uint32_t i = 0; i < counts[field]; ++i) {
        sdk::take(bytes, numbers_.emplace_back());
      }
    }
  }
}

long Input::enough_bits() const {
  int lowest = 0;
  int highest = 0;
  for (const long double x : numbers_) {
    const int exponent = x != 0 && std::isfinite(x) ? std::ilogb(x) : 0;
    lowest = std::min(lowest, exponent);
    highest = std::max(highest, exponent);
  }

  const auto is_double = [](const Piece& piece) { return piece.form.type == ops::Type::f64; };
  const long digits = std::any_of(pieces_.begin(), pieces_.end(), is_double) ? 53 : 24;
  return std::min(most_bits, 128 + 4 * (digits + highest - lowest));
}

template <class T>
void Input::put_reals(const Piece& piece) {
  Arithmetic& run = arithmetic();
  const std::span<const long double> numbers =
      std::span(numbers_).subspan(piece.first, piece.count);
  if (piece.form.unit == Unit::none) {
    for (const long double x : numbers) {
      const auto given = static_cast<T>(x);
      sdk::put(record_, given == x && run.is_exact() ? given : run.input(given, run.balls.of(x)));
    }
    return;
  }

  std::array<Ball, 9> value{};
  const std::size_t width = piece.form.width;
  for (std::size_t first = 0; first < numbers.size(); first += width) {
    if (run.is_quick() && piece.form.unit == Unit::vector &&
        put_unit_quickly<T>(numbers.subspan(first, width), record_)) {
      continue;
    }
    for (std::size_t i = 0; i < width; ++i) {
      value[i] = run.balls.of(numbers[first + i]);
    }
    make_unit(run.balls, piece.form.unit, std::span(value).first(width));
    for (std::size_t i = 0; i < width; ++i) {
      sdk::put(record_, run.input(static_cast<T>(numbers[first + i]), value[i]));
    }
    if (run.balls.is_full()) {
      run.stop(Status::too_many_numbers, no_site);
    }
  }
}

const std::string& Input::for_subject() {
  record_.clear();
  for (const Piece& piece : pieces_) {
    record_ += piece.shapes;
    if (ops::is_integer(piece.form.type)) {
      for (const long double x : std::span(numbers_).subspan(piece.first, piece.count)) {
        sdk::put_number(record_, piece.form.type, x);
      }
    } else if (piece.form.type == ops::Type::f32) {
      put_reals<float>(piece);
    } else {
      put_reals<double>(piece);
    }
  }
  return record_;
}

std::string_view read_output(const RecordForm& form, std::string_view record,
                             std::vector<Value>& values) {
  Counts counts{};
  const std::string_view shapes = take_shapes(record, counts);
  for (std::size_t field = 0; field < counts.size(); ++field) {
    sdk::with_type(form[field].type,
                   [&](auto zero) { take_values<decltype(zero)>(record, counts[field], values); });
  }
  return shapes;
}

}  // namespace plumbline::exact_build
