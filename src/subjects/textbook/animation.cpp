// The textbook's Bezier curve and FABRIK.

#include <plumbline/operators.hpp>

#include "subjects/lists.hpp"
#include "subjects/textbook/textbook.hpp"

namespace plumbline::subjects::published {
namespace {

template <class T>
ops::BezierOut<T> bezier(const ops::BezierIn<T>& in) {
  const T t = in.t;
  const T u = 1 - t;

  std::vector<T> point;
  point.reserve(in.p0.size());
  for (std::size_t i = 0; i < in.p0.size(); ++i) {
    point.push_back(u * u * u * in.p0[i] + 3 * (u * u) * t * in.p1[i] + 3 * u * (t * t) * in.p2[i] +
                    t * t * t * in.p3[i]);
  }
  return {point};
}

/// The listing has no tolerance and no kind, and always makes every pass. It does not say how to
/// pose a chain that is given only by its lengths, so we point that straight at the target.
template <class Point, class T>
ops::FabrikOut<T> fabrik(const ops::FabrikIn<T>& in) {
  const auto target = to_point<Point>(in.target);
  std::vector<Point> joints = to_points<Point>(in.joints ? *in.joints : ops::Rows<T>{*in.root});
  std::vector<T> lengths = in.lengths.value_or(std::vector<T>());
  if (joints.empty()) {
    throw Declined{"there are no joints"};
  }

  const Point root = joints.front();
  for (std::size_t i = lengths.size(); i + 1 < joints.size(); ++i) {
    lengths.push_back(length(joints[i + 1] - joints[i]));
  }
  for (std::size_t i = joints.size() - 1; i < lengths.size(); ++i) {
    joints.push_back(joints.back() + normalize(target - root) * lengths[i]);
  }

  for (int pass = 0; pass < in.iterations; ++pass) {
    joints.back() = target;
    for (std::size_t i = lengths.size(); i-- > 0;) {
      joints[i] = joints[i + 1] + normalize(joints[i] - joints[i + 1]) * lengths[i];
    }
    joints.front() = root;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      joints[i + 1] = joints[i] + normalize(joints[i + 1] - joints[i]) * lengths[i];
    }
  }
  return {std::nullopt, to_rows(joints), length(joints.back() - target),
          std::max(in.iterations, 0)};
}

template <class T>
void bind_animation_in(InProcess& s) {
  s.bind<ops::BezierCubic, T>(bezier<T>);
  s.bind<ops::Fabrik, T>([](const auto& in) {
    return in.target.size() == 2 ? fabrik<Vec2<T>>(in) : fabrik<Vec3<T>>(in);
  });
}

}  // namespace

void bind_animation(InProcess& subject) {
  bind_animation_in<float>(subject);
  bind_animation_in<double>(subject);
}

}  // namespace plumbline::subjects::published
