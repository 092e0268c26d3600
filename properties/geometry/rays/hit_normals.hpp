// The checks of the normal where a ray hits a shape. They judge it by the surface at the reply's
// own hit, so they need no normal in the right answer, and say nothing of a reply that has none.
//
// On an edge, a corner or a rim, the normal of any face that meets there is right, and so is any
// direction between them. The angle may be off by 64 times what an ulp of the scene turns the
// surface. The length gets no such room, so a normal that is divided by the radius fails on a
// distant sphere.
#pragma once

#include <functional>

#include "properties/geometry/rays/rays.hpp"

namespace plumbline::properties::hit_normals {

inline constexpr Convention inward_normal{"inward_normal", 64, 64,
                                          "seems to turn the normal inward for a ray from inside"};

/// For an operation whose right answer has no normal, so that no trial can show the convention.
inline constexpr Convention inward_if_declared{
    inward_normal.name, inward_normal.bit, inward_normal.rivals, {}};

/// The surface within rounding of a point.
struct Patch {
  /// Outward and of unit length, one for each face. Any two are perpendicular or opposite.
  std::vector<V3> normals;

  /// The radians by which they turn, for each world unit that the point or the shape moves.
  Number bend = 0;
};

/// A face's outward normal, and a point's height above that face.
struct Face {
  V3 normal;
  Number height;
};

/// The normals of the faces of a convex solid that are within `blur` of being nearest the point.
std::vector<V3> nearest_faces(std::span<const Face> faces, Number blur);

struct Solid {
  /// The input's rounding moves the surface by an ulp of this.
  Number size;

  /// Of a point above the surface; negative inside.
  std::function<Number(V3 point)> height;

  std::function<Patch(V3 point, Number blur)> patch;
};

/// A ray, and what a reply says of its hit.
struct Hit {
  V3 o, d;
  std::optional<Number> t, right_t;
  std::optional<V3> normal;
  Precision precision;
  Conventions conventions;
};

/// For an operation whose hit is at the output `t`.
template <class Seen>
Hit hit_at_t(const Seen& seen) {
  return {seen.in.o,       seen.in.d,      seen.got.t,      seen.right.t,
          seen.got.normal, seen.precision, seen.conventions};
}

/// The side of the surface to which a normal must point.
enum class Side : std::uint8_t { outward, inward, either };

Measured length_error(const Hit& hit);

/// The radians from `normal` to the nearest that the patch has, on a face or between faces.
/// Rounding moves the patch by an ulp of `reach`.
Measured angle_error(const Patch& patch, V3 normal, Side side, Number reach);

/// The same at the hit. `side` is `either`, or `outward` for the side that the conventions give.
Measured angle_error(const Hit& hit, const Solid& solid, Side side);

Number degrees_of(const Measured& angle);

/// `hit_of` makes a Hit of what was seen, and `angle_of` takes that and a Side to an angle_error.
/// The remedies are for any class of input, so this comes before those of the operation.
template <auto hit_of, auto angle_of, class Op>
void add_checks(Definition<Op>& definition) {
  using Seen = typename Definition<Op>::Seen;
  definition
      .always("unit_normal", "gives a normal that is not of unit length",
              [](const Seen& seen) { return length_error(hit_of(seen)); })
      .always("perpendicular", "gives a normal that is not perpendicular to the surface at the hit",
              [](const Seen& seen) { return angle_of(seen, Side::either); })
      .always("outward", "gives a normal that points to the wrong side",
              [](const Seen& seen) { return angle_of(seen, Side::outward); })
      .in_degrees({"perpendicular"},
                  [](const Seen& seen) { return degrees_of(angle_of(seen, Side::either)); })
      .in_degrees({"outward"},
                  [](const Seen& seen) { return degrees_of(angle_of(seen, Side::outward)); })
      .fix({"unit_normal"},
           "Divide the normal by its own length as the last step, and not by a radius. Give it a "
           "direction of its own wherever that length can be zero.")
      .fix({"perpendicular"},
           "Take the normal from the face or the part that gave t, in the same branch. Working it "
           "out again from the rounded hit point, or with a margin, picks the wrong one near an "
           "edge.")
      .fix({"outward"},
           "A normal points out of a solid, also from inside, and to the front of a one-sided "
           "triangle. If it is meant to face a ray from inside, declare the convention "
           "inward_normal.");
}

}  // namespace plumbline::properties::hit_normals
