#include "properties/geometry/closest/hull_pairs.hpp"

#include "properties/geometry/placement.hpp"

namespace plumbline::properties::closest {
namespace {

using Body = std::vector<V3>;

/// What a body shows to the other.
enum class Feature : std::uint8_t { corner, edge, triangle, rectangle };

template <class Make>
Body body_of(int count, const Make& make) {
  Body body(static_cast<std::size_t>(count));
  std::generate(body.begin(), body.end(), make);
  return body;
}

Body moved(Body body, const Placement& axes) {
  std::transform(body.begin(), body.end(), body.begin(), [&](V3 p) { return axes.at(p); });
  return body;
}

Placement shift(V3 offset, Number scale = 1) {
  return {offset, {scale, 0, 0}, {0, scale, 0}, {0, 0, scale}};
}

HullPair mixed_up(Draw& draw, HullPair in) {
  draw.shuffle(in.points1);
  draw.shuffle(in.points2);
  if (draw.one_in(2)) {
    std::swap(in.points1, in.points2);
  }
  return in;
}

HullPair put(Draw& draw, const Placement& axes, const HullPair& in) {
  return mixed_up(draw, {moved(in.points1, axes), moved(in.points2, axes)});
}

HullPair put_exactly(Draw& draw, const HullPair& in) {
  return put(draw, exact_placement(draw), in);
}

HullPair put_anyhow(Draw& draw, const HullPair& in) { return put(draw, any_placement(draw), in); }

Feature any_feature(Draw& draw, Feature least = Feature::corner) {
  return static_cast<Feature>(
      draw.integer(static_cast<int>(least), static_cast<int>(Feature::rectangle)));
}

/// It lies in the plane z = 0 and holds the origin. An edge follows `along`.
Body feature_points(Draw& draw, Feature feature, V3 along) {
  const V3 ahead = along * lattice_length(draw);
  const V3 back = along * (draw.one_in(6) ? 0 : -lattice_length(draw));
  const V3 left = cross({0, 0, 1}, along) * lattice_length(draw);
  const V3 right = left * -draw.integer(0, 2);
  switch (feature) {
    case Feature::corner:
      return {V3{}};
    case Feature::edge:
      return {ahead, back};
    case Feature::triangle:
      return {ahead, back + left, back + right};
    default:
      return {ahead + left, ahead + right, back + left, back + right};
  }
}

/// The rest of the body is toward `side` in z. One in four has no rest, and so no volume.
Body behind(Draw& draw, Body feature, Number side) {
  for (int count = draw.one_in(4) ? 0 : draw.integer(1, 4); count > 0; --count) {
    feature.push_back({draw.lattice(), draw.lattice(), side * lattice_length(draw)});
  }
  return feature;
}

/// The second body is above the first, and touches it at the origin.
HullPair facing(Draw& draw, Feature lower, Feature upper, V3 upper_along) {
  return {behind(draw, feature_points(draw, lower, {1, 0, 0}), -1),
          behind(draw, feature_points(draw, upper, upper_along), 1)};
}

HullPair facing_anyhow(Draw& draw, Feature least = Feature::corner) {
  const Feature lower = any_feature(draw, least);
  const Feature upper = any_feature(draw, least);
  const bool edges = lower == Feature::edge && upper == Feature::edge;
  const bool in_line = (edges && least == Feature::edge) || draw.one_in(2);
  return facing(draw, lower, upper, {1, in_line ? 0.0L : 1.0L, 0});
}

HullPair lifted(HullPair in, Number gap) {
  in.points2 = moved(in.points2, shift({0, 0, gap}));
  return in;
}

/// The second body is turned by a slight angle, and then rests about `gap` above the first.
HullPair tilted(Draw& draw, HullPair in, Number gap) {
  const V3 axis = draw.one_in(2) ? draw.axis() : draw.unit3();
  in.points2 = moved(in.points2, turned_by(turn_about(axis, draw.slight()), {0, 0, gap}));
  return in;
}

Number any_gap(Draw& draw) { return draw.pick<Number>({0, draw.slight(), lattice_length(draw)}); }

Body cloud(Draw& draw, int least, int most) {
  return body_of(draw.integer(least, most), [&] { return draw.point3(); });
}

HullPair random_pair(Draw& draw) {
  const Placement aside = shift(draw.point3() * 2);
  return {cloud(draw, 4, 8), moved(cloud(draw, 4, 8), aside)};
}

HullPair grid_pair(Draw& draw) {
  const V3 offset = draw.small3();
  return {body_of(draw.integer(1, 6), [&] { return draw.small3(); }),
          body_of(draw.integer(1, 6), [&] { return draw.small3() + offset; })};
}

/// A corner faces anything, or two edges cross.
HullPair separate_pair(Draw& draw) {
  const Feature lower = any_feature(draw);
  const bool edges = lower == Feature::edge && draw.one_in(2);
  const HullPair in = facing(draw, lower, edges ? lower : Feature::corner, {1, 1, 0});
  return put_anyhow(draw, lifted(in, lattice_length(draw)));
}

HullPair parallel_pair(Draw& draw) {
  const HullPair in = facing_anyhow(draw, Feature::edge);
  return put_exactly(draw, lifted(in, lattice_length(draw)));
}

HullPair nearly_parallel_pair(Draw& draw) {
  const HullPair in = facing_anyhow(draw, Feature::edge);
  return put_anyhow(draw, tilted(draw, in, any_gap(draw)));
}

HullPair contact_pair(Draw& draw) { return put_exactly(draw, facing_anyhow(draw)); }

/// Barely apart, or barely overlapping.
HullPair near_contact_pair(Draw& draw) {
  const HullPair in = facing_anyhow(draw);
  return put_anyhow(draw, lifted(in, draw.slight()));
}

/// With its top face in the plane z = 0, around the origin.
Body box_below(Draw& draw) {
  Body corners = feature_points(draw, Feature::rectangle, {1, 0, 0});
  const Body bottom = moved(corners, shift({0, 0, -lattice_length(draw)}));
  corners.insert(corners.end(), bottom.begin(), bottom.end());
  return corners;
}

/// One rests on the other, or nearly.
HullPair stacked_boxes(Draw& draw) {
  const HullPair in{box_below(draw), moved(box_below(draw), shift({}, -1))};
  const Number gap = any_gap(draw);
  return put_anyhow(draw, draw.one_in(2) ? lifted(in, gap) : tilted(draw, in, gap));
}

/// The same body twice, one inside the other, or two with the same centre. There is then no
/// direction between them to start from.
HullPair overlapping_pair(Draw& draw) {
  const auto symmetric = [&](int least) {
    Body half = body_of(draw.integer(least, 4), [&] { return draw.lattice3(); });
    const Body mirrored = moved(half, shift({}, -1));
    half.insert(half.end(), mirrored.begin(), mirrored.end());
    return half;
  };
  const Body one = symmetric(3);
  return put_exactly(
      draw, {one, draw.pick<Body>({one, moved(one, shift({}, 0.5L)), Body{V3{}}, symmetric(1)})});
}

/// Both are in one plane, or even on one line.
HullPair coplanar_pair(Draw& draw) {
  const Number width = draw.one_in(4) ? 0 : 1;
  const auto point = [&] { return V3{draw.lattice(), draw.lattice() * width, 0}; };
  const Placement aside = shift(point() * 2);
  return put_anyhow(
      draw, {body_of(draw.integer(2, 6), point), moved(body_of(draw.integer(2, 6), point), aside)});
}

/// Some points come twice or nearly so, and some lie between two others.
HullPair repeating_pair(Draw& draw) {
  const HullPair facing_pair = facing_anyhow(draw);
  HullPair in = lifted(facing_pair, any_gap(draw));
  for (Body* body : {&in.points1, &in.points2}) {
    for (int count = draw.integer(1, 3); count > 0; --count) {
      const V3 p = (*body)[draw.index(body->size())];
      const V3 q = (*body)[draw.index(body->size())];
      body->push_back(draw.pick<V3>({p, p, (p + q) * 0.5L, p + draw.unit3() * draw.slight()}));
    }
  }
  return put_anyhow(draw, in);
}

HullPair single_point_pair(Draw& draw) {
  const Feature lower = any_feature(draw);
  HullPair in = facing(draw, lower, Feature::corner, {1, 0, 0});
  in.points2.resize(1);
  return put_anyhow(draw, lifted(in, any_gap(draw)));
}

/// A small body on or near a large one.
HullPair unequal_pair(Draw& draw) {
  HullPair in = facing_anyhow(draw);
  in.points1 = moved(in.points1, shift({}, remoteness(draw)));
  return put_anyhow(draw, lifted(in, any_gap(draw)));
}

HullPair distant_pair(Draw& draw) {
  const V3 way = draw.one_in(3) ? draw.axis() : draw.unit3();
  const Placement away = shift(way * remoteness(draw));
  return mixed_up(draw, {cloud(draw, 1, 8), moved(cloud(draw, 1, 8), away)});
}

HullPair far_from_origin_pair(Draw& draw) {
  const HullPair in = facing_anyhow(draw);
  Placement axes = any_placement(draw);
  axes.origin = axes.origin * remoteness(draw);
  return put(draw, axes, lifted(in, any_gap(draw)));
}

/// Both are about 1 in radius and have their centres at the origin.
Body ball_or_cylinder(Draw& draw) {
  const int sides = draw.pick({8, 8, 12, 16, 32});
  if (draw.one_in(2)) {
    return body_of(2 * sides, [&] { return draw.unit3(); });
  }

  Body rims;
  for (int i = 0; i < sides; ++i) {
    const Number angle = 2 * pi * i / sides;
    rims.push_back({std::cos(angle), std::sin(angle), -1});
    rims.push_back({std::cos(angle), std::sin(angle), 1});
  }
  return rims;
}

/// End to end, or side by side.
HullPair round_pair(Draw& draw) {
  const V3 way = draw.axis();
  const Placement aside = shift(way * (2 + any_gap(draw)));
  return put_anyhow(draw, {ball_or_cylinder(draw), moved(ball_or_cylinder(draw), aside)});
}

/// Up to 8 points each in the plane z = 0, which libraries for the plane can answer. Bodies that
/// face each other are seen from the side.
HullPair flat_pair(Draw& draw) {
  const HullPair facing_pair = facing_anyhow(draw);
  const HullPair in = draw.one_in(4) ? random_pair(draw) : lifted(facing_pair, any_gap(draw));
  const V3 x = draw.pick<V3>({{1, 0, 0}, {2, draw.small(), 0}, {1, draw.coordinate(), 0}});
  return put(draw, {{draw.lattice(), draw.lattice(), 0}, x, {}, {-x.y, x.x, 0}}, in);
}

}  // namespace

std::span<const Family<HullPair>> hull_pair_families() {
  static constexpr auto families = std::to_array<Family<HullPair>>({
      {"random", random_pair},
      {"grid", grid_pair},
      {"flat", flat_pair},
      {separate, separate_pair},
      {parallel_features, parallel_pair},
      {"near_parallel", nearly_parallel_pair},
      {in_contact, contact_pair},
      {"near_contact", near_contact_pair},
      {overlapping, overlapping_pair},
      {"stacked_boxes", stacked_boxes},
      {"coplanar", coplanar_pair},
      {"repeated_points", repeating_pair},
      {"single_point", single_point_pair},
      {"mixed_sizes", unequal_pair},
      {"distant", distant_pair},
      {"far_from_origin", far_from_origin_pair},
      {"round", round_pair},
  });
  return families;
}

}  // namespace plumbline::properties::closest
