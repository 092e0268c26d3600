// Finishes a pose in one sweep from root to tip. Each bone stays aimed at its current joint, unless
// that would leave the target outside the reach of the bones after it; then it turns just enough.
// The same sweep gives the nearest pose for a target out of reach.
#pragma once

#include <algorithm>
#include <cmath>

#include "math/fabrik/chain.hpp"

namespace plumbline::ik {

/// The distances from its start that a run of bones can span.
struct Reach {
  double inner, outer;
};

/// The reach of ever shorter tails of a chain.
///
/// A tail has an inner limit only if one bone is longer than the others together, and that can only
/// be its first bone that outweighs all after it. Such bones at least double the length, so they
/// are few, and looking for the next one keeps the sweep linear.
template <class Point>
class Tail {
 public:
  explicit Tail(const Chain<Point>& chain) : chain_(chain) { measure(); }

  [[nodiscard]] Reach reach() const {
    return {std::max(0.0, 2 * heavy_length_ - total_.high), std::max(0.0, total_.high)};
  }

  void drop_bone() {
    total_ = total_ - exact::WideInput{chain_.length(first_)};
    if (first_++ == heavy_) {
      measure();
    }
  }

 private:
  void measure() {
    total_ = {};
    heavy_ = chain_.bones();
    heavy_length_ = 0;

    for (std::size_t bone = chain_.bones(); bone-- > first_;) {
      const double length = chain_.length(bone);
      if (length > total_.high) {
        heavy_ = bone;
        heavy_length_ = length;
      }
      total_ = total_ + exact::WideInput{length};
    }
  }

  const Chain<Point>& chain_;
  std::size_t first_ = 0;
  std::size_t heavy_ = 0;
  double heavy_length_ = 0;
  exact::Wide total_{};
};

/// The unit vector perpendicular to the unit vector `axis` that is nearest `lean`.
template <class Vector>
Vector side_toward(const Vector& axis, const Vector& lean) {
  const auto without_axis = [&](const Vector& v) {
    return exact::combine(1.0, v, -exact::dot(v, axis), axis);
  };

  // A second projection removes what rounding left of the axis. If that was most of the vector,
  // `lean` is along the axis and any side will do.
  const Vector side = without_axis(aim(without_axis(lean)));
  return aim(exact::length(side) > 0.5 ? without_axis(side) : exact::perpendicular(axis));
}

/// The direction nearest `current` in which a bone ends `remaining` away from `to_target`, or as
/// near that distance as it can.
template <class Vector>
Vector turn_to_leave(double remaining, double length, const Vector& to_target,
                     const Vector& current) {
  const double distance = exact::safe_length(to_target);
  const double nearest = std::fabs(distance - length);
  const double farthest = distance + length;
  const Vector axis = aim(to_target);
  if (remaining <= nearest || remaining >= farthest) {
    return exact::combine(remaining <= nearest ? 1.0 : -1.0, axis, 0.0, axis);
  }

  // The half-angle law of cosines. The usual form loses a short `remaining` to cancellation.
  const auto [sine, cosine] =
      aim(std::array{std::sqrt(remaining - nearest) * std::sqrt(remaining + nearest),
                     std::sqrt(farthest - remaining) * std::sqrt(farthest + remaining)});
  return aim(exact::combine((cosine - sine) * (cosine + sine), axis, 2 * sine * cosine,
                            side_toward(axis, current)));
}

template <class Point>
void finish_in_closed_form(Chain<Point>& chain, const typename Chain<Point>::Vector& target) {
  using Vector = typename Chain<Point>::Vector;
  Tail<Point> tail(chain);

  // Kept in pairs of doubles, so that the tip's error does not grow with the number of bones.
  auto position = exact::widened<exact::Wide>(Vector{});
  const auto offset_to = [&](Vector point) {
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      point[axis] = (exact::WideInput{point[axis]} - position[axis]).high;
    }
    return point;
  };

  for (std::size_t bone = 0; bone < chain.bones(); ++bone) {
    tail.drop_bone();
    const Reach reach = tail.reach();
    const double length = chain.length(bone);
    const Vector to_target = offset_to(target);

    Vector direction = aim(offset_to(chain.joint(bone + 1)));
    const double remaining = exact::safe_length(exact::combine(1.0, to_target, -length, direction));
    if (remaining < reach.inner || remaining >= reach.outer) {
      const double wanted = remaining < reach.inner ? reach.inner : reach.outer;
      direction = turn_to_leave(wanted, length, to_target, direction);
    }

    Vector joint{};
    for (std::size_t axis = 0; axis < joint.size(); ++axis) {
      position[axis] =
          position[axis] + exact::WideInput{length} * exact::WideInput{direction[axis]};
      joint[axis] = position[axis].high;
    }
    chain.set_joint(bone + 1, joint);
  }
}

/// The straight pose from the root toward `target`.
template <class Point>
void stretch_toward(Chain<Point>& chain, const typename Chain<Point>::Vector& target) {
  const auto direction = aim(target);
  exact::Wide distance{};

  chain.set_joint(0, {});
  for (std::size_t bone = 0; bone < chain.bones(); ++bone) {
    distance = distance + exact::WideInput{chain.length(bone)};
    chain.set_joint(bone + 1, exact::combine(distance.high, direction, 0.0, direction));
  }
}

}  // namespace plumbline::ik
