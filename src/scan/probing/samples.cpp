#include "scan/probing/samples.hpp"

#include <cmath>

#include "check/draw/draw.hpp"
#include "scan/conversions.hpp"

namespace plumbline::scan {
namespace {

using check::Draw;
using check::Number;

Numbers unit_numbers(std::size_t count, Draw& draw) {
  Numbers numbers(count);
  Number squares = 0;
  for (Number& x : numbers) {
    x = draw.sign() * draw.real(0.05L, 1);
    squares += x * x;
  }
  for (Number& x : numbers) {
    x /= std::sqrt(squares);
  }
  return numbers;
}

Numbers sample_of(const Part& part, Family family, Draw& draw) {
  if (!part.is_real()) {
    return {static_cast<Number>(draw.integer(part.low, part.high))};
  }
  if (part.sort == Sort::scalar) {
    return {draw.real(0.1L, family == Family::safe ? 0.9L : 3)};
  }

  Numbers numbers(part.count);
  if (family != Family::safe || part.sort == Sort::numbers) {
    for (Number& x : numbers) {
      x = draw.real(-2, 2);
    }
  } else if (part.sort == Sort::matrix) {
    numbers = conversions::matrix_of.apply(unit_numbers(4, draw));
    numbers = part.count == 9 ? numbers : conversions::embedded.apply(numbers);
  } else if (part.sort == Sort::plane) {
    numbers = unit_numbers(3, draw);
    numbers.push_back(draw.real(-1, 1));
  } else {
    numbers = unit_numbers(part.count, draw);
  }
  return numbers;
}

/// Whether the names are the same but for one word, which is `low` in one and `high` in the other.
bool differ_by(const Part& a, const Part& b, std::string_view low, std::string_view high) {
  Words words = words_of(a.name);
  for (std::string& word : words) {
    word = word == low ? high : word;
  }
  return words != words_of(a.name) && words == words_of(b.name);
}

}  // namespace

std::vector<std::pair<const Part*, const Part*>> ordered_pairs(const Function& function) {
  constexpr auto ends = std::to_array<std::array<std::string_view, 2>>({{"min", "max"},
                                                                        {"mins", "maxs"},
                                                                        {"minimum", "maximum"},
                                                                        {"lower", "upper"},
                                                                        {"lo", "hi"},
                                                                        {"low", "high"},
                                                                        {"near", "far"}});

  std::vector<std::pair<const Part*, const Part*>> pairs;
  for (const Part* a : function.inputs()) {
    for (const Part* b : function.inputs()) {
      const bool can_be_sorted = a->sort == b->sort && a->count == b->count && a->count <= 3 &&
                                 a->real == b->real && a->is_real() && a->sort != Sort::numbers;
      for (const auto& [low, high] : ends) {
        if (can_be_sorted && differ_by(*a, *b, low, high)) {
          pairs.emplace_back(a, b);
        }
      }
    }
  }
  return pairs;
}

std::vector<Numbers> samples_for(const Function& function, Family family, std::size_t count,
                                 std::uint64_t seed) {
  Draw draw(check::Type::f64, {}, 3 * seed + static_cast<std::uint64_t>(family) + 1);
  const auto pairs = ordered_pairs(function);
  std::vector<Numbers> samples(count, Numbers(function.number_count));
  for (Numbers& sample : samples) {
    const Draw first = draw;
    for (const Part* part : function.inputs()) {
      draw = family == Family::alike ? first : draw;
      set_numbers(*part, sample_of(*part, family, draw), sample);
    }
    for (const auto& [low, high] : pairs) {
      for (std::size_t i = 0; i < low->count; ++i) {
        if (sample[high->at + i] < sample[low->at + i]) {
          std::swap(sample[high->at + i], sample[low->at + i]);
        }
      }
    }
  }
  return samples;
}

bool is_same_number(Number a, Number b) { return a == b || (std::isnan(a) && std::isnan(b)); }

}  // namespace plumbline::scan
