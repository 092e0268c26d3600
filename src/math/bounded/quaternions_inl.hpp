// quat_from_axis_angle, quat_slerp and quat_between for ordinary input.

namespace plumbline::simd::PLUMBLINE_TARGET {

template <class T>
QuatResult<T> turn_about(const exact::V3<double>& axis, double angle) {
  const SineCosine half = any_sine_cosine<T>(0.5 * angle);
  const exact::V3<double> part = axis * (half.sine / std::sqrt(plain_dot(axis, axis)));
  return ok<T>(Quat<double>{part.x, part.y, part.z, half.cosine});
}

template <auto Fallback, class T>
PLUMBLINE_FLATTEN QuatResult<T> from_axis_angle(Vec3<T> axis, T angle) noexcept {
  const exact::V3<double> wide = triple_of(axis);
  if (is_ordinary(plain_dot(wide, wide)) && exact::is_finite(angle)) [[likely]] {
    return turn_about<T>(wide, angle);
  }
  return Fallback(axis, angle);
}

template <auto Fallback, class T>
PLUMBLINE_FLATTEN QuatResult<T> slerp(Quat<T> a, Quat<T> b, T t) noexcept {
  const SlerpCheck check(in_double(a), in_double(b), t);
  if (check.ordinary) [[likely]] {
    const Arc<T> arc(in_double(a), in_double(b), check.sense);
    return ok<T>(arc.at(sine_cosine<T>(t * arc.angle())));
  }
  return Fallback(a, b, t);
}

/// The usual (a x b, |a| |b| + a . b), at twice the precision.
template <class T>
class ShortestArc {
 public:
  ShortestArc(const exact::V3<double>& a, const exact::V3<double>& b) {
    const auto minor = [](double ax, double by, double ay, double bx) {
      return renormalized(times<T>(ax, by) - times<T>(ay, bx));
    };
    q_ = {minor(a.y, b.z, a.z, b.y), minor(a.z, b.x, a.x, b.z), minor(a.x, b.y, a.y, b.x),
          renormalized(extended_dot<T>(a, b))};
    square_ = squared_length(q_);
    q_.w = renormalized(q_.w + square_root(square_));
  }

  /// Whether so little is left of all four components that the axis has lost digits.
  [[nodiscard]] bool has_cancelled() const {
    constexpr double least = std::is_same_v<T, float> ? 0x1p-44 : 0x1p-80;
    return rounded(squared_length(q_)) < least * rounded(square_);
  }

  [[nodiscard]] QuatResult<T> result() const { return ok<T>(normalized(q_)); }

  /// The cosine of half the angle, where that has cancelled: half the sine of the whole angle.
  [[nodiscard]] double small_cosine() const {
    return 0.5 * std::sqrt(rounded(q_.x * q_.x + q_.y * q_.y + q_.z * q_.z) / rounded(square_));
  }

 private:
  Quat<Extended<T>> q_;
  Extended<T> square_;
};

template <auto Fallback, class T>
PLUMBLINE_FLATTEN QuatResult<T> between(Vec3<T> source, Vec3<T> target) noexcept {
  const exact::V3<double> a = triple_of(source);
  const exact::V3<double> b = triple_of(target);
  if (is_ordinary(plain_dot(a, a)) && is_ordinary(plain_dot(b, b))) [[likely]] {
    const ShortestArc<T> turn(a, b);
    if (!turn.has_cancelled()) [[likely]] {
      return turn.result();
    }
  }
  return Fallback(source, target);
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
