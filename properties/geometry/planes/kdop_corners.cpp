#include "properties/geometry/planes/polytopes.hpp"

namespace plumbline::properties::kdop_corners {
namespace {

using Def = Definition<ops::KdopCorners>;

/// Empty if the lists are not those of a k-DOP.
std::vector<P> planes_of(const Def::In& in) {
  std::vector<P> planes;
  const std::vector<V3> directions = slab_directions(2 * static_cast<long>(in.min.size()));
  for (std::size_t slab = 0; slab < directions.size() && in.max.size() == in.min.size(); ++slab) {
    planes.push_back({directions[slab], -in.max[slab]});
    planes.push_back({directions[slab] * -1, in.min[slab]});
  }
  return planes;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const std::vector<P> planes = planes_of(in);
  return planes.empty() ? Def::ExactAnswer{bad_slab_count, {Kind::invalid}}
                        : corners_of(planes, precision);
}

Def::In around(const std::vector<V3>& points, int k) {
  Def::In in;
  for (const V3& direction : slab_directions(k)) {
    const auto [lowest, highest] =
        std::minmax_element(points.begin(), points.end(),
                            [&](V3 a, V3 b) { return dot(a, direction) < dot(b, direction); });
    in.min.push_back(dot(*lowest, direction));
    in.max.push_back(dot(*highest, direction));
  }
  return in;
}

int any_k(Draw& draw) { return draw.pick({6, 14, 18, 26}); }

Def::In around_box(Draw& draw, V3 a, V3 b) {
  std::vector<V3> corners(8);
  for (unsigned i = 0; i < 8; ++i) {
    corners[i] = {(i & 1U) != 0 ? a.x : b.x, (i & 2U) != 0 ? a.y : b.y, (i & 4U) != 0 ? a.z : b.z};
  }
  return around(corners, draw.pick({14, 18, 26}));
}

Def::In around_cloud(Draw& draw) {
  return around({draw.point3(), draw.point3(), draw.point3(), draw.point3(), draw.point3()},
                any_k(draw));
}

Def::In loose(Draw& draw) {
  Def::In in;
  for (const V3& direction : slab_directions(any_k(draw))) {
    in.min.push_back(-length_of(direction) * draw.real(1, 1.2L));
    in.max.push_back(length_of(direction) * draw.real(1, 1.2L));
  }
  return in;
}

}  // namespace

Operation define() {
  Def definition("The corners of a k-DOP.", answer);
  add_corner_equations<planes_of>(definition);
  return definition.kinds({Kind::bounded, Kind::empty})
      .cost(120)
      .regime(simple_body, loose)
      .regime("fitted", around_cloud)
      .regime(crowded_corner,
              [](Draw& draw) { return around_box(draw, draw.lattice3(), draw.lattice3()); })
      .regime("grid_box", [](Draw& draw) { return around_box(draw, draw.small3(), draw.small3()); })
      .regime("rounded_box",
              [](Draw& draw) { return around_box(draw, draw.point3(), draw.point3()); })
      .regime(flat_body,
              [](Draw& draw) {
                const V3 a = draw.lattice3();
                return around({a, draw.one_in(3) ? a : V3{draw.lattice(), draw.lattice(), a.z}},
                              any_k(draw));
              })
      .regime(empty_body,
              [](Draw& draw) {
                Def::In in = around_cloud(draw);
                const std::size_t slab = draw.index(in.min.size());
                in.min[slab] = in.max[slab] + std::fabs(draw.slight());
                return in;
              })
      .regime(bad_slab_count,
              [](Draw& draw) {
                Def::In in = loose(draw);
                in.max.pop_back();
                in.min.resize(draw.one_in(2) ? in.max.size() : in.min.size());
                return in;
              })
      .fix({"corners", "every_corner", "on_three_planes"},
           "Rounded unit normals split a corner where many slabs meet. Use whole-number "
           "directions such as (1, 1, 0), and merge corners that repeat.")
      .fix(
          "Use whole-number directions such as (1, 1, 0), and solve each triple of slabs in "
          "double.");
}

}  // namespace plumbline::properties::kdop_corners
