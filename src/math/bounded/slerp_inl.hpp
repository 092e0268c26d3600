// The arc between two quaternions, for the single call and the batch.

namespace plumbline::simd::PLUMBLINE_TARGET {

inline Pack plain_dot(const Quat<Pack>& a, const Quat<Pack>& b) {
  return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

template <class T>
Extended<T> extended_dot(const Quat<Pack>& a, const Quat<Pack>& b) {
  return (times<T>(a.x, b.x) + times<T>(a.y, b.y)) + (times<T>(a.z, b.z) + times<T>(a.w, b.w));
}

/// A point of the arc is cos * start + sin * across, where `across` is the part of the end that is
/// perpendicular to the start, and both are at unit length. Both ends must be ordinary.
///
/// Rounding noise in a short `across` turns it a little toward `start`. That changes the result's
/// length by |t| times the precision of Extended<T>, which is nothing for an ordinary t.
template <class T>
class Arc {
 public:
  Arc() = default;

  /// `sense` is 1 for the arc to `end`, and -1 for that to its opposite. It must be the shorter.
  Arc(const Quat<Pack>& start, const Quat<Pack>& end, Pack sense) : start_(start), sense_(sense) {
    Extended<T> size = extended_dot<T>(start, start);
    Extended<T> overlap = renormalized(extended_dot<T>(start, end));
    Quat<Extended<T>> whole = scaled_by(end, size);
    Quat<Extended<T>> shadow = scaled_by(start, overlap);
    across_ = {renormalized(whole.x - shadow.x), renormalized(whole.y - shadow.y),
               renormalized(whole.z - shadow.z), renormalized(whole.w - shadow.w)};
    over_start_ = inverse_root(size);

    // Below this sine, `across` is only rounding noise. The sum keeps a zero from being a divisor.
    constexpr double noise = std::is_same_v<T, float> ? 0x1p-46 : 0x1p-94;
    cosine_ = abs(rounded(overlap * (size * over_start_)));
    Extended<T> square = squared_length(across_);
    const Mask flat = below(rounded(square), cosine_ * cosine_ * splat(noise * noise));
    over_across_ = inverse_root(square + extended<T>(splat(0x1p-600)));
    sine_ = zero_where(flat, rounded(square * over_across_));
  }

  [[nodiscard]] Pack angle() const { return first_quadrant_angle<T>(sine_, cosine_); }

  [[nodiscard]] Quat<Pack> at(const SineCosine& turn) const {
    Quat<Extended<T>> a = scaled_by(start_, over_start_ * turn.cosine);
    Quat<Extended<T>> b = scaled_by(across_, over_across_ * (turn.sine * sense_));
    return {rounded(a.x + b.x), rounded(a.y + b.y), rounded(a.z + b.z), rounded(a.w + b.w)};
  }

 private:
  Quat<Pack> start_;
  Pack sense_, sine_, cosine_;
  Quat<Extended<T>> across_;
  Extended<T> over_start_, over_across_;
};

/// What plain arithmetic can tell about a slerp's input.
struct SlerpCheck {
  SlerpCheck(const Quat<Pack>& a, const Quat<Pack>& b, Pack t) {
    const Pack overlap = plain_dot(a, b);
    const Pack aa = squared_length(a);
    const Pack bb = squared_length(b);
    sense = with_sign_of(splat(1), overlap);

    // The overlap is within 3u of |a| |b|, and an arc is at most pi / 2.
    ordinary = both(both(is_ordinary(aa), is_ordinary(bb)),
                    both(below(aa * bb * splat(0x1p-100), overlap * overlap),
                         below(abs(t), splat(series::largest_angle / 2))));
  }

  Pack sense;

  /// Whether `sense` is right and t times the arc is an angle for the series.
  Mask ordinary;
};

}  // namespace plumbline::simd::PLUMBLINE_TARGET
