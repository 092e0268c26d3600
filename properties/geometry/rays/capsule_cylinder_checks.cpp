// How far a reply, or the ray itself, is from a capsule or a cylinder. These are distances of an
// ulp of the scene or more, for which a Number has 11 bits to spare.

#include "properties/geometry/rays/capsule_cylinder.hpp"

namespace plumbline::properties::capsule_cylinder {
namespace {

using hit_normals::Face;

constexpr Number endless = std::numeric_limits<Number>::infinity();

/// The t at which start + t step is shortest.
Number nearest_step(V3 start, V3 step) {
  return step == V3{} ? 0 : -dot(start, step) / dot(step, step);
}

V3 unit_or_zero(V3 v) { return v == V3{} ? v : unit_of(v); }

class CappedSolid {
 public:
  CappedSolid(Caps caps, const In& in)
      : caps_(caps), in_(in), length_(length_of(in.b - in.a)), axis_(unit_or_zero(in.b - in.a)) {}

  /// The input's rounding moves the surface by an ulp of this. A flat cap tilts with the axis, so
  /// the rim of a thin disc moves much further than its centre.
  [[nodiscard]] Number size() const {
    const Number positions = std::max({size_of(in_.o), size_of(in_.a), size_of(in_.b)});
    const Number lever = caps_ == Caps::flat && length_ != 0 ? in_.radius / length_ : 0;
    return positions * (1 + lever) + in_.radius;
  }

  /// Negative inside. It is convex, and beyond a rim at least 1 / sqrt(2) of the distance.
  [[nodiscard]] Number height(V3 point) const {
    const Number curved = length_of(spoke_to(point)) - in_.radius;
    return caps_ == Caps::round
               ? curved
               : std::max({curved, dot(in_.a - point, axis_), dot(point - in_.b, axis_)});
  }

  /// The least height of the points of the ray's line from `from` to `to`. It is where one part
  /// comes nearest, or where two parts are equally high.
  [[nodiscard]] Number least_height(Number from, Number to) const {
    Number least = endless;
    const auto consider = [&](Number t) {
      least = std::min(least, height(in_.o + in_.d * std::clamp(t, from, to)));
    };

    consider(nearest_step(across(in_.o - in_.a), across(in_.d)));
    if (caps_ == Caps::round) {
      consider(nearest_step(in_.o - in_.a, in_.d));
      consider(nearest_step(in_.o - in_.b, in_.d));
    } else {
      const Number climb = dot(in_.d, axis_);
      consider(climb == 0 ? 0 : (dot(in_.a - in_.o, axis_) + length_ / 2) / climb);
      std::ranges::for_each(level_with_side(in_.a, axis_ * -1), consider);
      std::ranges::for_each(level_with_side(in_.b, axis_), consider);
    }
    return least;
  }

  /// Zero where the ray's line meets the rim at `end`, or lies in its plane.
  [[nodiscard]] Number past_rim(V3 end) const {
    const V3 start = in_.o - end;
    const Number climb = dot(in_.d, axis_);
    return length_of(start * climb - in_.d * dot(start, axis_)) - in_.radius * std::fabs(climb);
  }

  [[nodiscard]] hit_normals::Patch patch(V3 point, Number blur) const {
    const Face curved = curved_face(point);
    const Number spoke = std::min(in_.radius, curved.height + in_.radius);
    if (caps_ == Caps::round) {
      return spoke > 0 ? hit_normals::Patch{{curved.normal}, 1 / spoke} : hit_normals::Patch{};
    }

    const std::array<Face, 3> faces = flat_faces(point);
    hit_normals::Patch patch{hit_normals::nearest_faces(faces, blur), 1 / length_};
    if (std::ranges::any_of(patch.normals, [&](V3 normal) { return normal == curved.normal; })) {
      patch.bend += 1 / spoke;
    }
    return std::isfinite(patch.bend) && in_.radius > 0 ? patch : hit_normals::Patch{};
  }

 private:
  [[nodiscard]] V3 across(V3 v) const { return v - axis_ * dot(v, axis_); }

  /// Where the ray's line is as high above a flat cap as above the side. It works from the line's
  /// point nearest that cap's centre, so that distance costs it no digits.
  [[nodiscard]] std::array<Number, 2> level_with_side(V3 end, V3 outward) const {
    const Number nearest = nearest_step(in_.o - end, in_.d);
    const V3 start = in_.o - end + in_.d * nearest;
    const V3 spoke = across(start);
    const V3 drift = across(in_.d);
    const Number reach = in_.radius + dot(start, outward);
    const Number climb = dot(in_.d, outward);

    const Number a = dot(drift, drift) - climb * climb;
    const Number b = reach * climb - dot(spoke, drift);
    const Number c = dot(spoke, spoke) - reach * reach;
    const Number sum = b + std::copysign(std::sqrt(std::max(0.0L, b * b - a * c)), b);
    return {nearest + (a == 0 ? 0 : sum / a), nearest + (sum == 0 ? 0 : c / sum)};
  }

  /// From the nearest point of a capsule's segment, or of a cylinder's endless axis.
  [[nodiscard]] V3 spoke_to(V3 point) const {
    const Number level = dot(point - in_.a, axis_);
    return point - in_.a -
           axis_ * (caps_ == Caps::round ? std::clamp(level, 0.0L, length_) : level);
  }

  [[nodiscard]] Face curved_face(V3 point) const {
    const V3 spoke = spoke_to(point);
    return {unit_or_zero(spoke), length_of(spoke) - in_.radius};
  }

  [[nodiscard]] std::array<Face, 3> flat_faces(V3 point) const {
    return {curved_face(point), Face{axis_ * -1, dot(in_.a - point, axis_)},
            Face{axis_, dot(point - in_.b, axis_)}};
  }

  Caps caps_;
  const In& in_;
  Number length_;
  V3 axis_;
};

/// The hit moves by the error of t times the direction's length, at most sqrt(3) of its size.
Residual off_by(Number error, const CappedSolid& solid, const Seen& seen) {
  const In& in = seen.in;
  const Number steps = seen.precision.ulp(std::fabs(*seen.got.t)) / seen.precision.epsilon();
  const Number terms = size_of(in.o) + steps * size_of(in.d);
  return {std::max(0.0L, error), terms + std::max(size_of(in.a), size_of(in.b)) + in.radius,
          2 * bounds::ray_rod_ulps, terms + solid.size()};
}

/// Whether dividing by its length, or by the square of that, is exact.
bool is_plain_step(V3 v) { return is_power_of_two(size_of(v)) && length_of(v) == size_of(v); }

}  // namespace

Margins margins(Caps caps, const In& in, Kind claimed, Conventions followed) {
  if (claimed == Kind::degenerate && caps == Caps::flat) {
    const auto [x, y, z] = in.b - in.a;
    return {{x, y, z}};
  }
  const CappedSolid solid(caps, in);
  return solid_margins(solid.least_height(0, endless), solid.height(in.o), claimed, followed);
}

/// t jumps where the origin crosses the surface, and ends at a tangent. The normal jumps at a rim.
std::vector<Number> singularities(Caps caps, const In& in) {
  const CappedSolid solid(caps, in);
  std::vector quantities{solid.height(in.o), solid.least_height(0, endless)};
  if (caps == Caps::flat) {
    quantities.insert(quantities.end(), {solid.past_rim(in.a), solid.past_rim(in.b)});
  }
  return quantities;
}

/// The usual algorithms divide by the lengths of the axis and of the direction's part across it.
/// A convention leaves it open what a ray meets that only touches the solid, or starts on it.
bool is_unrounded(const In& in, const Out&, bool whole, Conventions followed) {
  return whole && !open_edges.in(followed) && !one_sided.in(followed) && is_plain_step(in.d) &&
         (in.a == in.b || is_plain_step(in.b - in.a));
}

Measured on_surface(Caps caps, const Seen& seen) {
  if (!seen.got.t) {
    return {};
  }
  const Number t = *seen.got.t;
  const CappedSolid solid(caps, seen.in);
  const Number height = solid.height(seen.in.o + seen.in.d * t);
  return off_by(t == 0 && inside_zero.in(seen.conventions) ? height : std::fabs(height), solid,
                seen);
}

/// How deep the ray's line has been before the hit. Only a ray from inside may give its exit.
Measured comes_first(Caps caps, const Seen& seen) {
  const Conventions followed = seen.conventions;
  if (!seen.got.t || (*seen.got.t == 0 && !inside_negative.in(followed))) {
    return {};
  }

  const Number t = *seen.got.t;
  const CappedSolid solid(caps, seen.in);
  const Number depth = -solid.least_height(-endless, t);
  const bool may_leave = (followed & sidedness & ~inside_exit.bit) == 0;
  return off_by(may_leave ? std::min(depth, solid.height(seen.in.o)) : depth, solid, seen);
}

Measured normal_angle(Caps caps, const Seen& seen, hit_normals::Side side) {
  const CappedSolid solid(caps, seen.in);
  const hit_normals::Solid surface{solid.size(), [&](V3 point) { return solid.height(point); },
                                   [&](V3 point, Number blur) { return solid.patch(point, blur); }};
  return hit_normals::angle_error(hit_normals::hit_at_t(seen), surface, side);
}

}  // namespace plumbline::properties::capsule_cylinder
