#include "check/model/whole_numbers.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>

#include "check/model/scene.hpp"

namespace plumbline::check {
namespace {

constexpr int small_bits = 6;

/// The least power of two that makes integers of the numbers in the groups that are `chosen`.
template <class Chosen>
Number factor_to_integers(const Scene& scene, const Chosen& chosen) {
  int lowest = INT_MAX;
  for (const Group& group : scene.groups()) {
    for (const std::uint32_t member : group.members) {
      const Number x = std::fabs(scene.record().numbers[member]);
      if (x != 0 && chosen(group)) {
        const int last_place = std::ilogb(x) - 63;
        const auto digits = static_cast<std::uint64_t>(std::scalbn(x, -last_place));
        lowest = std::min(lowest, last_place + std::countr_zero(digits));
      }
    }
  }
  return lowest == INT_MAX ? 1 : std::scalbn(1.0L, -lowest);
}

/// Gives each group of this quantity the least size at which it is whole, times `extra`.
void resize_to_integers(Scene& scene, Quantity quantity, Number extra = 1) {
  for (const Group& group : scene.groups()) {
    if (group.quantity == quantity) {
      const auto is_this = [&](const Group& other) { return &other == &group; };
      scene.resize(group, extra * factor_to_integers(scene, is_this));
    }
  }
}

std::ptrdiff_t count_of(const Scene& scene, Quantity quantity) {
  return std::count_if(scene.groups().begin(), scene.groups().end(),
                       [quantity](const Group& group) { return group.quantity == quantity; });
}

}  // namespace

bool small_integers(const Record& record) {
  return std::all_of(record.numbers.begin(), record.numbers.end(),
                     [](Number x) { return std::fabs(x) <= 1 << small_bits && x == std::rint(x); });
}

std::optional<Record> as_small_integers(std::span<const Field> fields, const Record& in) {
  if (!all_finite(in.numbers)) {
    return std::nullopt;
  }

  // A plane's offset follows its normal, so a longer normal may bring it in step with the points.
  Scene scene(fields, in);
  const int doublings = count_of(scene, Quantity::offset) != 0 ? small_bits : 0;
  for (int doubling = 0; doubling <= doublings; ++doubling) {
    resize_to_integers(scene, Quantity::pure_direction, std::scalbn(1.0L, doubling));
    scene.scale(
        factor_to_integers(scene, [](const Group& group) { return is_spatial(group.quantity); }));
    resize_to_integers(scene, Quantity::direction);

    // The parts of a projective matrix are added to each other, and so are a blend's matrices.
    if (count_of(scene, Quantity::inverse_length) == 0 && count_of(scene, Quantity::factor) <= 1) {
      resize_to_integers(scene, Quantity::factor);
      resize_to_integers(scene, Quantity::parameter);
    }
    if (small_integers(scene.record())) {
      return scene.record();
    }
  }
  return small_integers(in) ? std::optional(in) : std::nullopt;
}

}  // namespace plumbline::check
