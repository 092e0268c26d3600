// A ray and a sphere, for the single call and the batch.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// The ray meets the sphere where a t^2 - 2 b t + c = 0. `size` is the magnitude of c's terms.
/// In plain arithmetic a is off by 3u of itself, b by 4u of sqrt(a size), and c by 6u of `size`.
template <class T>
struct SphereTerms {
  SphereTerms(const Vec3<Pack>& o, const Vec3<Pack>& d, const Vec3<Pack>& center, Pack radius) {
    Vec3<Extended<T>> offset{minus<T>(center.x, o.x), minus<T>(center.y, o.y),
                             minus<T>(center.z, o.z)};
    Extended<T> reach =
        mul_add(offset.z, offset.z, mul_add(offset.y, offset.y, offset.x * offset.x));
    a = mul_add(extended<T>(d.z), d.z, mul_add(extended<T>(d.y), d.y, times<T>(d.x, d.x)));
    b = renormalized(mul_add(offset.z, d.z, mul_add(offset.y, d.y, offset.x * d.x)));
    c = renormalized(reach - times<T>(radius, radius));
    size = rounded(reach) + radius * radius;
  }

  Extended<T> a, b, c;
  Pack size;
};

/// From outside, a ray misses where max(b, 0)^2 < a c. In units of a times `size`, the left side is
/// off by 9u and the right by 11u. The margin is 32u. A NaN or an infinity fails the test.
inline Mask misses_sphere(const Vec3<Pack>& o, const Vec3<Pack>& d, const Vec3<Pack>& center,
                          Pack radius) {
  // Extended<float> is one Pack, so these terms are in plain arithmetic for doubles too.
  SphereTerms<float> plain(o, d, center, radius);
  constexpr double margin = 16 * std::numeric_limits<Element>::epsilon();
  const Pack room = mul_add(plain.size, splat(-margin), plain.c);
  const Pack toward = (plain.b + abs(plain.b)) * splat(0.5);
  const Mask in_range =
      both(below(splat(0x1p-50), smaller(plain.a, room)), below(plain.a + room, splat(0x1p50)));
  return both(below(toward * toward, plain.a * room), both(in_range, at_most(splat(0), radius)));
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
