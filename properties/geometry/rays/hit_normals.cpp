#include "properties/geometry/rays/hit_normals.hpp"

namespace plumbline::properties::hit_normals {
namespace {

/// A face this many ulps from the hit may be the one that was hit. It is the allowance of `stable`.
constexpr Number blur_ulps = 64;

/// An error of t moves the hit by up to sqrt(3) times its bound, which on a small sphere can turn
/// the normal by pi times as much. The normal's own bound, times sqrt(3), is less.
constexpr Number angle_ulps = 6 * bounds::ray_rod_ulps;

Number angle_between(V3 a, V3 b) { return std::atan2(length_of(cross(a, b)), dot(a, b)); }

/// The faces are perpendicular, so their shares of `v` add up to its projection on their cone.
Number angle_to_cone(const std::vector<V3>& normals, V3 v) {
  V3 projection{};
  Number least = pi;
  for (const V3 normal : normals) {
    projection = projection + normal * std::max(0.0L, dot(normal, v));
    least = std::min(least, angle_between(normal, v));
  }
  return projection == V3{} ? least : angle_between(projection, v);
}

/// Such a hit is on no surface, so its normal may be zero, or point anywhere.
bool stops_inside(const Hit& hit, Number t) { return t == 0 && inside_zero.in(hit.conventions); }

/// The size of the terms of the hit at `t`. A t that underflows is as coarse as a normal one.
Number reach_of(const Hit& hit, const Solid& solid, Number t) {
  const Number steps = hit.precision.ulp(std::fabs(t)) / hit.precision.epsilon();
  return size_of(hit.o) + steps * size_of(hit.d) + solid.size;
}

Measured angle_at(const Hit& hit, const Solid& solid, Side side, Number t, Number reach) {
  const Number blur = blur_ulps * hit.precision.ulp(reach);
  if (side == Side::outward && inward_normal.in(hit.conventions)) {
    const Number height = solid.height(hit.o);
    side = height > blur ? side : Side::either;
    side = height < -blur ? Side::inward : side;
  }
  return angle_error(solid.patch(hit.o + hit.d * t, blur), *hit.normal, side, reach);
}

/// The reply does not say where its hit is. Rounding slides that along a ray that grazes the
/// surface, and takes it to the far side for one that starts there.
Measured angle_without_t(const Hit& hit, const Solid& solid, Side side) {
  if (!hit.right_t || stops_inside(hit, *hit.right_t)) {
    return {};
  }
  const Number reach = reach_of(hit, solid, *hit.right_t);
  const Number blur = blur_ulps * hit.precision.ulp(reach);
  if (std::fabs(solid.height(hit.o)) <= blur) {
    return {};
  }

  // A reply must not earn room by a normal that is across the ray where the surface's is not.
  Number flattest = 1;
  for (const V3 normal : solid.patch(hit.o + hit.d * *hit.right_t, blur).normals) {
    flattest = std::min(flattest, std::fabs(dot(unit_of(hit.d), normal)));
  }
  const Number steepness =
      std::max(std::fabs(dot(unit_of(hit.d), unit_of(*hit.normal))), flattest / 2);
  return angle_at(hit, solid, side, *hit.right_t,
                  reach / std::max(steepness, std::sqrt(hit.precision.epsilon())));
}

}  // namespace

std::vector<V3> nearest_faces(std::span<const Face> faces, Number blur) {
  const Number top = std::min(0.0L, std::ranges::max(faces, {}, &Face::height).height);
  std::vector<V3> normals;
  for (const Face& face : faces) {
    if (face.height >= top - blur) {
      normals.push_back(face.normal);
    }
  }
  return normals;
}

Measured length_error(const Hit& hit) {
  const Number t = hit.t.value_or(hit.right_t.value_or(0));
  if (!hit.normal || (*hit.normal == V3{} && stops_inside(hit, t))) {
    return {};
  }
  return Residual{std::fabs(length_of(*hit.normal) - 1), 1, 2 * bounds::ray_rod_normal_ulps};
}

Measured angle_error(const Patch& patch, V3 normal, Side side, Number reach) {
  if (patch.normals.empty() || normal == V3{}) {
    return {};
  }
  Number angle = angle_to_cone(patch.normals, side == Side::inward ? normal * -1 : normal);
  if (side == Side::either) {
    angle = std::min(angle, angle_to_cone(patch.normals, normal * -1));
  }
  return Residual{angle, 1 + reach * patch.bend, angle_ulps};
}

Measured angle_error(const Hit& hit, const Solid& solid, Side side) {
  if (!hit.normal || *hit.normal == V3{} || hit.d == V3{}) {
    return {};
  }
  if (!hit.t) {
    return angle_without_t(hit, solid, side);
  }
  if (stops_inside(hit, *hit.t)) {
    return {};
  }

  // Where t is ill-conditioned, a normal that was found another way may be nearer the true hit.
  const auto at = [&](Number t) { return angle_at(hit, solid, side, t, reach_of(hit, solid, t)); };
  const Measured own = at(*hit.t);
  if (!own || !hit.right_t || own->error <= own->ulps * hit.precision.ulp(own->scale)) {
    return own;
  }
  const Measured other = at(*hit.right_t);
  return other && other->error / other->scale < own->error / own->scale ? other : own;
}

Number degrees_of(const Measured& angle) { return angle ? angle->error * 180 / pi : 0; }

}  // namespace plumbline::properties::hit_normals
