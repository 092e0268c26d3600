// FABRIK's backward and forward passes, and when to hand over to closed_form.hpp.

#include <algorithm>
#include <plumbline/animation.hpp>
#include <plumbline/bounds.hpp>

#include "math/fabrik/chain.hpp"
#include "math/fabrik/closed_form.hpp"
#include "math/overlap.hpp"
#include "math/subnormals.hpp"

namespace plumbline {
namespace {

using ik::Chain;

template <class Point>
struct Goal {
  using T = decltype(Point::x);

  Point target;
  int iterations;
  T tolerance;
  FabrikFinish finish;

  [[nodiscard]] bool valid() const {
    return exact::Extent<T>(target, tolerance).finite() && iterations >= 0 && tolerance >= 0;
  }

  [[nodiscard]] T distance_from(const Point& tip) const {
    return static_cast<T>(
        exact::safe_length(ik::minus(ik::components(tip), ik::components(target))));
  }
};

/// Pins one end of the chain at `anchor` and draws each joint in turn toward the one before it.
template <class Point>
void reach(Chain<Point>& chain, typename Chain<Point>::Vector anchor, bool from_tip) {
  const std::size_t bones = chain.bones();
  auto anchor_was = chain.joint(from_tip ? bones : 0);
  chain.set_joint(from_tip ? bones : 0, anchor);

  for (std::size_t step = 1; step <= bones; ++step) {
    const std::size_t joint = from_tip ? bones - step : step;
    const auto joint_was = chain.joint(joint);

    // A joint that lies on its anchor has no direction, so the bone keeps the one that it had.
    auto toward = ik::minus(joint_was, anchor);
    toward = exact::all_zero(toward) ? ik::minus(joint_was, anchor_was) : toward;

    anchor =
        exact::combine(1.0, anchor, chain.length(from_tip ? joint : joint - 1), ik::aim(toward));
    chain.set_joint(joint, anchor);
    anchor_was = joint_was;
  }
}

/// Which side of the chain's reach the target is on: `too_far`, `too_close` or `not_converged`.
template <class Point>
Kind kind_of_miss(const Chain<Point>& chain, const Goal<Point>& goal) {
  const ik::Reach limits = ik::Tail<Point>(chain).reach();
  const double distance = exact::safe_length(chain.to_local(goal.target));
  if (distance > limits.outer) {
    return Kind::too_far;
  }
  return distance < limits.inner ? Kind::too_close : Kind::not_converged;
}

/// Takes a pose in local space, and leaves it in world space.
template <class Point, class T = decltype(Point::x)>
FabrikResult<T> solve(Chain<Point>& chain, const Goal<Point>& goal, std::span<Point> posed) {
  const auto target = chain.to_local(goal.target);
  const auto arrived = [&] { return goal.distance_from(chain.world_tip()) <= goal.tolerance; };
  const Kind miss = kind_of_miss(chain, goal);
  const bool may_finish = goal.finish == FabrikFinish::closed_form;
  const int limit = may_finish ? std::min(goal.iterations, bounds::fabrik_passes) : goal.iterations;

  int passes = 0;
  for (; miss == Kind::not_converged && passes < limit && !arrived(); ++passes) {
    reach(chain, target, true);
    reach(chain, {}, false);
  }

  if (miss == Kind::too_far) {
    ik::stretch_toward(chain, target);
  } else if (miss == Kind::too_close || (may_finish && passes > 0 && !arrived())) {
    ik::finish_in_closed_form(chain, target);
  }

  chain.move_to_world();
  const T error = goal.distance_from(posed.back());
  if (!exact::Extent<T>(posed, error).finite()) {
    std::fill(posed.begin(), posed.end(), Point{});
    return {Kind::out_of_range, 0, 0};
  }
  return {error <= goal.tolerance ? Kind::reached : miss, error, passes};
}

template <class Point, class T = decltype(Point::x)>
FabrikResult<T> from_pose(std::span<const Point> joints, const Goal<Point>& goal,
                          std::span<Point> posed) {
  if (!goal.valid() || joints.empty() || posed.size() != joints.size() || overlap(joints, posed) ||
      !exact::Extent<T>(joints).finite()) {
    return {Kind::invalid, 0, 0};
  }

  // A pose that needs no work is copied, since the trip through local space would round it.
  Chain<Point> chain(joints.front(), joints, {}, posed);
  const T error = goal.distance_from(joints.back());
  if (error <= goal.tolerance || (goal.iterations == 0 && exact::is_finite(error) &&
                                  kind_of_miss(chain, goal) == Kind::not_converged)) {
    std::copy(joints.begin(), joints.end(), posed.begin());
    return {error <= goal.tolerance ? Kind::reached : Kind::not_converged, error, 0};
  }

  for (std::size_t i = 0; i < joints.size(); ++i) {
    chain.set_joint(i, chain.to_local(joints[i]));
  }
  return solve(chain, goal, posed);
}

template <class Point, class T = decltype(Point::x)>
FabrikResult<T> from_lengths(Point root, std::span<const T> lengths, const Goal<Point>& goal,
                             std::span<Point> posed) {
  if (!goal.valid() || posed.size() != lengths.size() + 1 ||
      !exact::Extent<T>(root, lengths).finite() ||
      std::any_of(lengths.begin(), lengths.end(), [](T length) { return length < 0; })) {
    return {Kind::invalid, 0, 0};
  }

  Chain<Point> chain(root, {}, lengths, posed);
  ik::stretch_toward(chain, chain.to_local(goal.target));
  return solve(chain, goal, posed);
}

}  // namespace

template <class Point, class T, class>
FabrikResult<T> fabrik(Given<std::span<const Point>> joints, Point target, int iterations,
                       Given<T> tolerance, Given<std::span<Point>> posed,
                       FabrikFinish finish) noexcept {
  const Goal<Point> goal{target, iterations, tolerance, finish};
  return with_subnormals(from_pose<Point>, joints, goal, posed);
}

template <class Point, class T, class>
FabrikResult<T> fabrik(Point root, Given<std::span<const T>> lengths, Point target, int iterations,
                       Given<T> tolerance, Given<std::span<Point>> posed,
                       FabrikFinish finish) noexcept {
  const Goal<Point> goal{target, iterations, tolerance, finish};
  return with_subnormals(from_lengths<Point>, root, lengths, goal, posed);
}

#define PLUMBLINE_INSTANTIATE(Point, T)                                               \
  template FabrikResult<T> fabrik<Point, T>(std::span<const Point>, Point, int, T,    \
                                            std::span<Point>, FabrikFinish) noexcept; \
  template FabrikResult<T> fabrik<Point, T>(Point, std::span<const T>, Point, int, T, \
                                            std::span<Point>, FabrikFinish) noexcept;

PLUMBLINE_INSTANTIATE(Vec2<float>, float)
PLUMBLINE_INSTANTIATE(Vec3<float>, float)
PLUMBLINE_INSTANTIATE(Vec2<double>, double)
PLUMBLINE_INSTANTIATE(Vec3<double>, double)

}  // namespace plumbline
