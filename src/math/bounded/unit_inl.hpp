// Unit quaternions and their matrices. These formulas meet their bounds in T's own precision, so a
// batch of floats can use lanes of floats. The single calls run them in double.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// Summed in pairs, so that four terms meet two roundings.
template <class N>
N squared_length(const Quat<N>& q) {
  return (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
}

template <class N, class Factor>
auto scaled_by(const Quat<N>& q, const Factor& factor) {
  return Quat<decltype(factor * q.x)>{factor * q.x, factor * q.y, factor * q.z, factor * q.w};
}

/// Whether a squared length is so far inside the range, even of float, that underflow in its terms
/// does not matter. It is false for an infinity and a NaN.
inline Mask is_ordinary(Pack square) {
  return both(below(splat(0x1p-80), square), below(square, splat(0x1p80)));
}

/// For an ordinary `q`.
inline Quat<Pack> at_unit_length(const Quat<Pack>& q) {
  return scaled_by(q, splat(1) / sqrt(squared_length(q)));
}

/// Dividing by the squared length keeps its distance from 1 out of the result.
inline Mat3<Pack> matrix_of(const Quat<Pack>& q) {
  const auto [x, y, z, w] = q;
  const Pack once = splat(1) / ((w * w + x * x) + (y * y + z * z));
  const Pack doubled = once + once;
  return {{{((w * w + x * x) - (y * y + z * z)) * once, (x * y - w * z) * doubled,
            (x * z + w * y) * doubled},
           {(x * y + w * z) * doubled, ((w * w + y * y) - (x * x + z * z)) * once,
            (y * z - w * x) * doubled},
           {(x * z - w * y) * doubled, (y * z + w * x) * doubled,
            ((w * w + z * z) - (x * x + y * y)) * once}}};
}

/// Row `i` of the matrix that scales, turns and then moves by `shift` along that row's axis.
template <class N>
Vec4<N> composed_row(const Mat3<N>& turn, std::size_t i, const Vec3<N>& scale, N shift) {
  return {turn.rows[i][0] * scale.x, turn.rows[i][1] * scale.y, turn.rows[i][2] * scale.z, shift};
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
