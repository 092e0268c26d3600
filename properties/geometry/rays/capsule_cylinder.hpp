// What the ray tests of a capsule and a cylinder share. Comments call either one "the solid".
#pragma once

#include "properties/family.hpp"
#include "properties/geometry/rays/hit_normals.hpp"
#include "properties/scaling.hpp"

namespace plumbline::properties::capsule_cylinder {

/// A capsule's or a cylinder's.
enum class Caps : bool { round, flat };

using In = ops::RayRodIn<Number>;
using Out = ops::RayRodOut<Number>;
using ExactAnswer = Answer<ops::RayRodOut<Expected>>;
using Seen = Facts<In, Out>;

inline constexpr InputClass through_side{"through_side", "a ray through the side"};
inline constexpr InputClass through_cap{"through_cap", "a ray through a cap"};
inline constexpr InputClass through_rim{"through_rim", "a ray through the rim of a cap"};
inline constexpr InputClass along_axis{"along_axis", "a ray parallel to the axis"};
inline constexpr InputClass inside_along_axis{"inside_along_axis",
                                              "a ray from inside, parallel to the axis"};
inline constexpr InputClass tangent{"tangent", "a ray that only touches the surface"};
inline constexpr InputClass from_inside{"from_inside", "a ray from inside"};
inline constexpr InputClass from_surface{"from_surface", "a ray that starts on the surface"};
inline constexpr InputClass beside{"beside", "a ray that passes beside the shape"};
inline constexpr InputClass behind{"behind", "a shape behind the ray"};
inline constexpr InputClass no_length{"no_length", "an axis with no length"};
inline constexpr InputClass no_radius{"no_radius", "a shape with no radius", false};
inline constexpr InputClass negative_radius{"negative_radius", "a negative radius"};

// In capsule_cylinder_answer.cpp.
ExactAnswer answer(Caps caps, const In& in, const Precision& precision, Conventions followed);

// In capsule_cylinder_regimes.cpp.
std::span<const Family<In>> families(Caps caps);

// In capsule_cylinder_checks.cpp.
Margins margins(Caps caps, const In& in, Kind claimed, Conventions followed);
std::vector<Number> singularities(Caps caps, const In& in);
bool is_unrounded(const In& in, const Out& got, bool whole, Conventions followed);
Measured on_surface(Caps caps, const Seen& seen);
Measured comes_first(Caps caps, const Seen& seen);
Measured normal_angle(Caps caps, const Seen& seen, hit_normals::Side side);

/// `function` with its first argument given, as the plain function that a Definition takes.
template <auto function, Caps caps, class... Arguments>
auto with_caps(Arguments... arguments) {
  return function(caps, arguments...);
}

template <class Op>
Holds reversed(const In& in, const Out& out, Caller& caller) {
  const auto other = caller.run<Op>({in.o, in.d, in.b, in.a, in.radius});
  return other ? Holds(agree(other->kind, out.kind) && agree(other->t, out.t)) : Holds();
}

/// `advice` is the remedy for any fault that has none of its own.
template <class Op, Caps caps>
Operation define(std::string_view summary, std::string_view advice) {
  Definition<Op> definition(summary,
                            with_caps<answer, caps, const In&, const Precision&, Conventions>,
                            {as_default(inside_exit), inside_zero, inside_negative, one_sided,
                             open_edges, hit_normals::inward_normal});
  add_families(definition, families(caps));
  definition.kinds({Kind::hit}, {Kind::none, Kind::degenerate})
      .bounded(bounds::ray_rod_ulps, "t")
      .bounded(bounds::ray_rod_normal_ulps, "1 for the normal")
      .cost(12)
      .features([](const In& in) {
        return std::vector{in.radius, size_of(in.b - in.a)};
      })
      .singularities(with_caps<singularities, caps, const In&>)
      .margins(with_caps<margins, caps, const In&, Kind, Conventions>)
      .unrounded(is_unrounded)
      .equation("on_surface", "gives a point that is not on both the ray and the surface",
                with_caps<on_surface, caps, const Seen&>)
      .equation("first_hit", "takes the exit for the entry",
                with_caps<comes_first, caps, const Seen&>)
      .always("in_range", "gives a negative t", is_ahead<Seen>)
      .relation("reversed", "changes its answer when a and b are exchanged", reversed<Op>)
      .along({"t"}, "d")
      .in_world_units({"on_surface", "first_hit"});
  hit_normals::add_checks<hit_normals::hit_at_t<Seen>,
                          with_caps<normal_angle, caps, const Seen&, hit_normals::Side>>(
      definition);

  Operation op =
      definition
          .fix({"along_axis", "inside_along_axis"},
               "A ray parallel to the axis never meets the side, and that equation has no t^2 "
               "term. Give it a branch: it meets a cap if it is within the radius of the axis.")
          .fix({"no_length"},
               "With a = b there is no axis to divide by. A capsule is then a sphere.")
          .fix(
              {"from_surface", "from_inside"},
              "Find where the ray's line enters and leaves. Take the entry if it is 0 or more, and "
              "otherwise the exit, with no epsilon. The exit may be through a cap.")
          .fix(advice);
  add_scaling_relation(op);
  return op;
}

}  // namespace plumbline::properties::capsule_cylinder
