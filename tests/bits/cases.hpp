// A fixed set of hard cases. They are made with integer arithmetic alone, so that no compiler flag,
// processor or standard library can change them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>
#include <tuple>
#include <vector>

namespace plumbline::bits {

template <class T>
using Word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class T>
inline constexpr int digits = std::numeric_limits<T>::digits;

template <class T>
inline constexpr Word<T> sign_bit = Word<T>{1} << (8 * sizeof(T) - 1);

/// whole * 2^exponent, cut toward zero and to the largest binade.
template <Scalar T>
T compose(std::int64_t whole, int exponent) {
  constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
  if (whole == 0) {
    return std::bit_cast<T>(Word<T>{0});
  }

  const auto size = static_cast<std::uint64_t>(whole < 0 ? -whole : whole);
  const int spare = std::countl_zero(size);
  const int field = std::min(exponent + 63 - spare + bias, 2 * bias);
  const int shift = 64 - digits<T> + std::max(1 - field, 0);
  const std::uint64_t fraction = shift < 64 ? size << spare >> shift : 0;

  // The fraction's leading bit carries into the exponent's field.
  const auto below = static_cast<std::uint64_t>(std::max(field - 1, 0));
  const auto word = static_cast<Word<T>>((below << (digits<T> - 1)) + fraction);
  return std::bit_cast<T>(whole < 0 ? word | sign_bit<T> : word);
}

enum class Family : std::uint8_t {
  random,     ///< Every bit in use.
  grid,       ///< Small whole numbers: zeros by cancellation.
  axes,       ///< Many zeros and ones: a result is often one difference, and so a tie.
  halves,     ///< Half the bits, and powers of two: a product is often a tie.
  slivers,    ///< Ones, half ulps and far less: a result is often a hair from a tie.
  dependent,  ///< Shared, parallel, collinear and coplanar, exactly.
  nearly,     ///< The same, but for a last bit.
  wild,       ///< An exponent of its own for each number; for integers, the ends of the range.
  broken,     ///< NaN, infinity and -0 among the rest.
};

inline constexpr std::size_t families = static_cast<std::size_t>(Family::broken) + 1;

/// So many cases in a row are of one family. They fill some vectors of a batch, and share others.
inline constexpr std::size_t run_length = 13;

/// The inputs of one case. Half the cases are scaled, anywhere from subnormal to huge.
template <class T>
class Scene {
 public:
  explicit Scene(std::uint64_t index)
      : state_(index), family_(Family(index / run_length % families)) {
    if (index / (run_length * families) % 2 != 0) {
      // Two statements, since a compiler may evaluate the operands of a division in either order.
      scale_ = any_exponent();
      scale_ /= 1 << below(4);
    }
  }

  template <class Input>
  Input next() {
    Input input{};
    fill(input);
    return input;
  }

 private:
  using Row = std::array<std::int64_t, 4>;

  /// Steele, Lea and Flood's SplitMix64.
  std::uint64_t word() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  int below(int count) { return static_cast<int>(word() % static_cast<std::uint64_t>(count)); }
  int within(int reach) { return below(2 * reach + 1) - reach; }
  int any_exponent() { return within(std::numeric_limits<T>::max_exponent + digits<T>); }

  /// From -2^count to 2^count - 1.
  std::int64_t with_bits(int count) { return static_cast<std::int64_t>(word()) >> (63 - count); }

  /// The bits of a `whole` that lie after the point.
  [[nodiscard]] int point() const {
    return family_ == Family::grid || family_ == Family::halves || family_ == Family::slivers
               ? 0
               : digits<T> - 3;
  }

  std::int64_t whole() {
    switch (family_) {
      case Family::grid:
        return within(3);
      case Family::slivers:
        return within(1);
      case Family::axes:
        return below(3) == 0 ? with_bits(digits<T>) : within(2) / 2 * (std::int64_t{1} << point());
      case Family::halves:
        return below(2) == 0 ? with_bits(digits<T> / 2 + 1) : within(2);
      case Family::dependent:
      case Family::nearly:
        return with_bits(digits<T> - 5);
      default:
        return with_bits(digits<T>);
    }
  }

  /// a + i (b - a) + j (c - a), or i (b - a), for rows that came before.
  Row combination() {
    const auto earlier = [&] { return rows_[word() % rows_.size()]; };
    const Row a = earlier();
    const Row b = earlier();
    const Row c = earlier();
    const int from_a = below(4) == 0 ? 0 : 1;
    const int i = within(2);
    const int j = from_a * within(1);
    const int nudge = family_ == Family::nearly ? 1 : 0;

    // Unsigned, since a chain of combinations may wrap.
    Row row{};
    for (std::size_t k = 0; k < row.size(); ++k) {
      const auto times = [&](int factor, const Row& r) {
        return static_cast<std::uint64_t>(factor) * static_cast<std::uint64_t>(r[k]);
      };
      row[k] = static_cast<std::int64_t>(times(from_a - i - j, a) + times(i, b) + times(j, c) +
                                         static_cast<std::uint64_t>(within(nudge)));
    }
    return row;
  }

  T number(std::int64_t whole) {
    if constexpr (Integer<T>) {
      const auto inset = static_cast<T>(whole & 3);
      const T end =
          whole < 0 ? std::numeric_limits<T>::min() + inset : std::numeric_limits<T>::max() - inset;
      return family_ == Family::wild ? end : static_cast<T>(whole);
    } else {
      if (family_ == Family::broken && below(16) == 0) {
        constexpr auto infinity =
            static_cast<Word<T>>(sign_bit<T> - (Word<T>{1} << (digits<T> - 1)));
        constexpr std::array<Word<T>, 4> odd{infinity, infinity | sign_bit<T>, sign_bit<T> - 1,
                                             sign_bit<T>};
        return std::bit_cast<T>(odd[word() % odd.size()]);
      }
      if (family_ == Family::slivers) {
        constexpr std::array drops{0, 0, digits<T>, 5 * digits<T>};
        return compose<T>(whole, scale_ - drops[word() % drops.size()]);
      }
      const int own = family_ == Family::wild ? any_exponent() / (scale_ == 0 ? 16 : 1) : scale_;
      return compose<T>(whole, own - point());
    }
  }

  template <class... Numbers>
  void fill_row(Numbers&... numbers) {
    const bool combine = (family_ == Family::dependent || family_ == Family::nearly) &&
                         rows_.size() > 1 && below(4) != 0;
    rows_.push_back(combine ? combination() : Row{whole(), whole(), whole(), whole()});
    std::size_t i = 0;
    ((numbers = number(rows_.back()[i++])), ...);
  }

  void fill(T& x) { fill_row(x); }
  void fill(T (&row)[3]) { fill_row(row[0], row[1], row[2]); }
  void fill(T (&row)[4]) { fill_row(row[0], row[1], row[2], row[3]); }
  void fill(Vec2<T>& v) { fill_row(v.x, v.y); }
  void fill(Vec3<T>& v) { fill_row(v.x, v.y, v.z); }
  void fill(Vec4<T>& v) { fill_row(v.x, v.y, v.z, v.w); }
  void fill(Plane<T>& p) { fill_row(p.normal.x, p.normal.y, p.normal.z, p.d); }

  void fill(std::optional<T>& limit) {
    if (below(2) == 0) {
      limit = std::bit_cast<T>(std::bit_cast<Word<T>>(next<T>()) & ~sign_bit<T>);
    }
  }

  template <std::size_t N>
  void fill(Mat<T, N>& matrix) {
    for (auto& row : matrix.rows) {
      fill(row);
    }
  }

  template <class Element, std::size_t N>
  void fill(std::array<Element, N>& list) {
    for (Element& element : list) {
      fill(element);
    }
  }

  std::uint64_t state_;
  Family family_;
  int scale_ = 0;
  std::vector<Row> rows_;
};

/// Every family twice, and twice scaled, and a rest that fills no vector.
inline constexpr std::size_t usual_count = 4 * run_length * families + 3;

template <class T, class... Inputs>
std::vector<std::tuple<Inputs...>> cases(std::size_t count = usual_count) {
  std::vector<std::tuple<Inputs...>> all;
  for (std::size_t index = 0; index < count; ++index) {
    Scene<T> scene(index);

    // Braces fix the order of the calls.
    all.push_back(std::tuple<Inputs...>{scene.template next<Inputs>()...});
  }
  return all;
}

}  // namespace plumbline::bits
