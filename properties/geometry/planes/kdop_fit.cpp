#include "properties/geometry/planes/polytopes.hpp"

namespace plumbline::properties::kdop_fit {
namespace {

using Def = Definition<ops::KdopFit>;

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const std::vector<V3> directions = slab_directions(in.k);
  if (directions.empty()) {
    return {bad_slab_count, {Kind::invalid}};
  }
  if (in.points.empty()) {
    return {empty_body, {Kind::empty}};
  }

  std::vector<Vector<3>> points(in.points.size());
  std::transform(in.points.begin(), in.points.end(), points.begin(), [](V3 p) { return exact(p); });

  std::vector<Expected> min;
  std::vector<Expected> max;
  std::vector<Exact> heights(points.size());
  for (const V3& direction : directions) {
    std::transform(
        points.begin(), points.end(), heights.begin(),
        [along = exact(direction)](const Vector<3>& point) { return dot(point, along); });
    const auto [lowest, highest] = std::minmax_element(heights.begin(), heights.end());
    min.push_back(precision.rounded_outward(*lowest, -1));
    max.push_back(precision.rounded_outward(*highest, 1));
  }
  return {ordinary, {Kind::ok, min, max}};
}

template <class Point>
Def::In cloud(Draw& draw, int most, const Point& point) {
  Def::In in{std::vector<V3>(static_cast<std::size_t>(draw.integer(1, most))),
             draw.pick({6, 14, 18, 26})};
  std::generate(in.points.begin(), in.points.end(), point);
  return in;
}

Measured holds_every_point(const Def::Seen& seen) {
  const std::vector<V3> directions = slab_directions(seen.in.k);
  const auto& [kind, min, max] = seen.got;
  if (!min || !max || min->size() != directions.size() || max->size() != directions.size()) {
    return {};
  }

  Number outside = 0;
  Number scale = 0;
  for (const V3& point : seen.in.points) {
    const Vector<3> place = exact(point);
    for (std::size_t slab = 0; slab < directions.size(); ++slab) {
      const Exact height = dot(place, exact(directions[slab]));
      outside = std::max(
          {outside, (height - (*max)[slab]).approximate(), ((*min)[slab] - height).approximate()});
    }
    scale = std::max(scale, size_of(point));
  }
  return exactly(outside, scale);
}

Holds has_corners(const Def::In&, const Def::Out& out, Caller& caller) {
  if (!out.min || !out.max) {
    return {};
  }
  const auto body = caller.run<ops::KdopCorners>({*out.min, *out.max});
  return body && body->kind ? Holds(body->kind == Kind::bounded) : Holds();
}

}  // namespace

Operation define() {
  return Def("The tightest k-DOP around a set of points.", answer)
      .kinds({Kind::ok}, {Kind::empty})
      .cost(15)
      .regime("random", [](Draw& draw) { return cloud(draw, 8, [&] { return draw.point3(); }); })
      .regime("grid", [](Draw& draw) { return cloud(draw, 8, [&] { return draw.small3(); }); })
      .regime("one_point", [](Draw& draw) { return cloud(draw, 1, [&] { return draw.point3(); }); })
      .regime("cancelling",
              [](Draw& draw) {
                return cloud(draw, 4, [&] {
                  const Number x = draw.coordinate();
                  return V3{x, x * draw.sign(), draw.slight() * draw.slight()};
                });
              })
      .regime("near_ties",
              [](Draw& draw) {
                const V3 centre = draw.point3();
                return cloud(draw, 6, [&] {
                  return V3{draw.nudged(centre.x), draw.nudged(centre.y), draw.nudged(centre.z)};
                });
              })
      .regime(empty_body,
              [](Draw& draw) {
                return Def::In{{}, draw.pick({6, 14, 18, 26})};
              })
      .regime(bad_slab_count,
              [](Draw& draw) {
                return Def::In{{draw.point3()}, draw.pick({-6, 0, 7, 8, 15, 27})};
              })
      .invariant("holds_every_point", "leaves a point outside the k-DOP", holds_every_point)
      .relation("has_corners", "fits a k-DOP that it then calls empty", has_corners)
      .fix(
          "Use whole-number directions such as (1, 1, 0), and round each minimum down and "
          "each maximum up.");
}

}  // namespace plumbline::properties::kdop_fit
