// The rules for a point on an edge, which only further calls can show. Each makes all its calls
// before it reads a reply, as Relation::seam asks.
//
// The usual crossing test leaks between neighbours unless it puts each edge's ends in order of y
// first. Leaks at corners are not tested.

#include "properties/polygons/location.hpp"

namespace plumbline::properties::point_in_polygon_2d {
namespace {

/// How far, in ulps of the scene, a subject's rounding is taken to move an edge.
constexpr Number blur_ulps = 64;

/// Of the scene, the least distance that a Number measures well.
constexpr Number least_measured = 0x1p-56L;

/// In blurs: how far to step off the edge to see what is there, and the room that other edges must
/// leave for that.
constexpr Number step_off = 2;
constexpr Number clear_of_others = 4;

std::optional<Kind> ask(Caller& caller, outlines::Ring polygon, V2 point) {
  const auto reply = caller.run<ops::PointInPolygon2d>({std::move(polygon), point, {}});
  return reply ? reply->kind : std::nullopt;
}

/// What the function says of a square's left edge, its right edge and one of its corners.
std::array<std::optional<Kind>, 3> kinds_on_square(Caller& caller) {
  const outlines::Ring square{{0, 0}, {2, 0}, {2, 2}, {0, 2}};
  return {ask(caller, square, {0, 1}), ask(caller, square, {2, 1}), ask(caller, square, {0, 0})};
}

bool is_in_small_integers(const Def::In& in) {
  static const std::vector<Field> fields = fields_of<Def::In>();
  return as_small_integers(fields, pack(in)).has_value();
}

/// An integer quotient is off by up to 1.
Number blur_of(const NearestEdges& edge, Type type) {
  const Number size = std::max(size_of(edge.from), size_of(edge.to));
  return std::max(is_integer(type) ? 1 : blur_ulps * ulp_of(type, size), least_measured * size);
}

}  // namespace

std::optional<outlines::Ring> neighbour_of(const Def::In& in, const Caller& caller) {
  const NearestEdges edge(in, caller.conventions());
  const Number blur = blur_of(edge, caller.type());
  const V2 along = edge.to - edge.from;
  if (edge.distance > blur || edge.next_distance <= clear_of_others * blur || along == V2{} ||
      (edge.distance != 0 && is_in_small_integers(in))) {
    return std::nullopt;
  }

  const V2 left{-along.y, along.x};
  const V2 step = unit_of(left) * (step_off * blur);
  const Kind on_left = kind_at(in, in.p + step, caller.conventions());
  if (on_left == kind_at(in, in.p - step, caller.conventions())) {
    return std::nullopt;
  }

  const V2 apex = (edge.from + edge.to + left * (on_left == Kind::inside ? -1 : 1)) * 0.5L;
  const V2 rounded{round_to(caller.type(), apex.x), round_to(caller.type(), apex.y)};
  if (size_of(rounded - apex) > blur) {
    return std::nullopt;
  }
  return outlines::Ring{edge.to, edge.from, rounded};
}

bool is_plainly_on_boundary(const Def::In& in, const Def::Out& out, Conventions followed) {
  return (claims(out.kind) || out.kind == Kind::outside) &&
         kind_at(in, in.p, followed) == Kind::boundary && is_in_small_integers(in);
}

Holds watertight(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto neighbour = out.kind == Kind::outside ? neighbour_of(in, caller) : std::nullopt;
  if (!neighbour) {
    return {};
  }

  // A report shows the last calls, so the neighbour is asked last.
  const auto on_square = kinds_on_square(caller);
  const std::optional<Kind> across = ask(caller, *neighbour, in.p);
  if (claims(across)) {
    return true;
  }

  // A test for the interior alone leaves every edge to nobody, and means to.
  const bool keeps_an_edge = claims(on_square[0]) || claims(on_square[1]);
  return across == Kind::outside && keeps_an_edge ? Holds(false) : Holds();
}

Holds finds_boundary(const Def::In& in, const Def::Out& out, Caller& caller) {
  if (!is_plainly_on_boundary(in, out, caller.conventions())) {
    return {};
  }
  const auto on_square = kinds_on_square(caller);
  const bool has_the_word = std::count(on_square.begin(), on_square.end(), Kind::boundary) != 0;
  return has_the_word ? Holds(out.kind == Kind::boundary) : Holds();
}

}  // namespace plumbline::properties::point_in_polygon_2d
