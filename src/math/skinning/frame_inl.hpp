// A vertex's normal, tangent and bitangent in world space.

namespace plumbline::simd::PLUMBLINE_TARGET::skin {

/// Of each component, relative to the vector's length. If it is d ulps of 1, the normal and the
/// bitangent are turned by 2 sqrt(3) d each, and their cross product by twice that.
///
/// For floats, the work in double adds less than 2^-20 ulps and rounding a half. For doubles, the
/// cross product has 1/4 from each factor's length, sqrt(2) / 2 from the rounding of four
/// components, and 1/4 and 1/2 from its own two steps.
template <class T>
inline constexpr double component_accuracy = std::numeric_limits<T>::epsilon() /
                                             (paired<T> ? 256 : 8);

static_assert(bounds::skin_frame_ulps >= 4 * 1.7321 / 8 + 0x1p-20 + 0.5);
static_assert(bounds::skin_frame_ulps >= 4 * 1.7321 / 256 + 2 * 0.25 + 0.7072 + 0.25 + 0.5);

/// cof(B) n and B t, for the blend's linear part B.
template <bool P>
struct ModelFrame {
  using Turned = SumBound<P, 2, BlendBound<P>>;
  using Crossed = SumBound<P, 2, ProductBound<BlendBound<P>, BlendBound<P>>>;

  Vector<P, SumBound<P, 3, Worst<ProductBound<Turned, BlendBound<P>>, Crossed>>> normal;
  Vector<P, SumBound<P, 3, BlendBound<P>>> along;
  [[no_unique_address]] IfPaired<P> normal_magnitude;
  [[no_unique_address]] IfPaired<P> along_magnitude;

  /// The product of those two, times k or, for pairs, k^2.
  ///
  /// The blend's magnitude may be k times its largest entry, since a batch takes it from the
  /// largest bone of all. The bitangent would have that cubed, so the largest entry takes its
  /// place. The blend's bounds then hold for k u in place of u, and so do all that follow from
  /// them.
  Pack error_magnitude;

  /// -1 if the blend and the placement together are a mirror, and otherwise 1.
  Pack orientation;
};

template <bool P>
void in_model_space(ModelFrame<P>& result, const Scene<P>& scene, const Blend<P>& blend,
                    const Vec3<Pack>& bind_normal, const Vec3<Pack>& bind_tangent, Mask& sure) {
  const auto& [x, y, z] = blend.linear;
  const Pack total = blend.total.magnitude;
  const Pack entry = largest_entry(blend.linear);
  const Pack blend_magnitude = total * scene.bones.linear;
  const Pack cofactor = entry * (entry + entry);
  const Pack normal_size = summed(sizes(bind_normal));
  const Pack w_magnitude = entry * normal_size;
  const Pack normal_magnitude = cofactor * normal_size;
  const Pack tangent_size = summed(sizes(bind_tangent));
  const Pack along_magnitude = entry * tangent_size;
  sure = sure & scene.sure &
         in_range(smaller(smaller(normal_magnitude, along_magnitude), smaller(entry, total)),
                  larger(larger(normal_magnitude, along_magnitude), larger(entry, total)));

  // cof(B) n = w x z + n.z (x x y), in three products a component fewer than by the cofactors.
  auto n = input<P>(bind_normal);
  auto xy = spread(cross(cofactor, x, y));
  auto w = spread(vec3(sum<P>(w_magnitude, plus(n.x, y.x), minus(n.y, x.x)),
                       sum<P>(w_magnitude, plus(n.x, y.y), minus(n.y, x.y)),
                       sum<P>(w_magnitude, plus(n.x, y.z), minus(n.y, x.z))));
  assign(result.along, times(along_magnitude, blend.linear, input<P>(bind_tangent)));
  assign(result.normal,
         spread(vec3(sum<P>(normal_magnitude, plus(w.y, z.z), minus(w.z, z.y), plus(n.z, xy.x)),
                     sum<P>(normal_magnitude, plus(w.z, z.x), minus(w.x, z.z), plus(n.z, xy.y)),
                     sum<P>(normal_magnitude, plus(w.x, z.y), minus(w.y, z.x), plus(n.z, xy.z)))));

  const Pack volume = sign_of_dot(splat(3) * blend_magnitude * cofactor, xy, z, sure);
  result.normal_magnitude = normal_magnitude;
  result.along_magnitude = along_magnitude;
  result.error_magnitude = (P ? (w_magnitude + w_magnitude) * blend_magnitude : normal_magnitude) *
                           (blend_magnitude * tangent_size);
  result.orientation = select(signs_differ(volume, scene.volume), splat(-1), splat(1));
}

/// A vector that is known well enough, and a factor that takes it to about unit length.
template <bool P>
struct Direction {
  template <class B>
  void set(const Vector<P, B>& from, Pack factor) {
    assign(v, {{from.x.high, from.x.low}, {from.y.high, from.y.low}, {from.z.high, from.z.low}});
    scale = factor;
  }

  Vector<P, NoError> v;
  Pack scale;
};

/// Both are turned over by a mirror, which leaves their cross product as it is.
template <bool P>
struct WorldFrame {
  Direction<P> normal, across;
};

template <bool P, class B>
Pack length_of(const Vector<P, B>& v) {
  Vec3<Pack> plain{rounded(v.x), rounded(v.y), rounded(v.z)};
  return sqrt(plain_dot(plain, plain));
}

/// One test serves both vectors. `across` is no longer than `normal` times sqrt(3) times the
/// magnitude of `along`, and its error bound is no less than that of `normal` times twice that.
template <class T, bool P>
void in_world_space(WorldFrame<P>& result, const Scene<P>& scene, const ModelFrame<P>& model,
                    Mask& sure) {
  const Pack normal_magnitude = scene.cofactor_gain * Pack(model.normal_magnitude);
  const Pack along_magnitude = scene.gain * Pack(model.along_magnitude);
  const Pack magnitude = normal_magnitude * (along_magnitude + along_magnitude);
  auto n = times(normal_magnitude, scene.cofactors, model.normal);
  auto b = spread(cross(magnitude, n, times(along_magnitude, scene.linear, model.along)));

  constexpr double least = relative_error<P, typename decltype(b.x)::Error> / component_accuracy<T>;
  const Pack length = length_of(b);
  sure = sure & below(model.error_magnitude * (scene.cofactor_gain * scene.gain * splat(2 * least)),
                      length);
  result.normal.set(n, model.orientation / length_of(n));
  result.across.set(b, model.orientation / length);
}

/// A pair takes one Newton step. Taking the three squares from 1 rounds by u / 2 twice, and the
/// last time by next to nothing. So the length is within u / 2 of 1 before the last rounding.
template <bool P>
Vec3<Pack> unit(const Direction<P>& d) {
  Vec3<Pack> v = high_parts(d.v);
  if constexpr (P) {
    Vec3<Pack> high = scaled(added(v, low_parts(d.v)), d.scale);
    Vec3<Pack> lost{mul_sub(v.x, d.scale, high.x), mul_sub(v.y, d.scale, high.y),
                    mul_sub(v.z, d.scale, high.z)};
    Vec3<Pack> low = scaled_onto(low_parts(d.v), d.scale, lost);
    const Pack rest = neg_mul_add(
        high.z, high.z, neg_mul_add(high.y, high.y, neg_mul_add(high.x, high.x, splat(1))));
    return added(high, scaled_onto(high, mul_sub(rest, splat(0.5), plain_dot(high, low)), low));
  } else {
    return scaled(v, d.scale);
  }
}

/// What WorldFrame::across must be multiplied by to give the bitangent.
inline Pack side_of(Pack handedness, Pack orientation, Mask& sure) {
  sure = sure & at_most(abs(handedness), splat(DBL_MAX));
  return select(below(handedness, splat(0)), negated(orientation), orientation);
}

struct Frame {
  Vec3<Pack> normal, tangent, bitangent;
};

template <bool P>
Frame normalised(const WorldFrame<P>& world, Pack side) {
  Vec3<Pack> n = unit<P>(world.normal);
  Vec3<Pack> b = unit<P>(world.across);
  Vec3<Pack> t{mul_sub(b.y, n.z, b.z * n.y), mul_sub(b.z, n.x, b.x * n.z),
               mul_sub(b.x, n.y, b.y * n.x)};
  return {n, t, scaled(b, side)};
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET::skin
