// The swing and twist of a rotation, and then the pose of a limb of two bones.

#include <algorithm>
#include <array>
#include <cmath>
#include <plumbline/bounds.hpp>
#include <plumbline/joints.hpp>

#include "math/bounded/frames.hpp"
#include "math/exact/arrays.hpp"
#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"
#include "math/subnormals.hpp"

namespace plumbline {
namespace {

using convert::in_double;
using convert::triple_of;
using frames::Triple;
using kernels::only;

/// A quaternion's vector part and its w.
struct Turn {
  Triple v;
  double w;

  [[nodiscard]] double square() const { return (v.x * v.x + v.y * v.y) + (v.z * v.z + w * w); }
  [[nodiscard]] Turn over(double divisor) const { return {frames::over(v, divisor), w / divisor}; }

  /// For any finite length but zero.
  [[nodiscard]] Turn unit() const {
    const auto [x, y, z, scalar] = exact::unit<double>(std::array{v.x, v.y, v.z, w});
    return {{x, y, z}, scalar};
  }

  template <class T>
  [[nodiscard]] Quat<T> narrowed() const {
    const Vec3<T> part = convert::narrowed<T>(v);
    return {part.x, part.y, part.z, convert::narrowed<T>(w)};
  }
};

/// The direction of (v . axis, w size), where v is the vector part. Beside a half turn across the
/// axis, both are tiny and the dot product cancels.
struct TwistDirection {
  static constexpr int degree = 2;

  template <class Stage>
  static exact::V3<double> run(Stage& stage, Vec3<double> v, double w, Vec3<double> axis,
                               double size) {
    // The second is a dot product too, since a vector's components need one type.
    const auto sine = dot(stage.lift(v), stage.lift(axis));
    const auto cosine =
        dot(stage.lift(Vec3<double>{w, 0, 0}), stage.lift(Vec3<double>{size, 0, 0}));
    return stage.direction(exact::V3{sine, cosine, cosine});
  }
};

/// q conjugate(twist), for unit quaternions. Its w is a sum of squares but for rounding.
template <class T>
SwingTwist<T> split_off(const Turn& q, const Turn& twist) {
  const Turn swing{(q.v * twist.w - twist.v * q.w) + cross(twist.v, q.v),
                   std::max(0.0, dot(q.v, twist.v) + q.w * twist.w)};
  return {Kind::ok, swing.narrowed<T>(), twist.narrowed<T>()};
}

template <class T>
PLUMBLINE_NOINLINE SwingTwist<T> swing_twist_fallback(Quat<T> q, Vec3<T> axis) {
  if (!exact::Extent<T>(q, axis).finite()) {
    return only<SwingTwist<T>>(Kind::invalid);
  }
  if (exact::all_zero(convert::components(q)) || kernels::is_null(axis)) {
    return only<SwingTwist<T>>(Kind::degenerate);
  }

  // The axis's length is no polynomial, so its largest component stands in for it at first.
  const double size = exact::Extent<T>(axis).largest();
  const exact::V3<double> parts =
      exact::staged<TwistDirection, double>(Vec3<double>{q.x, q.y, q.z}, double{q.w},
                                            in_double(axis), size)
          .result;
  const Turn whole = Turn{{q.x, q.y, q.z}, q.w}.unit();
  if (parts.x == 0 && parts.y == 0) {
    return split_off<T>(whole, {{}, 1});
  }

  const Triple line = frames::over(triple_of(axis), size);
  const auto [sine, cosine] = exact::in_range(std::array{parts.x, parts.y});
  return split_off<T>(whole, Turn{line * sine, cosine * dot(line, line)}.unit());
}

/// The middle joint is `along` the line from the root to the target, and `height` off it. These two
/// are only set for a target that is reached.
struct Bend {
  Kind reach;
  double along, height;
};

/// At the distance d, with lengths of sum s and difference g, the middle joint is (d^2 + g s) / 2d
/// along the line. By Heron's formula its height is sqrt((s^2 - d^2) (d^2 - g^2)) / 2d.
struct ExactBend {
  static constexpr int degree = 4;

  template <class Stage>
  static Bend run(Stage& stage, Vec3<double> root, double length1, double length2,
                  Vec3<double> target) {
    const auto aim = stage.lift(target) - stage.lift(root);
    const auto square = dot(aim, aim);
    const auto sum = stage.lift(length1) + stage.lift(length2);
    const auto gap = stage.lift(length1) - stage.lift(length2);
    const auto slack = sum * sum - square;
    const auto room = square - gap * gap;
    if (stage.sign(slack) < 0) {
      return {Kind::too_far, 0, 0};
    }
    if (stage.sign(room) < 0) {
      return {Kind::too_close, 0, 0};
    }

    const auto offset = square + gap * sum;
    const auto divisor = (square + square) + (square + square);
    return {Kind::reached, stage.sign(offset) * stage.root(offset * offset, divisor),
            stage.root(slack * room, divisor)};
  }
};

/// The formulas of ExactBend, for a target that is not on the root.
template <class T>
Bend bend_of(Vec3<T> root, double length1, double length2, Vec3<T> target) {
  // The height's error grows as the root of the inverse of this: 4 times for double, and for float
  // 2^20 times, which is still 1/512 of its own rounding.
  constexpr double least_share = std::is_same_v<T, float> ? 0x1p-40 : 1.0 / 16;

  const Triple aim = frames::difference(target, root);
  const double square = dot(aim, aim);
  const double sum = length1 + length2;
  const double gap = length1 - length2;
  const double slack = sum * sum - square;
  const double room = square - gap * gap;
  if (!(frames::is_safe_square(square) && frames::is_safe_square(sum * sum) &&
        std::fabs(slack) >= least_share * sum * sum && std::fabs(room) >= least_share * square)) {
    return exact::staged<ExactBend, double>(in_double(root), length1, length2, in_double(target))
        .result;
  }

  if (slack < 0 || room < 0) {
    return {slack < 0 ? Kind::too_far : Kind::too_close, 0, 0};
  }
  return {Kind::reached, (square + gap * sum) / (2 * std::sqrt(square)),
          std::sqrt(slack * room / square) / 2};
}

/// Puts joints at offsets from the root, and notes whether one is out of range.
template <class T>
class Placer {
 public:
  Placer(Vec3<T> root, double length1, double length2)
      : root_(triple_of(root)),
        quarter_size_(quarter * length1 + quarter * length2 +
                      quarter * exact::Extent<T>(root).largest()) {}

  /// root + a u + b v, for unit vectors.
  Vec3<T> at(double a, const Triple& u, double b, const Triple& v) {
    if (quarter_size_ < quarter * largest / 2) {
      return convert::narrowed<T>((u * a + v * b) + root_);
    }
    const Triple point = (u * (quarter * a) + v * (quarter * b)) + root_ * quarter;
    return convert::narrowed<T>({restored(point.x), restored(point.y), restored(point.z)});
  }

  [[nodiscard]] bool overflowed() const { return overflowed_; }

 private:
  /// At this scale the sum of three values is in range.
  static constexpr double quarter = 0.25;
  static constexpr double largest = std::numeric_limits<T>::max();

  /// A coordinate, from a quarter of it. One that only its rounding may have taken out of range is
  /// clamped.
  double restored(double x) {
    const double rounding =
        bounds::two_bone_ik_ulps * std::numeric_limits<T>::epsilon() * quarter_size_;
    overflowed_ = overflowed_ || std::fabs(x) - quarter * largest > rounding;
    return std::clamp(x, -quarter * largest, quarter * largest) / quarter;
  }

  Triple root_;
  double quarter_size_;
  bool overflowed_ = false;
};

Triple any_side_of(const Triple& aim) {
  const auto [x, y, z] = exact::perpendicular(std::array{aim.x, aim.y, aim.z});
  return frames::unit_or_zero({x, y, z});
}

/// With the target on the root, the first bone points at the pole.
template <class T>
TwoBonePose<T> folded_on_root(Placer<T>& placer, Vec3<T> root, double length1, double length2,
                              Vec3<T> pole) {
  const Triple aim =
      kernels::same(pole, root) ? Triple{1, 0, 0} : frames::frame_of(root, pole, {}, {}).aim;
  if (length1 == length2) {
    return {Kind::reached, placer.at(length1, aim, 0, aim), kernels::as_result(root)};
  }
  return {Kind::too_close, placer.at(length1, aim, 0, aim), placer.at(length1, aim, -length2, aim)};
}

template <class T>
TwoBonePose<T> aimed(Placer<T>& placer, Vec3<T> root, double length1, double length2,
                     Vec3<T> target, Vec3<T> pole) {
  const Bend bend = bend_of(root, length1, length2, target);
  const auto [aim, normal] = frames::frame_of(root, target, root, pole);
  if (bend.reach == Kind::reached) {
    const Triple side = frames::is_zero(normal) ? any_side_of(aim) : cross(normal, aim);
    return {Kind::reached, placer.at(bend.along, aim, bend.height, side),
            kernels::as_result(target)};
  }

  // In a folded limb, the shorter bone points away from the target.
  const bool folded = bend.reach == Kind::too_close;
  const double first = folded && length1 < length2 ? -length1 : length1;
  const double second = folded && length2 < length1 ? -length2 : length2;
  return {bend.reach, placer.at(first, aim, 0, aim), placer.at(first, aim, second, aim)};
}

template <class T>
PLUMBLINE_NOINLINE TwoBonePose<T> posed(Vec3<T> root, T length1, T length2, Vec3<T> target,
                                        Vec3<T> pole) {
  Placer<T> placer(root, length1, length2);
  const TwoBonePose<T> pose = kernels::same(root, target)
                                  ? folded_on_root(placer, root, length1, length2, pole)
                                  : aimed(placer, root, length1, length2, target, pole);
  return placer.overflowed() ? only<TwoBonePose<T>>(Kind::out_of_range) : pose;
}

}  // namespace

template <class T, class>
SwingTwist<T> quat_swing_twist(Quat<T> q, Vec3<T> axis) noexcept {
  // The projection of q's vector part on the axis, and its w, both times |axis|^2.
  const Turn whole{{q.x, q.y, q.z}, q.w};
  const Triple line = triple_of(axis);
  const double line_square = dot(line, line);
  const Turn twist{line * dot(whole.v, line), whole.w * line_square};

  const double square = whole.square();
  const double twist_square = twist.square();
  if (frames::is_safe_square(square) && frames::is_safe_square(line_square) &&
      twist_square >= frames::least_share<T> * square * line_square * line_square) {
    return split_off<T>(whole.over(std::sqrt(square)), twist.over(std::sqrt(twist_square)));
  }
  return swing_twist_fallback(q, axis);
}

template <class T, class>
TwoBonePose<T> two_bone_ik(Vec3<T> root, Given<T> length1, Given<T> length2, Vec3<T> target,
                           Vec3<T> pole) noexcept {
  const exact::Extent<T> limb(root, length1, length2);
  if (!limb.finite() || !exact::Extent<T>(target, pole).finite() || length1 < 0 || length2 < 0) {
    return only<TwoBonePose<T>>(Kind::invalid);
  }

  // The bound is in ulps of the limb's size, which is at least this.
  if (is_near_subnormal(limb.largest())) [[unlikely]] {
    return with_subnormals(posed<T>, root, length1, length2, target, pole);
  }
  return posed(root, length1, length2, target, pole);
}

#define PLUMBLINE_INSTANTIATE(T)                                      \
  template SwingTwist<T> quat_swing_twist(Quat<T>, Vec3<T>) noexcept; \
  template TwoBonePose<T> two_bone_ik(Vec3<T>, T, T, Vec3<T>, Vec3<T>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
