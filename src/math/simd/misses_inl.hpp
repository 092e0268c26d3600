// The polynomials of a ray against a shape, and the tests that it surely misses. Most rays do.
//
// These run on lanes of floats too: `Element` is the type of a lane's number. They need no guard on
// the range. A NaN or an infinity, given or computed, fails the test.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// No magnitude of degree 1 is below this. So up to degree 4, underflow costs less than 2^-20 of
/// one rounding of a magnitude, whether it is gradual or not.
inline constexpr double least_magnitude = std::is_same_v<Element, float> ? 0x1p-20 : 0x1p-200;

/// `v` with an error bound. One magnitude for the three coordinates spares most of the work on the
/// products' magnitudes.
template <Rule R>
Vec3<Number<false, R>> padded(const Vec3<Pack>& v) {
  Vec3<Pack> size = lanes_are_axes ? from_x(abs(v.x)) : Vec3<Pack>{abs(v.x), abs(v.y), abs(v.z)};
  const Pack most = larger(larger(size.x, size.y), larger(size.z, splat(least_magnitude)));
  return {{v.x, splat(0), most}, {v.y, splat(0), most}, {v.z, splat(0), most}};
}

inline auto padded_way(const Vec3<Pack>& from, const Vec3<Pack>& to) {
  const Pack x = to.x - from.x;
  return padded<sum_rule(input_rule, input_rule)>(
      lanes_are_axes ? from_x(x) : Vec3<Pack>{x, to.y - from.y, to.z - from.z});
}

/// Extended the first-order bound, which covers the higher orders and underflow.
template <Rule R>
Pack loose_error(const Number<false, R>& x) {
  static_assert(R.degree <= 4 && R.roundings <= 32);
  return x.magnitude * splat(R.roundings * std::numeric_limits<Element>::epsilon());
}

/// Whether x times `sense`, which is 1 or -1, is surely positive.
template <Rule R>
Mask surely_leans(const Number<false, R>& x, Pack sense) {
  return below(loose_error(x), x.high * sense);
}

/// The ray meets the triangle's plane at t, u and v, each over `slope`. kernels::RayTriangle3d has
/// dearer forms, which give a structural zero at a corner.
template <class Slope, class Depth, class Weight>
struct TriangleTerms {
  Slope slope;
  Depth t;
  Weight u, v;
};

template <class Direction, class Difference>
auto triangle_terms(const Direction& d, const Difference& oa, const Difference& ab,
                    const Difference& ac) {
  auto normal = cross(ab, ac);
  auto moment = cross(d, oa);
  auto slope = dot(d, normal);
  auto t = dot(oa, normal);
  auto v = dot(ab, moment);
  return TriangleTerms<decltype(slope), decltype(t), decltype(v)>{slope, t, -dot(ac, moment), v};
}

/// A slope that is not zero rules out a degenerate ray or triangle.
inline Mask misses_triangle(const Vec3<Pack>& o, const Vec3<Pack>& d, const Vec3<Pack>& a,
                            const Vec3<Pack>& b, const Vec3<Pack>& c) {
  auto terms =
      triangle_terms(padded<input_rule>(d), padded_way(o, a), padded_way(a, b), padded_way(a, c));
  const Pack away = with_sign_of(splat(1), negated(terms.slope.high));
  return below(loose_error(terms.slope), abs(terms.slope.high)) &
         (surely_leans(terms.u, away) | surely_leans(terms.v, away) | surely_leans(terms.t, away) |
          surely_leans(terms.slope - (terms.u + terms.v), away));
}

/// A ray along one axis.
struct RayAxis {
  /// Between this and its inverse, a speed's inverse is an ordinary number.
  static constexpr double slowest = 0x1p-60;

  RayAxis(Pack o, Pack d) : origin(o), still(is_zero(d)), falling(below(d, splat(0))) {
    // A direction along an axis must not set off the trap that some programs turn on.
    inverse = splat(1) / (d + zero_where(~still, splat(1))) +
              zero_where(~still, splat(std::numeric_limits<double>::infinity()));
    usable = still | (below(splat(slowest), abs(d)) & below(abs(d), splat(1 / slowest)));
  }

  Pack origin, inverse;
  Mask still, falling, usable;
};

/// Where the ray enters and leaves the space between two faces, within 3u or so.
///
/// On a face that it runs along, one of them is a NaN. `larger` and `smaller` may keep or drop it.
struct Slab {
  Slab(const RayAxis& ray, Pack min, Pack max)
      : near_face(select(ray.falling, max, min)), far_face(select(ray.falling, min, max)) {
    const Pack to_near = near_face - ray.origin;
    const Pack to_far = far_face - ray.origin;
    enter = to_near * ray.inverse;
    exit = to_far * ray.inverse;
    valid = ray.usable & at_most(min, max) &
            at_most(abs(to_far - to_near), splat(std::numeric_limits<Element>::max()));
  }

  Pack near_face, far_face, enter, exit;

  /// Whether the input is finite and in order, and no difference has overflowed.
  Mask valid;
};

inline Pack last_entry(const Vec3<Pack>& t) {
  return larger(larger(t.x, t.y), larger(t.z, splat(0)));
}
inline Pack first_exit(const Vec3<Pack>& t) { return smaller(t.x, smaller(t.y, t.z)); }

/// From three valid slabs' numbers. The floor is for underflow, in a product or in a difference.
inline Mask leaves_before_entering(const Vec3<Pack>& enter, const Vec3<Pack>& exit) {
  using Limits = std::numeric_limits<Element>;
  constexpr double stretch = 1 + 8 * Limits::epsilon();
  constexpr double floor = 4 / RayAxis::slowest * Limits::min();
  return below(mul_add(first_exit(exit), splat(stretch), splat(floor)), last_entry(enter));
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
