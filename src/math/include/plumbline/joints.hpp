// The joints of a limb. Everything here is bounded, with an exact kind.
#pragma once

#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// For kind `ok`, both have unit length.
template <class T>
struct SwingTwist {
  Kind kind;
  Quat<T> swing, twist;
};

template <class T>
struct TwoBonePose {
  Kind kind;
  Vec3<T> middle, tip;
};

/// Splits `q` into a twist about `axis`, and then a swing about some perpendicular axis. The
/// product swing twist is q at unit length, with q's own sign, and the swing's w is not negative.
///
/// Any twist fits an exact half turn across the axis, and it is then the identity. Beside such a
/// turn both parts are still accurate, though they change quickly.
/// Kinds: `ok`; `degenerate`, if `q` or `axis` is zero. Neither needs unit length.
/// Accuracy: bounds::quat_swing_twist_ulps of 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] SwingTwist<T> quat_swing_twist(Quat<T> q, Vec3<T> axis) noexcept;

/// Poses a limb of two bones from `root`, so that its tip is as near to `target` as it can be. The
/// middle joint bends towards the point `pole`. Either length may be zero.
///
/// With the pole on the line to the target, the limb bends to some side. With the target on the
/// root, the first bone points at the pole, or along x if that is on the root too.
///
/// Kinds, which are exact: `reached`, also at the very limits, and the tip is then exactly the
/// target; `too_far`, with a straight limb; `too_close`, with a folded one. A negative length is
/// `invalid`. A coordinate that passes the largest T by less than the bound may be clamped to it
/// instead of being `out_of_range`.
/// Accuracy: bounds::two_bone_ik_ulps of the limb's size, which is the two lengths plus the root's
/// largest coordinate.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] TwoBonePose<T> two_bone_ik(Vec3<T> root, Given<T> length1, Given<T> length2,
                                         Vec3<T> target, Vec3<T> pole) noexcept;

}  // namespace plumbline
