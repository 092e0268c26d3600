// The pictures of inverse kinematics: a chain of bones, beside a pose that is right.

#include <numeric>

#include "format/members.hpp"
#include "format/numbers.hpp"
#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::chain {
namespace {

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
  explicit Limb(const CaseValues& in)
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
      joints.push_back(joints.back() + point_at(aim) * bone);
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

void add_bones(Drawing& d, const std::vector<Point>& joints, Colour colour) {
  for (std::size_t i = 1; i < joints.size(); ++i) {
    d.scene.strokes.push_back({joints[i - 1], joints[i], colour});
    d.scene.marks.push_back({joints[i], "", colour, Symbol::dot});
  }
}

/// Only one that the target is near or beyond, since the view must hold its whole circle.
void add_limit_of_reach(Drawing& d, const Limb& limb) {
  const auto [least, most] = reach_of(limb.lengths);
  const Number distance = norm(limb.target - limb.root);
  if (distance < least || distance > 0.9L * most) {
    d.scene.balls.push_back({limb.root, distance < least ? least : most, Colour::guide});
    d.legend.emplace_back("line guide", distance < least ? "the least reach" : "full reach");
  }
}

void compare_tips(Drawing& d, const Point& goal, const std::optional<Point>& tip) {
  d.scene.marks.push_back({goal, "the tip should end here", Colour::right});
  if (tip) {
    d.scene.marks.push_back({*tip, "tip", Colour::wrong});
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
  } else if (d.wrong_output == "joints" && right.size() == got.size()) {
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
  add_bones(d, limb.start, Colour::first);
  add_bones(d, right, Colour::right);
  add_bones(d, got, Colour::wrong);
  d.scene.marks.push_back({limb.root, "root", Colour::first});
  d.scene.marks.push_back({limb.target, "target", Colour::second});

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
  if (d.got.is_not_finite("joints")) {
    d.mark_not_finite(right.at(std::min(got.size(), right.size() - 1)),
                      fmt::format("joint {}", got.size()));
  }
}

/// The right answer is seldom one pose. This gives it `joints` if it has none, and both answers a
/// `tip`, which is what the check `comes_nearest` is about.
void add_right_pose(const format::Json& finding, Answers& answers) {
  if (format::text_at(finding, "check") == "comes_nearest") {
    answers.wrong_output = "tip";
  }
  const CaseValues in(format::member(finding, "case").find("in"), false);
  if (!in.is_finite() || CaseValues(&answers.right, false).word("kind") == "invalid") {
    return;
  }

  const std::vector<Point> pose =
      Limb(in).right_pose(CaseValues(&answers.got, false).points("joints"));
  const auto point_json = [&](const Point& point) {
    return coordinates_json(point, std::min<std::size_t>(in.numbers("target").size(), 3),
                            shown_type(finding));
  };
  if (answers.right.find("joints") == nullptr) {
    answers.right.add("joints", format::array_of(pose, point_json));
    answers.example = "joints";
  }
  answers.right.add("tip", point_json(pose.back()));
  if (const auto joints = format::items_at(answers.got, "joints"); !joints.empty()) {
    answers.got.add("tip", joints.back());
  }
}

void add_two_bones(Drawing& d, const CaseValues& values, const Point& root, Colour colour) {
  if (const MaybePoint middle = values.point("middle")) {
    d.scene.strokes.push_back({root, *middle, colour});
    if (const MaybePoint tip = values.point("tip")) {
      d.scene.strokes.push_back({*middle, *tip, colour});
    }
  }
}

void draw_two_bones(Drawing& d) {
  const Point root = d.mark("root", Colour::first);
  const Point target = d.mark("target", Colour::second);
  const Point pole = d.mark("pole", Colour::third);
  const Number length1 = d.in.number("length1").value();
  d.scene.strokes.push_back({root, target, Colour::guide});
  d.scene.faces.push_back({{root, target, pole}, Colour::guide});

  add_two_bones(d, d.right, root, Colour::right);
  add_two_bones(d, d.got, root, Colour::wrong);
  d.compare(d.right.point("middle"), d.got.point("middle"), "middle");
  const MaybePoint tip = d.got.point("tip");
  if (tip && !is_zero(*tip - d.right.point("tip").value_or(target))) {
    d.compare(d.right.point("tip"), tip, "tip");
  }
  if (d.got.is_not_finite("middle")) {
    d.mark_not_finite(d.right.point("middle").value_or(root + (target - root) * 0.5), "middle");
  }

  if (!d.right.point("middle")) {
    d.scene.balls.push_back({root, length1, Colour::guide, Shown::projected});
    d.notes.emplace_back("Many poses are right here. Their middle joints are on the sphere.");
  }
  if (const MaybePoint middle = d.got.point("middle"); middle && d.check == "keeps_lengths") {
    d.notes.push_back(fmt::format("The first bone is {:.6g} long, and should be {:.6g}.",
                                  norm(*middle - root), length1));
    if (tip) {
      d.notes.push_back(fmt::format("The second is {:.6g}, and should be {:.6g}.",
                                    norm(*tip - *middle), d.in.number("length2").value()));
    }
  }
}

}  // namespace

PictureTable pictures() {
  return {
      {"fabrik", "chain", draw_chain, 3, add_right_pose},
      {"two_bone_ik", "limb", draw_two_bones},
  };
}

}  // namespace plumbline::report::html::chain
