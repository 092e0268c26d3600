#include "properties/geometry/rays/ray_box_3d.hpp"

#include "properties/geometry/rays/hit_normals.hpp"

namespace plumbline::properties::ray_box_3d {
namespace {

/// A direction's component of this many ulps may have either sign, for all that its rounding says.
constexpr Number skimming_ulps = 64;

bool holds_point(const Def::In& in, const std::array<Ratio, 3>& point) {
  for (std::size_t i = 0; i < 3; ++i) {
    if (point[i] < components(in.min)[i] || point[i] > components(in.max)[i]) {
      return false;
    }
  }
  return true;
}

bool lies_in_a_face(const Def::In& in) {
  for (std::size_t i = 0; i < 3; ++i) {
    const Number o = components(in.o)[i];
    if (components(in.d)[i] == 0 && (o == components(in.min)[i] || o == components(in.max)[i])) {
      return true;
    }
  }
  return false;
}

/// Of the ray's start and its crossings of the faces' planes, those that are in the box.
std::vector<Ratio> stations_in_box(const Def::In& in) {
  const Vector<3> o = exact(in.o);
  const Vector<3> d = exact(in.d);
  std::vector<Ratio> stations{0};
  for (std::size_t i = 0; i < 6; ++i) {
    if (!d[i / 2].is_zero()) {
      stations.emplace_back(components(i % 2 == 0 ? in.min : in.max)[i / 2] - o[i / 2], d[i / 2]);
    }
  }
  std::erase_if(stations, [&](const Ratio& t) {
    return t.sign() < 0 || !holds_point(in, point_at(o, d, t));
  });
  return stations;
}

/// Where the ray's line enters the box, given that it does.
Ratio line_entry(const Def::In& in) {
  std::optional<Ratio> last;
  for (std::size_t i = 0; i < 3; ++i) {
    if (const Number step = components(in.d)[i]; step != 0) {
      const Ratio t(Exact(components(step > 0 ? in.min : in.max)[i]) - components(in.o)[i], step);
      last = last && *last > t ? *last : t;
    }
  }
  return last.value_or(0);
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision, Conventions followed) {
  if (in.d == V3{} || in.min.x > in.max.x || in.min.y > in.max.y || in.min.z > in.max.z) {
    return {in.d == V3{} ? zero_vector : inverted, {Kind::degenerate}};
  }

  const std::vector<Ratio> stations = stations_in_box(in);
  if (stations.empty()) {
    return {missing, {Kind::none}};
  }

  const auto [enter, exit] = std::minmax_element(stations.begin(), stations.end());
  const InputClass crossing = enter->sign() == 0 ? from_inside : through;
  const InputClass contact = *enter == *exit ? touching : crossing;
  const InputClass input = lies_in_a_face(in) ? along_face : contact;

  const bool entered = followed != 0 && line_entry(in).sign() < 0;
  const bool grazes = input.id != crossing.id;
  if ((entered && one_sided.in(followed)) || (grazes && open_edges.in(followed))) {
    return {input, {Kind::none}};
  }
  const Ratio from_inside_t = inside_negative.in(followed) ? line_entry(in)
                              : inside_exit.in(followed)   ? *exit
                                                           : *enter;
  return {
      input,
      {Kind::hit, precision.rounded(entered ? from_inside_t : *enter), precision.rounded(*exit)}};
}

/// How far outside the box the point is; negative inside.
Number excess(const Def::In& in, const Vector<3>& point) {
  const Vector<3> below = exact(in.min) - point;
  const Vector<3> above = point - exact(in.max);
  Number most = -std::numeric_limits<Number>::infinity();
  for (std::size_t i = 0; i < 3; ++i) {
    most = std::max({most, below[i].approximate(), above[i].approximate()});
  }
  return most;
}

/// The widest gap that a separating plane shows, which is negative for a hit. Such a plane is a
/// face that the ray does not approach, or holds the ray and is parallel to an edge.
Number clearance(const Def::In& in) {
  const Vector<3> low = exact(in.min) - exact(in.o);
  const Vector<3> high = exact(in.max) - exact(in.o);
  Number widest = -std::numeric_limits<Number>::infinity();
  const auto try_normal = [&](V3 normal) {
    const Vector<3> nearest = oracle::tabulate<3>(
        [&](std::size_t i) { return components(normal)[i] > 0 ? low[i] : high[i]; });
    if (normal != V3{} && dot(exact(normal), exact(in.d)).sign() <= 0) {
      widest = std::max(widest, dot(exact(normal), nearest).approximate() / length_of(normal));
    }
  };

  for (const V3 axis : {V3{1, 0, 0}, V3{0, 1, 0}, V3{0, 0, 1}}) {
    for (const Number sense : {1, -1}) {
      try_normal(axis * sense);
      try_normal(cross(axis * sense, in.d));
    }
  }
  return widest;
}

Margins margins(const Def::In& in, Kind claimed, Conventions followed) {
  if (claimed == Kind::degenerate) {
    const auto [x, y, z] = in.max - in.min;
    return {{x}, {y}, {z}};
  }
  if (claimed != Kind::hit && claimed != Kind::none) {
    return {};
  }

  const Number gap = clearance(in);
  if (!one_sided.in(followed) && !open_edges.in(followed)) {
    return {{gap}};
  }
  const Number height = one_sided.in(followed) ? excess(in, exact(in.o)) : size_of(in.max - in.min);
  return claimed == Kind::none ? Margins{{gap}, {height}}
                               : Margins{{std::max(0.0L, gap), std::min(0.0L, height)}};
}

/// A convention leaves it open what a ray meets that only touches the box, or starts on it. And the
/// usual test multiplies by reciprocals, which may part an entry from an equal exit.
bool is_unrounded(const Def::In& in, const Def::Out&, bool whole, Conventions followed) {
  if (!whole || (one_sided.in(followed) && excess(in, exact(in.o)) == 0)) {
    return false;
  }

  const std::vector<Ratio> stations = stations_in_box(in);
  const bool touches =
      !stations.empty() && std::equal(stations.begin() + 1, stations.end(), stations.begin());
  if (open_edges.in(followed) && !stations.empty() && (touches || lies_in_a_face(in))) {
    return false;
  }
  const std::array<Number, 3> steps = components(in.d);
  return !touches || stations.front().sign() == 0 ||
         std::all_of(steps.begin(), steps.end(),
                     [](Number x) { return x == 0 || is_power_of_two(x); });
}

/// Where a ray skims a face, the side on which it starts decides which face it enters by.
std::vector<Number> heights_over_faces(const Def::In& in) {
  const auto [x0, y0, z0] = in.o - in.min;
  const auto [x1, y1, z1] = in.o - in.max;
  return {x0, y0, z0, x1, y1, z1};
}

Measured on_surface(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  const ParametricLine<3> ray = allowed_ray(in.o, in.d, seen.conventions);
  Fit fit(seen.precision);
  const auto measure = [&](std::optional<Number> t, bool may_be_inside) {
    fit.on_line(ray, std::optional<V3>(), t);
    if (t) {
      const Number gap = excess(in, ray.at(*t));
      fit.add(may_be_inside ? gap : std::fabs(gap),
              ray.term_size(*t, seen.precision) + std::max(size_of(in.min), size_of(in.max)));
    }
  };
  measure(seen.got.t_enter, seen.got.t_enter == 0);
  measure(seen.got.t_exit, false);
  return fit.residual();
}

/// The distance from `point` to the plane of the nearest face that the ray goes in by, if `sense`
/// is 1, or out by. A face that it skims within rounding may be either.
Number distance_to_face(const Def::Seen& seen, const Vector<3>& point, Number sense) {
  const Def::In& in = seen.in;
  const Number level = skimming_ulps * seen.precision.ulp(size_of(in.d));
  Number nearest = std::numeric_limits<Number>::infinity();
  for (std::size_t face = 0; face < 6; ++face) {
    const std::size_t i = face / 2;
    const bool low = face % 2 == 0;
    if (sense * (low ? 1 : -1) * components(in.d)[i] >= -level) {
      const Exact height = point[i] - components(low ? in.min : in.max)[i];
      nearest = std::min(nearest, std::fabs(height.approximate()));
    }
  }
  return nearest;
}

Measured enters_then_leaves(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  const ParametricLine<3> ray = ray_along(in.o, in.d);
  Fit fit(seen.precision);
  const auto add = [&](Number t, Number error) {
    fit.add(error, ray.term_size(t, seen.precision) + std::max(size_of(in.min), size_of(in.max)));
  };

  if (const std::optional<Number> t = seen.got.t_enter; t && *t != 0) {
    const Number entry = distance_to_face(seen, ray.at(*t), 1);
    const Number exit = std::max(distance_to_face(seen, ray.at(*t), -1), excess(in, ray.origin));
    add(*t, inside_exit.in(seen.conventions) ? std::min(entry, exit) : entry);
  }
  if (const std::optional<Number> t = seen.got.t_exit) {
    add(*t, distance_to_face(seen, ray.at(*t), -1));
  }
  return fit.residual();
}

Measured is_in_order(const Def::Seen& seen) {
  const Def::Out& got = seen.got;
  if (!got.t_enter && !got.t_exit) {
    return {};
  }
  const Number enter = got.t_enter.value_or(0);
  const Number exit = got.t_exit.value_or(std::max(enter, 0.0L));
  const Number before = inside_negative.in(seen.conventions) ? -exit : -std::min(enter, exit);
  return exactly(std::max({0.0L, before, enter - exit}), std::max(1.0L, exit));
}

/// The normal is that at `t_enter`, which from inside is 0 unless a function declares otherwise.
hit_normals::Hit hit_of(const Def::Seen& seen) {
  const Conventions by_default = (seen.conventions & sidedness) == 0 ? inside_zero.bit : 0;
  return {seen.in.o,
          seen.in.d,
          seen.got.t_enter,
          seen.right.t_enter,
          seen.got.normal,
          seen.precision,
          seen.conventions | by_default};
}

std::array<hit_normals::Face, 6> faces_under(const Def::In& in, V3 point) {
  const V3 below = in.min - point;
  const V3 above = point - in.max;
  return {{{{-1, 0, 0}, below.x},
           {{0, -1, 0}, below.y},
           {{0, 0, -1}, below.z},
           {{1, 0, 0}, above.x},
           {{0, 1, 0}, above.y},
           {{0, 0, 1}, above.z}}};
}

Measured normal_angle(const Def::Seen& seen, hit_normals::Side side) {
  const Def::In& in = seen.in;
  const auto height = [&](V3 point) { return excess(in, exact(point)); };
  const auto patch = [&](V3 point, Number blur) {
    return hit_normals::Patch{hit_normals::nearest_faces(faces_under(in, point), blur)};
  };
  return hit_normals::angle_error(
      hit_of(seen), {std::max(size_of(in.min), size_of(in.max)), height, patch}, side);
}

Holds mirrored(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto turned = [](V3 v) { return V3{-v.y, -v.z, -v.x}; };
  const auto other =
      caller.run<ops::RayBox3d>({turned(in.o), turned(in.d), turned(in.max), turned(in.min)});
  return other ? Holds(other->kind == out.kind && other->t_enter == out.t_enter &&
                       other->t_exit == out.t_exit)
               : Holds();
}

}  // namespace

Operation define() {
  Def definition("The part of a ray that is inside an axis-aligned box.", answer,
                 {as_default(inside_zero), inside_exit, inside_negative, one_sided, open_edges,
                  hit_normals::inward_if_declared});
  add_regimes(definition);
  definition.kinds({Kind::hit}, {Kind::none, Kind::degenerate})
      .cost(5)
      .features([](const Def::In& in) { return std::vector{size_of(in.max - in.min)}; })
      .singularities(heights_over_faces)
      .margins(margins)
      .unrounded(is_unrounded)
      .equation("on_surface", "gives a point that is not on the box", on_surface)
      .equation("facing", "takes the exit for the entry, or the entry for the exit",
                enters_then_leaves)
      .always("in_range", "gives a negative t, or leaves before it enters", is_in_order)
      .relation("mirrored", "changes its answer when the axes are exchanged and mirrored", mirrored)
      .along({"t_enter", "t_exit"}, "d")
      .in_world_units({"on_surface"});
  hit_normals::add_checks<hit_of, normal_angle>(definition);

  return definition
      .fix({"along_face"},
           "A zero component of the direction gives 0 times infinity on a face. For that "
           "axis, test min <= o <= max in place of dividing.")
      .fix({"touching"}, "A ray that only touches has t_enter = t_exit, so compare them with <=.")
      .fix(
          "Intersect the three slabs' intervals with [0, infinity), taking (min - o) / d "
          "with the subtraction first.");
}

}  // namespace plumbline::properties::ray_box_3d
