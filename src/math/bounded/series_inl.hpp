// Sines, cosines and angles with no branch and no table, so that a vector's lanes can share them.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// Horner's rule, on the even and the odd terms at once, which halves the wait for the result.
template <std::size_t Size>
Pack polynomial(const std::array<double, Size>& terms, Pack x) {
  const Pack square = x * x;
  Pack upper = splat(terms[Size - 1]);
  Pack lower = splat(terms[Size - 2]);
  PLUMBLINE_UNROLL(10)
  for (std::size_t i = Size - 2; i >= 2; i -= 2) {
    upper = mul_add(upper, square, splat(terms[i - 1]));
    lower = mul_add(lower, square, splat(terms[i - 2]));
  }
  if constexpr (Size % 2 == 0) {
    return mul_add(upper, x, lower);
  } else {
    return mul_add(lower, x, mul_add(upper, square, splat(terms[0])));
  }
}

/// For |x| < 2^51.
inline Pack nearest_whole(Pack x) { return (x + splat(0x1.8p52)) - splat(0x1.8p52); }

struct SineCosine {
  Pack sine, cosine;
};

/// For angles up to series::largest_angle. For double, the point on the circle is within 2u of
/// its place: 0.5u from the reduced angle, 0.8u in the sine and 1.2u in the cosine.
template <class T>
SineCosine sine_cosine(Pack angle) {
  const Pack quarters = nearest_whole(angle * splat(2 / std::numbers::pi));
  const Pack rest = mul_add(quarters, splat(-series::quarter_turn.low),
                            mul_add(quarters, splat(-series::quarter_turn.high), angle));
  const Pack square = rest * rest;
  const Pack sine = mul_add(rest * square, polynomial(series::Terms<T>::sine, square), rest);
  const Pack cosine = mul_add(square, polynomial(series::Terms<T>::cosine, square), splat(1));

  // The sine and cosine of -2 to 2 quarter turns. Each is 0, 1 or -1, so nothing below rounds.
  const Pack turn = mul_add(nearest_whole(quarters * splat(0.25)), splat(-4), quarters);
  const Pack across = turn * (splat(2) - abs(turn));
  const Pack along = splat(1) - abs(turn);
  return {mul_add(sine, along, cosine * across), cosine * along - sine * across};
}

/// atan2 for arguments that are not negative, and not both zero. For double it is within 2.5u: 1.1u
/// from the tangent, 0.4u from the series and u from the last sum.
template <class T>
Pack first_quadrant_angle(Pack sine, Pack cosine) {
  // The point is turned back by 0, 1 or 2 eighths of a turn, to within pi / 8 of the x axis.
  const Pack limit = splat(std::numbers::sqrt2 - 1);
  const Pack along = zero_where(at_most(cosine, limit * sine), splat(1));
  const Pack across = zero_where(at_most(sine, limit * cosine), splat(1));
  const Pack tangent = (sine * along - cosine * across) / (cosine * along + sine * across);
  const Pack quarters = (splat(1) + across - along) * splat(0.5);

  const Pack square = tangent * tangent;
  const Pack tail = mul_add(tangent * square, polynomial(series::Terms<T>::arc_tangent, square),
                            quarters * splat(series::quarter_turn.low));
  return mul_add(quarters, splat(series::quarter_turn.high), tangent + tail);
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
