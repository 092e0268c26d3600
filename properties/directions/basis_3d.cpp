#include "properties/directions/directions.hpp"

namespace plumbline::properties::basis_3d {
namespace {

using Def = Definition<ops::Basis3d>;

constexpr Number ulps = bounds::basis_3d_ulps;
constexpr InputClass along_axis{"along_axis", "a normal along a coordinate axis"};
constexpr InputClass near_axis{"near_axis", "a normal near a coordinate axis"};
constexpr InputClass diagonal{"diagonal", "a normal whose two largest components are equal"};

/// A formula that divides by 1 + z is 64 ulps off as far as this from the axis.
constexpr Number near_sine = 0.25L;

InputClass class_of(V3 normal) {
  std::array sizes{std::fabs(normal.x), std::fabs(normal.y), std::fabs(normal.z)};
  std::sort(sizes.begin(), sizes.end());
  if (sizes[1] < near_sine * sizes[2]) {
    return sizes[1] == 0 ? along_axis : near_axis;
  }
  return sizes[1] == sizes[2] ? diagonal : ordinary;
}

/// Every frame that meets the invariants is right.
Def::ExactAnswer answer(const Def::In& in, const Precision&) {
  if (in.normal == V3{}) {
    return {zero_vector, {Kind::degenerate}};
  }
  return {class_of(in.normal), {Kind::ok}, Demand::any_answer};
}

Measured unit_length(const Def::Seen& seen) {
  return directions::worse(directions::is_unit(seen.got.tangent, ulps),
                           directions::is_unit(seen.got.bitangent, ulps));
}

Measured across_normal(const Def::Seen& seen) {
  const auto cosine = [&](const std::optional<V3>& v) {
    return v && seen.in.normal != V3{}
               ? Measured({std::fabs(dot(*v, unit_of(seen.in.normal))), 1, 2 * ulps})
               : std::nullopt;
  };
  return directions::worse(cosine(seen.got.tangent), cosine(seen.got.bitangent));
}

Measured right_handed(const Def::Seen& seen) {
  if (!seen.got.tangent || !seen.got.bitangent || seen.in.normal == V3{}) {
    return {};
  }
  const V3 third = cross(unit_of(seen.in.normal), *seen.got.tangent);
  return Residual{length_of(third - *seen.got.bitangent), 1, 4 * ulps};
}

Holds ignores_length(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = out.tangent ? caller.run<ops::Basis3d>({in.normal * 4}) : std::nullopt;
  if (!other || !other->tangent) {
    return {};
  }
  return size_of(*other->tangent - *out.tangent) <= 2 * ulps * epsilon_of(caller.type());
}

/// A change of sign gives the other components a negative zero.
Def::In on_an_axis(Draw& draw) { return {draw.axis() * draw.sign()}; }

Def::In in_a_coordinate_plane(Draw& draw) {
  std::array parts{draw.coordinate(), draw.coordinate(),
                   draw.sign() * (draw.one_in(2) ? 0 : draw.slight())};
  draw.shuffle(parts);
  return {vector_of(parts)};
}

}  // namespace

Operation define() {
  return Def("Two unit vectors that complete a normal to a right-handed frame.", answer)
      .bounded(ulps, "1, from some exact frame")
      .cost(2)
      .regime("random", &Draw::unit3)
      .regime("any_length", &Draw::point3)
      .regime("grid", &Draw::small3)
      .regime(along_axis, on_an_axis)
      .regime(near_axis,
              [](Draw& draw) {
                return Def::In{unit_of(directions::tilted(draw, draw.axis(), draw.slight()))};
              })
      .regime(diagonal, [](Draw& draw) { return Def::In{directions::diagonal(draw)}; })
      .regime("near_diagonal",
              [](Draw& draw) {
                return Def::In{directions::tilted(draw, directions::diagonal(draw), draw.slight())};
              })
      .regime("coordinate_plane", in_a_coordinate_plane)
      .regime(zero_vector, [](Draw&) { return Def::In{}; })
      .always("unit_length", "gives a vector that is not of unit length", unit_length)
      .equation("perpendicular", "gives a vector that is not perpendicular to the normal",
                across_normal)
      .equation("right_handed", "gives a bitangent that is not cross(normal, tangent)",
                right_handed)
      .relation("any_length", "gives another frame for a longer normal", ignores_length)
      .in_degrees({"perpendicular"},
                  [](const Def::Seen& seen) {
                    const Number sine = across_normal(seen).value_or(Residual{}).error;
                    return 180 / pi * std::asin(std::min(sine, 1.0L));
                  })
      .in_degrees(
          {"right_handed"},
          [](const Def::Seen& seen) { return directions::degrees_of_chord(right_handed(seen)); })
      .fix({"right_handed"},
           "Take the bitangent as cross(normal, tangent). If your frames are left-handed on "
           "purpose, swap the two vectors in the binding.")
      .fix(
          "No one formula serves every normal, so switch where it is safe. With s = copysign(1, z) "
          "and a = -1 / (s + z), the tangent is (1 + s x x a, s x y a, -s x) and the bitangent "
          "(x y a, s + y y a, -y). If your vectors are not meant to be unit, normalise them in the "
          "binding.");
}

}  // namespace plumbline::properties::basis_3d
