// The picture of a chain of bones, beside a pose that is right.

#include <numeric>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "report/html/drawing.hpp"
#include "report/html/pictures.hpp"

namespace plumbline::report::html {
namespace {

V3 rounded(const Point& p) { return {p[0].approximate(), p[1].approximate(), p[2].approximate()}; }

/// The least and the greatest distance between the ends of these bones.
std::pair<Number, Number> reach_of(std::span<const Number> lengths) {
  const Number total = std::accumulate(lengths.begin(), lengths.end(), 0.0L);
  const Number longest = lengths.empty() ? 0 : *std::max_element(lengths.begin(), lengths.end());
  return {std::max(0.0L, 2 * longest - total), total};
}

V3 unit_or(V3 v, V3 otherwise) { return length_of(v) > 0 ? unit_of(v) : otherwise; }

/// A unit vector across `axis`, on the side of `hint` if that has one. It stays in the plane z = 0
/// if both lie in it.
V3 across(V3 axis, V3 hint) {
  const V3 part = hint - axis * dot(hint, axis);
  return length_of(part) > 1e-6L ? unit_of(part) : unit_or({-axis.y, axis.x, 0}, {1, 0, 0});
}

struct Limb {
  explicit Limb(const Values& in)
      : start(in.points("joints")),
        root(start.empty() ? in.point("root").value() : start.front()),
        target(in.point("target").value()),
        lengths(in.numbers("lengths")) {
    if (std::ranges::any_of(lengths, [](Number length) { return length < 0; })) {
      throw std::length_error("a bone of negative length");
    }
    for (std::size_t i = 1; i < start.size(); ++i) {
      lengths.push_back(norm(start[i] - start[i - 1]));
    }
  }

  /// The point within reach that is nearest to the target. For a target on the root there are
  /// many, and it is the one toward the end of `like`.
  [[nodiscard]] Point goal(const std::vector<Point>& like) const {
    const auto [least, most] = reach_of(lengths);
    const Number distance = norm(target - root);
    if (distance >= least && distance <= most) {
      return target;
    }
    Point way = (distance > 0 || like.empty() ? target : like.back()) - root;
    way = is_zero(way) ? Point{1, 0, 0} : way;
    return root + way * (std::clamp(distance, least, most) / norm(way));
  }

  /// Each bone aims at its joint in `like`, and then turns by the least angle that keeps the goal
  /// within reach of the bones that are left.
  [[nodiscard]] std::vector<Point> pose(const Point& goal, const std::vector<Point>& like) const {
    std::vector<Point> joints{root};
    for (std::size_t i = 0; i + 1 < lengths.size(); ++i) {
      const V3 rest = rounded(goal - joints.back());
      const V3 axis = unit_or(rest, {1, 0, 0});
      V3 aim = i + 1 < like.size() ? unit_or(rounded(like[i + 1] - joints.back()), axis) : axis;

      const Number bone = lengths[i];
      if (const Number distance = length_of(rest); distance > 0 && bone > 0) {
        const auto [least, most] = reach_of(std::span(lengths).subspan(i + 1));
        const Number left = std::clamp(length_of(rest - aim * bone), least, most);
        const Number cosine = std::clamp(
            (distance * distance + bone * bone - left * left) / (2 * distance * bone), -1.0L, 1.0L);
        aim = axis * cosine + across(axis, aim) * std::sqrt(1 - cosine * cosine);
      }
      joints.push_back(joints.back() + Point{aim.x, aim.y, aim.z} * bone);
    }
    if (!lengths.empty()) {
      joints.push_back(goal);
    }
    return joints;
  }

  /// One that resembles the subject's, or else the start.
  [[nodiscard]] std::vector<Point> right_pose(const std::vector<Point>& got) const {
    return pose(goal(got), is_posed_by(got) ? got : start);
  }

  /// Whether the subject gave every joint, and each is finite.
  [[nodiscard]] bool is_posed_by(const std::vector<Point>& joints) const {
    return joints.size() == lengths.size() + 1;
  }

  std::vector<Point> start;
  Point root, target;
  std::vector<Number> lengths;
};

void add_bones(Drawing& d, const std::vector<Point>& joints, Tone tone) {
  for (std::size_t i = 1; i < joints.size(); ++i) {
    d.scene.strokes.push_back({joints[i - 1], joints[i], tone});
    d.scene.marks.push_back({joints[i], "", tone, Sign::dot});
  }
}

/// Only one that the target is near or beyond, since the view must hold its whole circle.
void add_limit_of_reach(Drawing& d, const Limb& limb) {
  const auto [least, most] = reach_of(limb.lengths);
  const Number distance = norm(limb.target - limb.root);
  if (distance < least || distance > 0.9L * most) {
    d.scene.balls.push_back({limb.root, distance < least ? least : most, Tone::guide});
    d.legend.emplace_back("line guide", distance < least ? "the least reach" : "full reach");
  }
}

void compare_tips(Drawing& d, const Point& goal, const std::optional<Point>& tip) {
  d.scene.marks.push_back({goal, "the tip should end here", Tone::right});
  if (tip) {
    d.scene.marks.push_back({*tip, "tip", Tone::wrong});
    d.scene.pairs.emplace_back(goal, *tip);
  }
}

/// The first index for which `size` is greatest.
std::size_t worst_of(std::size_t count, const auto& size) {
  std::size_t worst = 0;
  for (std::size_t i = 1; i < count; ++i) {
    worst = size(i) > size(worst) ? i : worst;
  }
  return worst;
}

/// The two points that show what the finding is about.
void compare_poses(Drawing& d, const Limb& limb, const std::vector<Point>& right,
                   const std::vector<Point>& got) {
  const auto bone = [&](std::size_t i) { return got[i + 1] - got[i]; };
  const auto stretch = [&](std::size_t i) { return std::fabs(norm(bone(i)) - limb.lengths[i]); };
  const std::size_t stretched = worst_of(limb.lengths.size(), stretch);

  if (d.check == "keeps_root") {
    d.compare(limb.root, got.front(), "root");
  } else if (d.check == "keeps_lengths" && !limb.lengths.empty() && !is_zero(bone(stretched))) {
    d.compare(got[stretched] + bone(stretched) * (limb.lengths[stretched] / norm(bone(stretched))),
              got[stretched + 1], fmt::format("end of bone {}", stretched));
  } else if (d.blamed == "joints" && right.size() == got.size()) {
    const std::size_t i =
        worst_of(got.size(), [&](std::size_t j) { return norm(got[j] - right[j]); });
    d.compare(right[i], got[i], fmt::format("joint {}", i));
  } else {
    compare_tips(d, right.back(), got.back());
  }

  d.notes.push_back(
      fmt::format("The tip ends {} from the target.", size_text(norm(got.back() - limb.target))));
  if (d.check == "keeps_lengths" && !limb.lengths.empty()) {
    d.notes.push_back(
        fmt::format("Bone {} changes its length by {}.", stretched, size_text(stretch(stretched))));
  }
}

format::Json coordinates_json(const Point& point, std::size_t dimensions, Type type) {
  return format::array_of(std::span(point).first(dimensions), [&](const oracle::Exact& x) {
    return format::write_number(round_to(type, x.approximate()), type);
  });
}

}  // namespace

void draw_chain(Drawing& d) {
  if (d.right.word("kind") == "invalid") {
    return;
  }

  const Limb limb(d.in);
  const std::vector<Point> got = d.got.points("joints");
  const Point goal = limb.goal(got);
  std::vector<Point> right = d.right.points("joints");
  if (right.empty()) {
    right = limb.right_pose(got);
    d.notes.emplace_back("Any pose of these bones that ends at the same place is also right.");
  }
  if (!is_zero(goal - limb.target)) {
    d.notes.push_back(fmt::format("No pose comes nearer to the target than {}.",
                                  size_text(norm(goal - limb.target))));
  }

  d.scene.flat = d.in.numbers("target").size() == 2;
  add_bones(d, limb.start, Tone::first);
  add_bones(d, right, Tone::right);
  add_bones(d, got, Tone::wrong);
  d.scene.marks.push_back({limb.root, "root", Tone::first});
  d.scene.marks.push_back({limb.target, "target", Tone::second});

  d.legend = {{"line right", "a right pose"}};
  add_limit_of_reach(d, limb);
  if (!limb.start.empty()) {
    d.legend.emplace_back("line first", "the chain at the start");
  }
  if (got.size() > 1) {
    d.legend.emplace_back("line wrong", "the chain that the subject gave");
  }

  if (limb.is_posed_by(got)) {
    return compare_poses(d, limb, right, got);
  }
  compare_tips(d, goal, std::nullopt);
  if (d.got.is_lost("joints")) {
    d.mark_lost(right.at(std::min(got.size(), right.size() - 1)),
                fmt::format("joint {}", got.size()));
  }
}

void add_right_pose(const format::Json& finding, format::Json& got, format::Json& right) {
  const Values in(format::member(finding, "case").find("in"), false);
  const Type type = format::text_at(finding, "type") == "f32" ? Type::f32 : Type::f64;
  try {
    if (!in.is_finite() || Values(&right, false).word("kind") == "invalid") {
      return;
    }
    const Limb limb(in);
    const std::vector<Point> pose = limb.right_pose(Values(&got, false).points("joints"));
    const auto point_json = [&](const Point& point) {
      return coordinates_json(point, std::min<std::size_t>(in.numbers("target").size(), 3), type);
    };
    if (right.find("joints") == nullptr) {
      right.add("joints", format::array_of(pose, point_json));
    }
    right.add("tip", point_json(pose.back()));
    if (const auto joints = format::items_at(got, "joints"); !joints.empty()) {
      got.add("tip", joints.back());
    }
  } catch (const std::bad_optional_access&) {
    return;
  } catch (const std::length_error&) {
    return;
  } catch (const InputError&) {
    return;
  }
}

}  // namespace plumbline::report::html
