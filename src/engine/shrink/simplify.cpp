#include "engine/shrink/simplify.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <set>

#include "check/model/polygon.hpp"
#include "check/model/scene.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// Moves that change one value at a time are tried on no more values than this.
constexpr std::size_t most_single_moves = 256;

std::uint64_t cost_of(Number x, Type type) {
  if (x == 0 || !std::isfinite(x)) {
    return x == 0 ? static_cast<std::uint64_t>(std::signbit(x)) : 20;
  }

  std::array<char, 40> text{};
  const auto print = [&](auto value) {
    std::to_chars(text.data(), &text.back(), value, std::chars_format::scientific);
  };
  type == Type::f32 ? print(static_cast<float>(std::fabs(x)))
                    : print(static_cast<double>(std::fabs(x)));

  const std::string_view digits(text.data());
  const std::size_t mark = digits.find('e');
  const auto exponent = static_cast<std::uint64_t>(std::abs(std::atoi(&text[mark + 1])));
  return 12 * mark + std::min(10 * exponent, 40 + exponent) +
         static_cast<std::uint64_t>(digits[0] - '0') + (x < 0 ? 1 : 0);
}

Number power_of_ten(int exponent) { return std::pow(10.0L, exponent); }
int decade_of(Number x) { return static_cast<int>(std::floor(std::log10(std::fabs(x)))); }

Number to_multiple(Number x, Number step) { return std::rint(x / step) * step + 0.0L; }

/// Simplest first.
std::vector<Number> simpler_values(Number x) {
  std::vector<Number> values{0, 1, std::copysign(1.0L, x), std::fabs(x)};
  if (x == 0 || !std::isfinite(x)) {
    return values;
  }

  const int decade = decade_of(x);
  for (const Number size :
       {2.0L, 3.0L, power_of_ten(decade / 2), power_of_ten(decade - decade / 8),
        power_of_ten(decade > 0 ? decade - 1 : decade + 1), power_of_ten(decade)}) {
    values.push_back(std::copysign(size, x));
  }
  for (const int digits : {1, 2, 3, 4, 6, 8, 12}) {
    const Number step = power_of_ten(decade + 1 - digits);
    const Number near = to_multiple(x, step);
    values.insert(values.end(), {near, near + (near < x ? step : -step)});
  }
  return values;
}

class Simplifier {
 public:
  Simplifier(const Operation& op, Type type, const Record& in,
             const std::function<bool(Record)>& accept)
      : op_(op),
        type_(type),
        in_(in),
        scene_(op.inputs, in),
        limit_(complexity(in, type)),
        accept_(accept) {}

  bool run() {
    return drop_rings() || drop_items() || translate() || snap() || scale() || simplify_groups() ||
           simplify_values(true) || simplify_values(false) || simplify_integers();
  }

 private:
  bool offer(Record candidate) {
    return complexity(candidate, type_) < limit_ && op_.malformed(candidate).empty() &&
           has_simple_polygons(op_.inputs, candidate) && accept_(std::move(candidate));
  }

  template <class Move>
  bool offer_moved(const Move& move) {
    Scene scene = scene_;
    move(scene);
    return offer(scene.rounded(type_));
  }

  [[nodiscard]] bool is_list(std::size_t field) const {
    const Field& input = op_.inputs[field];
    return in_.slots[field].present && input.rank > 0 && input.role != Role::ring_sizes &&
           input.sizes[0].min < in_.slots[field].sizes[0];
  }

  /// Drops from this list, or `jointly` from every list of its length.
  [[nodiscard]] Record without_items(std::size_t list, std::uint32_t first, std::uint32_t count,
                                     bool jointly) const {
    Record result{{}, in_.slots};
    for (std::size_t field = 0; field < op_.inputs.size(); ++field) {
      check::Slot& slot = result.slots[field];
      const auto numbers = numbers_of(in_, field);
      slot.offset = static_cast<std::uint32_t>(result.numbers.size());
      if (op_.inputs[field].role == Role::ring_sizes &&
          result.slots[field - 1].count != in_.slots[field - 1].count) {
        const std::vector<Number> sizes = ring_sizes_without(numbers, first, count);
        result.numbers.insert(result.numbers.end(), sizes.begin(), sizes.end());
        slot.count = slot.sizes[0] = static_cast<std::uint32_t>(sizes.size());
        continue;
      }
      result.numbers.insert(result.numbers.end(), numbers.begin(), numbers.end());

      if (field == list ||
          (jointly && is_list(field) && slot.sizes[0] == in_.slots[list].sizes[0] &&
           slot.sizes[0] - count >= op_.inputs[field].sizes[0].min)) {
        const std::ptrdiff_t width = slot.count / slot.sizes[0];
        const auto start = result.numbers.begin() + slot.offset + first * width;
        result.numbers.erase(start, start + count * width);
        slot.sizes[0] -= count;
        slot.count = static_cast<std::uint32_t>(slot.sizes[0] * width);
      }
    }
    return result;
  }

  /// Whole rings at once, since dropping corners one by one would pass through invalid rings.
  bool drop_rings() {
    for (std::size_t field = 0; field < op_.inputs.size(); ++field) {
      const auto sizes = numbers_of(in_, op_.inputs[field].rings ? field + 1 : field);
      const std::size_t rings = op_.inputs[field].rings ? sizes.size() : 0;
      for (std::size_t count = rings; count > 0 && rings / count <= most_single_moves; count /= 2) {
        std::uint32_t first = 0;
        for (auto ring = sizes; ring.size() >= count; ring = ring.subspan(count)) {
          const auto corners = static_cast<std::uint32_t>(
              std::accumulate(ring.data(), ring.data() + count, Number{0}));
          if (corners != 0 && offer(without_items(field, first, corners, false))) {
            return true;
          }
          first += corners;
        }
      }
    }
    return false;
  }

  bool drop_items() {
    for (std::size_t field = 0; field < op_.inputs.size(); ++field) {
      const std::uint32_t size = is_list(field) ? in_.slots[field].sizes[0] : 0;
      const std::uint32_t spare = size == 0 ? 0 : size - op_.inputs[field].sizes[0].min;
      for (std::uint32_t count = (spare + 1) / 2; count > 0 && size / count <= most_single_moves;
           count /= 2) {
        for (std::uint32_t first = 0; first + count <= size; first += count) {
          if (offer(without_items(field, first, count, true)) ||
              offer(without_items(field, first, count, false))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  bool translate() {
    const auto groups =
        std::span(scene_.groups()).first(std::min(scene_.groups().size(), most_single_moves));
    return std::ranges::any_of(groups, [&](const Group& group) {
      std::array<Number, 3> offset{};
      for (std::size_t i = 0; group.quantity == Quantity::position && i < group.members.size();
           ++i) {
        offset[i] = -in_.numbers[group.members[i]];
      }
      return offset != std::array<Number, 3>{} && all_finite(offset) &&
             offer_moved([&](Scene& scene) { scene.translate(offset); });
    });
  }

  /// Brings each group to about `size` steps, with all lengths alike, and rounds to whole steps.
  void snap_to(Scene& scene, Number size, Number step) const {
    scene.scale(scene.extent() > 0 ? size * step / scene.extent() : 1);
    for (const Group& group : scene.groups()) {
      if (has_free_size(group.quantity) && scene.largest(group) > 0) {
        scene.resize(group, size * step / scene.largest(group));
      }
    }
    for (const Group& group : scene.groups()) {
      for (const std::uint32_t member : group.members) {
        scene[member] =
            group.quantity == Quantity::unit ? scene[member] : to_multiple(scene[member], step);
      }
    }
  }

  /// Whole numbers first. Then tenths, for faults that need a value which the type cannot hold.
  bool snap() {
    if (!all_finite(in_.numbers)) {
      return false;
    }
    for (const Number step : {1.0L, 0.1L}) {
      for (const Number size : {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 17, 25, 40, 64, 99, 999}) {
        if (offer_moved([&](Scene& scene) { snap_to(scene, size, step); })) {
          return true;
        }
      }
    }
    return false;
  }

  /// Toward size 1: all the way, or part of it for a fault that needs a large or small scene.
  template <class Apply>
  bool offer_scaled(Number size, const Apply& apply) {
    if (size == 0 || !std::isfinite(size)) {
      return false;
    }
    for (const int share : {1, 2, 4, 16}) {
      for (const Number factor :
           {std::scalbn(1.0L, -std::ilogb(size) / share), power_of_ten(-decade_of(size) / share)}) {
        if (factor != 1 && offer_moved([&](Scene& scene) { apply(scene, factor); })) {
          return true;
        }
      }
    }
    return false;
  }

  bool scale() {
    return offer_scaled(scene_.extent(), [](Scene& scene, Number factor) { scene.scale(factor); });
  }

  /// A coordinate axis, a 3-4-5 pair or, for a matrix, the identity: simple and still of unit
  /// length.
  bool offer_units(const Group& group) {
    const std::size_t size = group.members.size();
    const auto offer_unit = [&](const auto& value) {
      return offer_moved([&](Scene& scene) {
        for (std::size_t i = 0; i < size; ++i) {
          scene[group.members[i]] = value(i);
        }
      });
    };

    if (size > 4) {
      return size == 9 && offer_unit([](std::size_t i) { return i % 4 == 0 ? 1 : 0; });
    }
    for (std::size_t pair = 0; pair < size * size; ++pair) {
      const std::size_t a = size - 1 - pair % size;
      const std::size_t b = (a + pair / size) % size;
      if (offer_unit([&](std::size_t i) {
            return (i == a ? (a == b ? 1 : 0.8L) : (i == b ? 0.6L : 0));
          })) {
        return true;
      }
    }
    return false;
  }

  bool simplify_groups() {
    for (std::size_t i = 0; i < std::min(scene_.groups().size(), most_single_moves); ++i) {
      const Group& group = scene_.groups()[i];
      const auto resize = [i](Scene& scene, Number factor) {
        scene.resize(scene.groups()[i], factor);
      };
      if ((has_free_size(group.quantity) || group.quantity == Quantity::unit) &&
          offer_units(group)) {
        return true;
      }
      if (has_free_size(group.quantity) && offer_scaled(scene_.largest(group), resize)) {
        return true;
      }
    }
    return false;
  }

  /// With `tied`, every number of the same magnitude changes with it.
  bool simplify_values(bool tied) {
    std::vector<std::uint32_t> places;
    for (const Group& group : scene_.groups()) {
      places.insert(places.end(), group.members.begin(), group.members.end());
    }

    std::set<Number> tried;
    for (const std::uint32_t place :
         std::span(places).first(std::min(places.size(), most_single_moves))) {
      const Number x = in_.numbers[place];
      const auto alike = [&](std::uint32_t other) {
        return std::fabs(in_.numbers[other]) == std::fabs(x);
      };
      if (tied &&
          (std::ranges::count_if(places, alike) < 2 || !tried.insert(std::fabs(x)).second)) {
        continue;
      }

      for (const Number value : simpler_values(x)) {
        const auto replace = [&](Scene& scene) {
          for (const std::uint32_t other : places) {
            if (other == place || (tied && alike(other))) {
              scene[other] = other == place || in_.numbers[other] == x ? value : 0 - value;
            }
          }
        };
        if (cost_of(round_to(type_, value), type_) < cost_of(x, type_) && offer_moved(replace)) {
          return true;
        }
      }
    }
    return false;
  }

  bool simplify_integers() {
    for (std::size_t field = 0; field < op_.inputs.size(); ++field) {
      const check::Slot& slot = in_.slots[field];
      const std::size_t count = op_.inputs[field].role == Role::integer ? slot.count : 0;
      for (std::size_t i = slot.offset; i < slot.offset + std::min(count, most_single_moves); ++i) {
        for (const Number value : {0.0L, 1.0L, in_.numbers[i] - 1}) {
          Record candidate = in_;
          candidate.numbers[i] = round_to(Type::i32, value);
          if (offer(std::move(candidate))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  const Operation& op_;
  Type type_;
  const Record& in_;
  Scene scene_;
  std::uint64_t limit_;
  const std::function<bool(Record)>& accept_;
};

}  // namespace

std::uint64_t complexity(const Record& in, Type type) {
  std::uint64_t total = 0;
  for (const Number x : in.numbers) {
    total += 4 + cost_of(x, type);
  }
  return total;
}

bool offer_simpler(const Operation& op, Type type, const Record& in,
                   const std::function<bool(Record)>& accept) {
  return Simplifier(op, type, in, accept).run();
}

}  // namespace plumbline::engine
