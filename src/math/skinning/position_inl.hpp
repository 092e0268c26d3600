// A vertex's position in world space.

namespace plumbline::simd::PLUMBLINE_TARGET::skin {

/// Relative to a coordinate. Rounding it to T adds half an ulp, and dividing it by the total weight
/// less than 2^-20 of one, which leaves it within skin_position_ulps.
template <class T>
inline constexpr double coordinate_accuracy = std::numeric_limits<T>::epsilon() / 4;

static_assert(bounds::skin_position_ulps >= 0.25 + 0.5 + 0x1p-20);

/// x / total, or zero if that is in doubt, which clears `nonzero`. `magnitude` is the quotient's.
template <class T, bool P, class B>
Pack coordinate(Pack magnitude, const Value<P, B>& x, const Blended<P>& total, Pack inverse,
                Mask& nonzero) {
  Pack quotient = rounded(x) * inverse;
  if constexpr (P) {
    const Pack rest = neg_mul_add(quotient, total.high, x.high) + x.low;
    quotient = mul_add(neg_mul_add(quotient, total.low, rest), inverse, quotient);
  }

  constexpr double least = relative_error<P, B> / coordinate_accuracy<T>;
  const Mask known = below(magnitude * splat(least), abs(quotient));
  nonzero = nonzero & known;
  return only_where(known, quotient);
}

/// The caller must check each zero by has_structural_zeros. The range test is in `in_model_space`.
template <class T, bool P>
Vec3<Pack> position(const Scene<P>& scene, const Blend<P>& blend, const Vec3<Pack>& bind,
                    Mask& sure, Mask& nonzero) {
  Blended<P> total = blend.total.value;
  const Pack inverse = splat(1) / total.high;
  const Pack reach = summed(sizes(bind));
  Vec3<Pack> in_model = added(thrice(reach * scene.bones.linear), scene.bones.shift);
  Vec3<Pack> in_world = scaled_onto(scene.stretch, reach, scene.offset);
  sure = sure & below(summed(in_world), splat(std::numeric_limits<T>::max() / 2));

  auto model =
      times(scaled(in_model, blend.total.magnitude), blend.linear, input<P>(bind), blend.shift);
  auto world = times(
      scaled(in_world, blend.total.magnitude), scene.linear, model,
      vec3(plus(scene.shift.x, total), plus(scene.shift.y, total), plus(scene.shift.z, total)));

  const Pack x = coordinate<T>(in_world.x, world.x, total, inverse, nonzero);
  if constexpr (lanes_are_axes) {
    return from_x(x);
  } else {
    return {x, coordinate<T>(in_world.y, world.y, total, inverse, nonzero),
            coordinate<T>(in_world.z, world.z, total, inverse, nonzero)};
  }
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET::skin
