// The exact answer for a ray and a capsule or cylinder. The ray's line is crossed with each part's
// whole surface, and the crossings that lie on that part are kept. The solid is convex, so they are
// its entry and exit.

#include "properties/geometry/quadratics/surd.hpp"
#include "properties/geometry/rays/capsule_cylinder.hpp"

namespace plumbline::properties::capsule_cylinder {
namespace {

using quadrics::Polynomial;
using quadrics::Surd;

/// The cap at a is 0, and that at b is 1.
using End = std::size_t;

struct Crossing {
  Surd t;

  /// Empty on the side.
  std::optional<End> cap;

  /// Where the point is on both the side and a cap.
  std::optional<End> rim;
};

/// The part of the ray's line that is in the solid.
class Chord {
 public:
  Chord(Caps caps, const In& in)
      : caps_(caps),
        radius_(in.radius),
        d_(exact(in.d)),
        axis_(exact(in.b) - exact(in.a)),
        starts_{exact(in.o) - exact(in.a), exact(in.o) - exact(in.b)},
        axis_square_(dot(axis_, axis_)),
        climbs_{-dot(d_, axis_), dot(d_, axis_)},
        levels_{-dot(starts_[0], axis_), dot(starts_[1], axis_)},
        side_(side_polynomial()) {
    cross_side();
    for (End end = 0; end < 2 && !(entry && exit); ++end) {
      caps == Caps::round ? cross_sphere(end) : cross_disc(end);
    }
  }

  [[nodiscard]] bool is_parallel() const { return side_.a.is_zero(); }

  /// Whether it stays on the surface. It must have an entry.
  [[nodiscard]] bool only_touches() const {
    const bool at_one_rim = caps_ == Caps::flat && entry->rim && entry->rim == exit->rim;
    return double_root_ || at_one_rim || runs_along_side();
  }

  /// For a ray that starts between the entry and the exit, on a chord that only touches.
  [[nodiscard]] Crossing at_origin() const {
    return {{}, is_parallel() ? std::nullopt : entry->rim, {}};
  }

  /// Outward. The radius must be positive.
  [[nodiscard]] Surd normal(const Crossing& at, std::size_t i) const {
    if (!at.cap) {
      return at.t.along(starts_[0][i] * axis_square_ + axis_[i] * levels_[0],
                        d_[i] * axis_square_ + axis_[i] * climbs_[0], axis_square_ * radius_);
    }
    if (caps_ == Caps::round) {
      return at.t.along(starts_[*at.cap][i], d_[i], radius_);
    }
    return {{}, *at.cap == 0 ? -axis_[i] : axis_[i], axis_square_, axis_square_};
  }

  std::optional<Crossing> entry, exit;

 private:
  /// The squared distance from an end's centre, less the squared radius.
  [[nodiscard]] Polynomial sphere_polynomial(End end) const {
    return {dot(d_, d_), 2 * dot(d_, starts_[end]),
            dot(starts_[end], starts_[end]) - radius_ * radius_};
  }

  /// The same from the axis, by Pythagoras, times the axis's squared length.
  [[nodiscard]] Polynomial side_polynomial() const {
    const Polynomial sphere = sphere_polynomial(0);
    return {sphere.a * axis_square_ - climbs_[0] * climbs_[0],
            sphere.b * axis_square_ - 2 * climbs_[0] * levels_[0],
            sphere.c * axis_square_ - levels_[0] * levels_[0]};
  }

  [[nodiscard]] bool runs_along_side() const {
    return !axis_square_.is_zero() && is_parallel() && side_.c.is_zero();
  }

  /// 1 beyond the plane of an end, and -1 on the solid's side of it.
  [[nodiscard]] int level_at(End end, const Surd& t) const {
    return t.along(levels_[end], climbs_[end]).sign();
  }

  /// The first of a polynomial's roots leads in, and the last leads out.
  void keep_root(const Crossing& crossing, std::size_t place, std::size_t count) {
    entry = place == 0 ? crossing : entry;
    exit = place + 1 == count ? crossing : exit;
    double_root_ = double_root_ || count == 1;
  }

  void keep_by_climb(const Crossing& crossing) {
    (climbs_[*crossing.cap].sign() < 0 ? entry : exit) = crossing;
  }

  void cross_side() {
    const std::vector<Surd> roots = is_parallel() ? std::vector<Surd>() : side_.roots();
    for (std::size_t i = 0; i < roots.size(); ++i) {
      const std::array levels{level_at(0, roots[i]), level_at(1, roots[i])};
      if (levels[0] <= 0 && levels[1] <= 0) {
        const bool on_rim = levels[0] == 0 || levels[1] == 0;
        const End nearer = levels[0] == 0 ? 0 : 1;
        keep_root({roots[i], {}, on_rim ? std::optional(nearer) : std::nullopt}, i, roots.size());
      }
    }
  }

  void cross_sphere(End end) {
    const std::vector<Surd> roots = sphere_polynomial(end).roots();
    for (std::size_t i = 0; i < roots.size(); ++i) {
      const int level = level_at(end, roots[i]);
      const Crossing crossing{roots[i], end, level == 0 ? std::optional(end) : std::nullopt};
      if (runs_along_side()) {
        keep_by_climb(crossing);
      } else if (level >= 0) {
        keep_root(crossing, i, roots.size());
      }
    }
  }

  void cross_disc(End end) {
    if (climbs_[end].is_zero()) {
      return;
    }
    const Ratio t(-levels_[end], climbs_[end]);
    if (const int outside = side_.sign_at(t); outside <= 0) {
      keep_by_climb({Surd::of(t), end, outside == 0 ? std::optional(end) : std::nullopt});
    }
  }

  Caps caps_;
  Exact radius_;
  Vector<3> d_, axis_;

  /// The ray's origin, as seen from each end.
  std::array<Vector<3>, 2> starts_;
  Exact axis_square_;

  /// The ray is levels + t climbs beyond each end's plane, times the axis's length.
  std::array<Exact, 2> climbs_, levels_;
  Polynomial side_;
  bool double_root_ = false;
};

/// Where the ray starts, for a chord that is not behind it.
enum class Start : std::uint8_t { outside, on_surface, inside };

Start start_on(const Chord& chord) {
  if (chord.entry->t.sign() > 0) {
    return Start::outside;
  }
  return chord.only_touches() || chord.entry->t.sign() == 0 || chord.exit->t.sign() == 0
             ? Start::on_surface
             : Start::inside;
}

InputClass class_of_hit(const In& in, const Chord& chord, Start start) {
  if (in.radius == 0 || start == Start::on_surface) {
    return in.radius == 0 ? no_radius : from_surface;
  }
  if (chord.only_touches() || in.a == in.b) {
    return chord.only_touches() ? tangent : no_length;
  }
  if (chord.is_parallel()) {
    return start == Start::inside ? inside_along_axis : along_axis;
  }
  if (start == Start::inside || chord.entry->rim) {
    return start == Start::inside ? from_inside : through_rim;
  }
  return chord.entry->cap ? through_cap : through_side;
}

Crossing hit_on(const Chord& chord, Start start, Conventions followed) {
  if (chord.entry->t.sign() >= 0 || inside_negative.in(followed)) {
    return *chord.entry;
  }
  return start == Start::inside || chord.exit->t.sign() == 0 ? *chord.exit : chord.at_origin();
}

}  // namespace

ExactAnswer answer(Caps caps, const In& in, const Precision& precision, Conventions followed) {
  if (in.d == V3{} || in.radius < 0) {
    return {in.d == V3{} ? zero_vector : negative_radius, {Kind::degenerate}};
  }
  if (caps == Caps::flat && in.a == in.b) {
    return {no_length, {Kind::degenerate}};
  }

  const Chord chord(caps, in);
  if (!chord.exit || chord.exit->t.sign() < 0) {
    const InputClass miss = chord.exit ? behind : beside;
    return {in.radius == 0 ? no_radius : miss, {Kind::none}};
  }

  const Start start = start_on(chord);
  const InputClass input = class_of_hit(in, chord, start);
  if ((one_sided.in(followed) && chord.entry->t.sign() < 0) ||
      (open_edges.in(followed) && chord.only_touches())) {
    return {input, {Kind::none}};
  }
  if (start == Start::inside && inside_zero.in(followed)) {
    return {input, {Kind::hit, 0}, Demand::any_answer};
  }

  // A rim and a bare axis have many normals, which the invariants judge.
  const Crossing hit = hit_on(chord, start, followed);
  const Expected t = hit.t.within(precision, bounds::ray_rod_ulps);
  if (in.radius == 0 || (caps == Caps::flat && hit.rim)) {
    return {input, {Kind::hit, t}, Demand::any_answer};
  }

  const Exact sense = start == Start::inside && hit_normals::inward_normal.in(followed) ? -1 : 1;
  const auto normal = [&](std::size_t i) {
    return chord.normal(hit, i).along({}, sense).within(precision, bounds::ray_rod_normal_ulps, 1);
  };
  return {input, {Kind::hit, t, Vec3<Expected>{normal(0), normal(1), normal(2)}}};
}

}  // namespace plumbline::properties::capsule_cylinder
