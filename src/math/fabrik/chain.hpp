// A chain being posed. It works in local space: the root is the origin, and a power of two brings
// the chain near size 1, so that nothing overflows and a far root costs no precision.
#pragma once

#include <array>
#include <cmath>
#include <plumbline/types.hpp>
#include <span>
#include <tuple>

#include "math/convert.hpp"
#include "math/exact/arrays.hpp"
#include "math/exact/extent.hpp"

namespace plumbline::ik {

using convert::components;

template <std::size_t Size>
std::array<double, Size> minus(const std::array<double, Size>& a,
                               const std::array<double, Size>& b) {
  return exact::combine(1.0, a, -1.0, b);
}

/// The unit vector along `v`, or along the first axis if v is zero.
template <std::size_t Size>
std::array<double, Size> aim(const std::array<double, Size>& v) {
  return exact::all_zero(v) ? std::array<double, Size>{1} : exact::unit<double>(v);
}

/// The caller's output span holds the pose, so there is no room to store bone lengths. They are
/// measured again from the input each time, which also keeps them from drifting.
template <class Point>
class Chain {
 public:
  using T = decltype(Point::x);
  using Vector = decltype(components(Point{}));

  /// Give either `joints` or `lengths`.
  Chain(Point root, std::span<const Point> joints, std::span<const T> lengths,
        std::span<Point> pose)
      : root_(root), joints_(joints), lengths_(lengths), pose_(pose) {
    const T largest = exact::Extent<T>(root, joints, lengths).largest();
    exponent_ = largest == 0 ? 0 : std::ilogb(largest);
    origin_ = exact::scaled(components(root), -exponent_);
  }

  [[nodiscard]] std::size_t bones() const { return pose_.size() - 1; }

  [[nodiscard]] double length(std::size_t bone) const {
    if (joints_.empty()) {
      return std::ldexp(static_cast<double>(lengths_[bone]), -exponent_);
    }
    return exact::safe_length(minus(exact::scaled(components(joints_[bone + 1]), -exponent_),
                                    exact::scaled(components(joints_[bone]), -exponent_)));
  }

  /// A point more than 2^200 chains away is brought that near; only its direction matters.
  [[nodiscard]] Vector to_local(const Point& point) const {
    const int exponent = std::max(exponent_, exact::top_exponent(components(point)) - 200);
    return minus(
        exact::scaled(components(point), exact::all_zero(components(point)) ? 0 : -exponent),
        origin_);
  }

  [[nodiscard]] Point to_world(const Vector& local) const {
    return narrow(exact::scaled(exact::combine(1.0, local, 1.0, origin_), exponent_));
  }

  [[nodiscard]] Vector joint(std::size_t i) const { return components(pose_[i]); }
  void set_joint(std::size_t i, const Vector& local) { pose_[i] = narrow(local); }

  /// Where the tip will be once the pose is in world space.
  [[nodiscard]] Point world_tip() const { return bones() == 0 ? root_ : to_world(joint(bones())); }

  void move_to_world() {
    for (std::size_t i = 1; i <= bones(); ++i) {
      pose_[i] = to_world(joint(i));
    }
    pose_[0] = root_;
  }

 private:
  static Point narrow(const Vector& v) {
    return std::apply([](auto... x) { return Point{static_cast<T>(x)...}; }, v);
  }

  Point root_;
  std::span<const Point> joints_;
  std::span<const T> lengths_;
  std::span<Point> pose_;
  int exponent_;
  Vector origin_;
};

}  // namespace plumbline::ik
