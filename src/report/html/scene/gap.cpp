// Finds the narrowest gap between the shapes of a case, on which a hit or a miss turns.

#include "report/html/scene/camera.hpp"

namespace plumbline::report::html {
namespace {

/// An edge of a solid that is seen in front of it or behind it decides nothing.
bool is_on_outline(const Scene& scene, const Stroke& edge) {
  const Point normal = cross(edge.b - edge.a, scene.sight.value());
  bool above = false;
  bool below = false;
  for (const GapCandidate& other : scene.gap_candidates) {
    for (const Point& end : {other.to.a, other.to.b}) {
      const Number height = dot(normal, end - edge.a).approximate();
      above = above || height > 0;
      below = below || height < 0;
    }
  }
  return !is_zero(normal) ? !(above && below) : is_zero(edge.b - edge.a);
}

/// From the difference of the squares, which is exact where that of the lengths would cancel.
V2 step_to_sphere(const GapCandidate& candidate, const Point& sight, const Camera& camera) {
  const V2 centre = camera.place(candidate.to.a);
  const Point moment = cross(candidate.to.a - candidate.from, sight);
  const oracle::Exact squares =
      dot(moment, moment) - dot(sight, sight) * candidate.radius * candidate.radius;
  const Number gap = squares.approximate() / dot(sight, sight).approximate() /
                     (length_of(centre) + candidate.radius);
  return (length_of(centre) > 0 ? unit_of(centre) : V2{1, 0}) * gap;
}

}  // namespace

std::optional<Gap> narrowest_gap(const Scene& scene, Camera camera) {
  std::optional<Gap> narrowest;
  for (const GapCandidate& candidate : scene.gap_candidates) {
    if (scene.sight && !is_on_outline(scene, candidate.to)) {
      continue;
    }

    camera.centre = candidate.from;
    const std::optional<ProjectedLine> trace = camera.trace(candidate.to);
    const V2 step = candidate.radius > 0 ? step_to_sphere(candidate, scene.sight.value(), camera)
                    : trace              ? trace->at(std::clamp(0.0L, trace->from, trace->to))
                                         : camera.place(candidate.to.a);
    if (!narrowest || length_of(step) < length_of(narrowest->step)) {
      narrowest = Gap{&candidate, step};
    }
  }
  return narrowest;
}

std::string gap_text(const Gap& gap) {
  const Number width = length_of(gap.step);
  return fmt::format("{} is {} {}", gap.candidate->from_name,
                     width > 0 ? rough_text(width) + " from" : "exactly on",
                     gap.candidate->to_name);
}

}  // namespace plumbline::report::html
