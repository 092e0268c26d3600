// Closest points, barycentric weights, and the distance between convex hulls.
#pragma once

#include <limits>
#include <plumbline/sdk.hpp>
#include <vector>

#include "geometry.hpp"

namespace plumbline::sound::closest {

template <class T>
ops::SegmentPointOut<T> on_segment(Vec3<T> p, Vec3<T> a, Vec3<T> b) {
  const T t = std::clamp<T>(foot(a, minus(b, a), p), 0, 1);
  const Vec3<T> point = along(a, minus(b, a), t);
  return {Kind::ok, t, point, magnitude(minus(p, point))};
}

/// What is left of `v` without its parts along some perpendicular unit vectors. The second round
/// removes what the first one's rounding has left of them.
template <class T>
Vec3<T> square_to(Vec3<T> v, const std::vector<Vec3<T>>& axes) {
  for (int round = 0; round < 2; ++round) {
    for (const Vec3<T>& axis : axes) {
      v = along(v, axis, -inner(v, axis));
    }
  }
  return v;
}

/// In the triangle's own plane, with x along its longest edge. The angles at that edge are acute.
template <class T>
Vec3<T> on_triangle(Vec3<T> p, Vec3<T> a, Vec3<T> b, Vec3<T> c) {
  const T base = magnitude(minus(b, a));
  if (base < magnitude(minus(c, b)) || base < magnitude(minus(a, c))) {
    return on_triangle(p, b, c, a);
  }
  if (base == 0) {
    return a;
  }

  const Vec3<T> x = direction_of(minus(b, a));
  const Vec3<T> rise = square_to(minus(c, a), {x});
  if (magnitude(rise) <= std::numeric_limits<T>::epsilon() * base ||
      inner(minus(p, a), rise) <= 0) {
    return *on_segment(p, a, b).point;
  }

  const Vec3<T> y = direction_of(rise);
  const auto seen = [&](Vec3<T> v) { return Vec2<T>{inner(v, x), inner(v, y)}; };
  const Vec2<T> from_c = seen(minus(p, c));
  const bool past_ac = outer(seen(minus(c, a)), from_c) > 0;
  const bool past_bc = outer(seen(minus(c, b)), from_c) < 0;
  if (!past_ac && !past_bc) {
    return along(along(c, x, from_c.x), y, from_c.y);
  }
  const bool by_a = past_ac && (!past_bc || inner(minus(p, c), minus(a, c)) > 0);
  return *on_segment(p, c, by_a ? a : b).point;
}

/// By cross products, which lose only as many digits as the triangle is thin.
template <class T>
ops::BarycentricOut<T> weights(const ops::PointTriangleIn<T>& in) {
  const Vec3<T> ab = minus(in.b, in.a);
  const Vec3<T> ac = minus(in.c, in.a);
  const Vec3<T> ap = minus(in.p, in.a);
  const T area = magnitude(outer(ab, ac));
  if (area == 0) {
    return {Kind::degenerate};
  }
  const Vec3<T> normal = direction_of(outer(ab, ac));
  return {Kind::ok, inner(outer(ap, ac), normal) / area, inner(outer(ab, ap), normal) / area};
}

/// GJK in the form of Wolfe's method, which decides by signs and compares no two distances.
template <class T>
class Gjk {
 public:
  explicit Gjk(const ops::ConvexHullsIn<T>& in) : in_(in) {}

  ops::ConvexDistanceOut<T> run() {
    simplex_ = {{in_.points1.front(), in_.points2.front(), 1}};
    Vec3<T> gap = simplex_.front().at();
    for (int i = 0; i < most_steps && magnitude(gap) > noise(simplex_.front()); ++i) {
      const Vec3<T> toward = direction_of(gap);
      const Corner next{lowest(in_.points1, toward), lowest(in_.points2, scaled<T>(toward, -1)), 0};
      if (inner(minus(simplex_.front().at(), next.at()), toward) <= noise(next)) {
        return answer(Kind::apart, magnitude(gap));
      }
      simplex_.push_back(next);
      gap = descend();
    }
    return magnitude(gap) > noise(simplex_.front()) ? answer(Kind::apart, magnitude(gap))
                                                    : answer(Kind::touching, 0);
  }

 private:
  static constexpr int most_steps = 100;

  struct Corner {
    Vec3<T> one, two;
    T weight;

    [[nodiscard]] Vec3<T> at() const { return minus(one, two); }
  };

  struct Projection {
    Vec3<T> point;
    std::vector<T> weights;
  };

  static Vec3<T> lowest(const std::vector<Vec3<T>>& body, Vec3<T> up) {
    return *std::min_element(body.begin(), body.end(),
                             [&](Vec3<T> a, Vec3<T> b) { return inner(minus(a, b), up) < 0; });
  }

  /// The rounding of a height over the simplex.
  [[nodiscard]] T noise(const Corner& also) const {
    T size = magnitude(also.at());
    for (const Corner& corner : simplex_) {
      size = std::max(size, magnitude(corner.at()));
    }
    return 2 * std::numeric_limits<T>::epsilon() * size;
  }

  /// Of the origin, onto the simplex's line, plane or space, by Gram and Schmidt.
  [[nodiscard]] Projection projection() const {
    const Vec3<T> first = simplex_.front().at();
    std::vector<Vec3<T>> axes;
    for (std::size_t i = 1; i < simplex_.size(); ++i) {
      axes.push_back(direction_of(square_to(minus(simplex_[i].at(), first), axes)));
    }

    Projection result{axes.size() == 3 ? Vec3<T>{} : square_to(first, axes),
                      std::vector<T>(simplex_.size(), 1)};
    Vec3<T> rest = first;
    for (std::size_t i = axes.size(); i > 0; --i) {
      const Vec3<T> edge = minus(simplex_[i].at(), first);
      const std::vector<Vec3<T>> before(axes.begin(), axes.begin() + static_cast<long>(i) - 1);
      result.weights[i] =
          -inner(square_to(rest, before), axes[i - 1]) / magnitude(square_to(edge, before));
      result.weights[0] -= result.weights[i];
      rest = along(rest, edge, result.weights[i]);
    }
    return result;
  }

  /// Moves toward the projection, and drops each corner whose weight runs out on the way.
  Vec3<T> descend() {
    for (;;) {
      const Projection goal = projection();
      T share = 1;
      auto spent = simplex_.end();
      for (std::size_t i = 0; i < simplex_.size(); ++i) {
        const T weight = simplex_[i].weight;
        if (goal.weights[i] < 0 && weight / (weight - goal.weights[i]) <= share) {
          share = weight / (weight - goal.weights[i]);
          spent = simplex_.begin() + static_cast<long>(i);
        }
      }

      for (std::size_t i = 0; i < simplex_.size(); ++i) {
        simplex_[i].weight =
            std::max<T>(0, (1 - share) * simplex_[i].weight + share * goal.weights[i]);
      }
      if (spent == simplex_.end()) {
        return goal.point;
      }
      simplex_.erase(spent);
    }
  }

  [[nodiscard]] ops::ConvexDistanceOut<T> answer(Kind kind, T distance) const {
    const Corner& first = simplex_.front();
    Corner blend = first;
    for (const Corner& corner : simplex_) {
      blend.one = along(blend.one, minus(corner.one, first.one), corner.weight);
      blend.two = along(blend.two, minus(corner.two, first.two), corner.weight);
    }
    return {kind, distance, blend.one, blend.two};
  }

  const ops::ConvexHullsIn<T>& in_;
  std::vector<Corner> simplex_;
};

}  // namespace plumbline::sound::closest

namespace plumbline::sound {

template <class T>
void bind_closest(Bindings& subject) {
  subject.bind<ops::ClosestPointSegment3d, T>(
      [](auto in) { return closest::on_segment(in.p, in.a, in.b); });
  subject.bind<ops::ClosestPointTriangle3d, T>([](auto in) {
    const Vec3<T> point = closest::on_triangle(in.p, in.a, in.b, in.c);
    return ops::TrianglePointOut<T>{Kind::ok, point, magnitude(minus(in.p, point))};
  });
  subject.bind<ops::Barycentric3d, T>(closest::weights<T>);
  subject.bind<ops::ConvexDistance3d, T>([](const auto& in) { return closest::Gjk<T>(in).run(); });
}

}  // namespace plumbline::sound
