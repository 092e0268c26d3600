#include <numeric>

#include "properties/animation/skin_vertex.hpp"

namespace plumbline::properties::skin_vertex {
namespace {

using In = Def::In;

void set_tangent(In& in, V3 tangent) {
  in.tangent = {tangent.x, tangent.y, tangent.z, in.tangent.w};
}

/// A sound vertex with one influence for each bone, in any order.
In vertex_on(Draw& draw, std::vector<M4> bones) {
  In in;
  in.position = draw.point3();
  in.normal = draw.round(draw.unit3());
  in.tangent.w = draw.sign();
  set_tangent(in, unit_of(cross(in.normal, draw.unit3())));
  in.object_to_world = draw.one_in(2) ? no_motion : rigid_bone(draw);

  in.palette = std::move(bones);
  in.joints.resize(in.palette.size());
  std::iota(in.joints.begin(), in.joints.end(), 0);
  draw.shuffle(in.joints);

  in.weights.resize(in.joints.size());
  std::generate(in.weights.begin(), in.weights.end(), [&] { return draw.real(0.05L, 1); });
  const Number sum = std::accumulate(in.weights.begin(), in.weights.end(), 0.0L);
  for (Number& weight : in.weights) {
    weight /= sum;
  }
  return in;
}

/// Bones that each turn `base` by up to a radian, as neighbours in a limb do.
In limb(Draw& draw, int influences, const M4& base) {
  std::vector<M4> bones;
  for (int i = 0; i < influences; ++i) {
    const V3 axis = draw.unit3();
    const Q turn = turn_about(axis, draw.real(-1, 1));
    bones.push_back(times(bone_of(draw.point3(), turn), base));
  }
  return vertex_on(draw, std::move(bones));
}

In limb_on(Draw& draw, const M4& base) { return limb(draw, draw.integer(1, 4), base); }
In ordinary_limb(Draw& draw) { return limb_on(draw, rigid_bone(draw)); }
In scaled_limb(Draw& draw, V3 scale) { return limb_on(draw, scaled_bone(draw, scale)); }

In half_and_half(Draw& draw, const M4& a, const M4& b) {
  In in = vertex_on(draw, {a, b});
  in.weights = {0.5L, 0.5L};
  return in;
}

In twist(Draw& draw, Number angle) {
  const M4 base = rigid_bone(draw);
  const V3 axis = draw.one_in(2) ? draw.axis() : draw.unit3();
  return half_and_half(draw, base, times(base, bone_of({}, turn_about(axis, angle))));
}

/// Negating two columns is exact, and survives rounding.
In half_twist(Draw& draw) {
  const M4 base = draw.one_in(3) ? grid_bone(draw) : rigid_bone(draw);
  const V3 signs = draw.pick<V3>({{1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}});
  return half_and_half(draw, base, times(base, bone_of({}, {0, 0, 0, 1}, signs)));
}

In mirrored(Draw& draw) {
  if (draw.one_in(2)) {
    return scaled_limb(draw, draw.pick<V3>({{-1, 1, 1}, {1, -2, 1}, {-1, -1, -1}}));
  }
  In in = ordinary_limb(draw);
  in.object_to_world = scaled_bone(draw, {1, 1, -1});
  return in;
}

In on_grid(Draw& draw) {
  const M4 first = grid_bone(draw);
  In in = draw.one_in(2) ? vertex_on(draw, {first}) : half_and_half(draw, first, grid_bone(draw));
  in.position = draw.small3();
  in.normal = draw.axis();
  set_tangent(in, {in.normal.y, in.normal.z, in.normal.x});
  in.object_to_world = draw.one_in(2) ? no_motion : grid_bone(draw);
  return in;
}

/// The bone keeps angles exactly, so the skinned tangent is as near the normal as the bind one.
In tangent_near_normal(Draw& draw, Number gap) {
  const M4 bone = bone_of(draw.point3(), draw.pick<Q>({{0, 0, 0, 1}, {0.5L, 0.5L, 0.5L, 0.5L}}));
  In in = vertex_on(draw, {bone});
  in.object_to_world = no_motion;
  const V3 aside{in.tangent.x, in.tangent.y, in.tangent.z};
  set_tangent(in, in.normal * draw.sign() + aside * gap);
  return in;
}

/// From 2^-10 down to a few ulps, so that rounding leaves it.
Number small_gap(Draw& draw) {
  return std::scalbn(1.0L, -draw.integer(10, digits_of(draw.type()) - 3));
}

In without_frame(Draw& draw) {
  In in = ordinary_limb(draw);
  if (draw.one_in(2)) {
    in.normal = {};
  } else {
    set_tangent(in, {});
  }
  return in;
}

In with_loose_weights(Draw& draw) {
  In in = ordinary_limb(draw);
  const Number sum = draw.pick<Number>({0.99L, 0.2L, 1.01L, 255});
  for (Number& weight : in.weights) {
    weight *= sum;
  }
  return in;
}

In with_bad_weights(Draw& draw) {
  In in = ordinary_limb(draw);
  if (draw.one_in(2)) {
    in.weights.back() *= -1;
  } else {
    std::fill(in.weights.begin(), in.weights.end(), 0);
  }
  return in;
}

In with_bad_joint(Draw& draw) {
  In in = ordinary_limb(draw);
  in.joints.back() = draw.pick({-1, static_cast<int>(in.palette.size()), 65535});
  return in;
}

/// As exporters pad a vertex to four influences.
In padded(Draw& draw) {
  In in = limb(draw, draw.integer(1, 3), rigid_bone(draw));
  in.palette.push_back(sheared_bone(draw));
  in.joints.resize(4, 0);
  in.weights.resize(4, 0);
  return in;
}

}  // namespace

void add_regimes(Def& definition) {
  definition.regime("random", ordinary_limb)
      .regime("grid", on_grid)
      .regime("bind_pose",
              [](Draw& draw) {
                return vertex_on(draw, {no_motion, no_motion});
              })
      .regime("rigid", [](Draw& draw) { return vertex_on(draw, {rigid_bone(draw)}); })
      .regime("padded", padded)
      .regime("many_influences",
              [](Draw& draw) {
                const M4 base = rigid_bone(draw);
                return limb(draw, draw.integer(5, 12), base);
              })
      .regime("twist", [](Draw& draw) { return twist(draw, draw.real(0, pi)); })
      .regime(nearly_singular_blend, [](Draw& draw) { return twist(draw, pi - small_gap(draw)); })
      .regime(singular_blend, half_twist)
      .regime(mirrored_scale, mirrored)
      .regime("non_uniform", [](Draw& draw) { return scaled_limb(draw, positive_scale(draw)); })
      .regime("tiny_scale",
              [](Draw& draw) {
                const Number size = std::fabs(draw.slight());
                return scaled_limb(draw, draw.pick<V3>({{size, size, size}, {1, size, 1}}));
              })
      .regime("zero_scale",
              [](Draw& draw) {
                return scaled_limb(draw, draw.pick<V3>({{}, {1, 0, 1}, {0, 0, 1}}));
              })
      .regime("shear", [](Draw& draw) { return limb_on(draw, sheared_bone(draw)); })
      .regime(along_normal, [](Draw& draw) { return tangent_near_normal(draw, 0); })
      .regime(nearly_along_normal,
              [](Draw& draw) { return tangent_near_normal(draw, small_gap(draw)); })
      .regime(no_frame, without_frame)
      .regime(loose_weights, with_loose_weights)
      .regime(bad_weights, with_bad_weights)
      .regime(bad_joint, with_bad_joint);
}

}  // namespace plumbline::properties::skin_vertex
