#include "properties/geometry/lines_2d/relations.hpp"

namespace plumbline::properties {

Holds antonio_matches_perp_dot(const Segments& in, const ops::Intersection2dOut<Number>& out,
                               Caller& caller) {
  const V2 d1 = in.p2 - in.p1;
  const V2 d2 = in.q2 - in.q1;
  if (exact(d1) != exact(in.p2) - exact(in.p1) || exact(d2) != exact(in.q2) - exact(in.q1)) {
    return {};
  }

  const auto other = caller.run<ops::LineIntersect2d>({in.p1, d1, in.q1, d2});
  if (!other || out.kind != Kind::point) {
    return {};
  }
  return agree(other->kind, out.kind) && agree(other->s, out.s) && agree(other->t, out.t) &&
         agree(other->point, out.point);
}

Holds hit_matches_parameters(const Segments& in, const ops::HitOut<Number>& out, Caller& caller) {
  const auto lines = caller.run<ops::LineIntersectPoints2d>(in);
  if (!lines || lines->kind != Kind::point || !lines->s || !lines->t) {
    return {};
  }

  const Number s = *lines->s;
  const Number t = *lines->t;
  if (s < 0 || s > 1 || t < 0 || t > 1) {
    return out.hit == false;
  }
  return s > 0 && s < 1 && t > 0 && t < 1 ? Holds(out.hit == true) : Holds();
}

Holds intersection_matches_test(const Segments& in, const ops::SegmentIntersectionOut<Number>& out,
                                Caller& caller) {
  const auto test = caller.run<ops::SegmentTest2d>(in);
  if (!test || !test->hit || !out.kind) {
    return {};
  }
  return test->hit == (out.kind != Kind::none);
}

Holds space_matches_plane(const ops::Lines3dIn<Number>& in, const ops::ClosestOut<Number>& out,
                          Caller& caller) {
  if (in.o1.z != 0 || in.d1.z != 0 || in.o2.z != 0 || in.d2.z != 0) {
    return {};
  }

  const auto flat = [](V3 v) { return V2{v.x, v.y}; };
  const auto plane =
      caller.run<ops::LineIntersect2d>({flat(in.o1), flat(in.d1), flat(in.o2), flat(in.d2)});
  if (!plane || plane->kind != Kind::point) {
    return {};
  }
  return agree(out.kind, {Kind::intersecting}) && agree(plane->s, out.s) && agree(plane->t, out.t);
}

}  // namespace plumbline::properties
