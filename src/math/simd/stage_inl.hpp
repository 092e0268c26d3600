// The SIMD filter: signs and correctly rounded numbers, with no branch that depends on one lane.
//
// Like the stages of exact/stages.hpp, it hands out a placeholder where it is in doubt, and `sure`
// says at the end which lanes count. A NaN or an infinity, given or computed, is always a doubt.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// Whether every input is zero or within 2^-Reach to 2^Reach.
template <int Reach>
struct RangeScan {
  void add(Pack x) {
    largest = larger(largest, abs(x));
    smallest = smaller_unless_zero(smallest, abs(x));
  }

  [[nodiscard]] Mask within() const {
    return at_most(largest, splat(exact::power_of_two(Reach))) &
           at_most(splat(exact::power_of_two(-Reach)), smallest);
  }

  Pack largest, smallest;
};

/// A lower bound on the largest power of two, up to 1, that divides every input.
struct QuantumScan {
  /// Clearing the lowest bit takes away that bit's value or, from a power of two, at least half.
  void add(Pack x) { quantum = smaller_unless_zero(quantum, abs(x) - without_last_bit(abs(x))); }

  Pack quantum;
};

template <class Scan>
void scan(Scan& scanner, Pack x) {
  scanner.add(x);
}

// Where the lanes are the axes, x has every coordinate in some lane.

template <class Scan>
void scan(Scan& scanner, const Vec2<Pack>& v) {
  scanner.add(v.x);
  if constexpr (!lanes_are_axes) {
    scanner.add(v.y);
  }
}

template <class Scan>
void scan(Scan& scanner, const Vec3<Pack>& v) {
  scanner.add(v.x);
  if constexpr (!lanes_are_axes) {
    scanner.add(v.y);
    scanner.add(v.z);
  }
}

template <class Scan>
void scan(Scan& scanner, const Plane<Pack>& plane) {
  scan(scanner, plane.normal);
  scanner.add(plane.d);
}

/// What all quotients by one number share.
template <bool Paired, Rule R>
struct Divisor {
  Number<Paired, R> value;
  Pack inverse;

  /// |inverse| times the condition, or times its square if paired.
  Pack error_scale;
};

/// The true value is within `error` of `high + low`.
struct Estimate {
  Pack high, low, error;
};

/// For results of type T. One double has bits to spare for rounding to float. Rounding to double
/// takes paired numbers. So Stage<float> also serves a kernel that only wants unpaired signs.
template <class T, int Degree>
class Stage {
 public:
  static constexpr bool paired = std::is_same_v<T, double>;
  static_assert(paired || Degree <= most_float_degree);

  template <class... Inputs>
  explicit Stage(bool on_grid, const Inputs&... inputs)
      : quantum_(splat(0)),
        gaps_(narrowed<T>(splat(-0.0))),
        sure_(everywhere()),
        on_grid_(on_grid) {
    if constexpr (paired) {
      RangeScan<reach(Degree)> range{splat(1), splat(1)};
      (scan(range, inputs), ...);
      sure_ = range.within();
    }
    if (on_grid_) {
      QuantumScan grid{splat(1)};
      (scan(grid, inputs), ...);
      Vec3<Pack> found = from_x(grid.quantum);
      quantum_ = lanes_are_axes ? smaller(found.x, smaller(found.y, found.z)) : grid.quantum;
    }
  }

  [[nodiscard]] Mask sure() const { return sure_ & is_zero(widened(gaps_)); }

  static auto lift(Pack x) { return number<paired>(x); }

  template <bool P = paired>
  static auto lift(const Vec2<Pack>& v) {
    return Vec2<Number<P, input_rule>>{number<P>(v.x), number<P>(v.y)};
  }

  template <bool P = paired>
  static auto lift(const Vec3<Pack>& v) {
    return Vec3<Number<P, input_rule>>{number<P>(v.x), number<P>(v.y), number<P>(v.z)};
  }

  template <bool P, Rule R>
  [[nodiscard]] Mask surely_zero(const Number<P, R>& x) const {
    return is_zero(magnitude(x));
  }

  /// A number with the sign of x.
  template <bool P, Rule R>
  Pack sign(const Number<P, R>& x) {
    const Pack margin = mul_add(magnitude(x), splat(-high_error(R)), abs(x.high));
    sure_ = sure_ & at_most(splat(0), margin);
    return x.high;
  }

  template <Rule R>
  Divisor<paired, R> divisor(const Number<paired, R>& x) {
    static_assert(R.degree <= Degree, "the kernel's degree is too low");
    const Mask usable = below(x.magnitude, abs(x.high) * splat(worst_condition / 2));
    sure_ = sure_ & usable;

    // Degenerate input must not set off the traps that some programs turn on.
    const Pack inverse = zero_where(~usable, splat(1)) / select(usable, x.high, splat(1));
    const Pack condition = x.magnitude * abs(inverse);
    return {x, inverse, abs(inverse) * (paired ? condition * condition : condition)};
  }

  /// A double that converts to the T nearest to n / d.
  template <Rule N, Rule D>
  Pack quotient(const Number<paired, N>& n, const Divisor<paired, D>& d) {
    Estimate q = estimate(n, d);
    return paired ? round_pair(q) : round_between(q.high - q.error, q.high + q.error);
  }

  template <class N, Rule D>
  Vec2<Pack> point(const Vec2<N>& n, const Divisor<paired, D>& d) {
    const Pack x = quotient(n.x, d);
    return {x, lanes_are_axes ? from_x(x).y : quotient(n.y, d)};
  }

  template <class N, Rule D>
  Vec3<Pack> point(const Vec3<N>& n, const Divisor<paired, D>& d) {
    const Pack x = quotient(n.x, d);
    return lanes_are_axes ? from_x(x) : Vec3<Pack>{x, quotient(n.y, d), quotient(n.z, d)};
  }

  /// The same for sqrt(n / d), where n / d is a square. An estimate below zero is then an error.
  template <Rule N, Rule D>
  Pack root(const Number<paired, N>& n, const Divisor<paired, D>& d) {
    Estimate square = estimate(n, d);
    if constexpr (paired) {
      const Pack first = sqrt(larger(square.high + square.low, splat(0)));
      const Pack slope = splat(0.5) / larger(first, splat(least_root));
      const Pack rest = neg_mul_add(first, first, square.high) + square.low;
      return round_pair({first, rest * slope, square.error * slope * splat(paired_root_error)});
    } else {
      return round_between(sqrt(larger(square.high - square.error, splat(0))),
                           sqrt(square.high + square.error));
    }
  }

  /// For a number that needs no rounding test, but may be too large for T.
  Pack fitted(Pack x) { return round_between(x, x); }

 private:
  /// The magnitude of x, or zero where the grid proves that x is zero.
  template <bool P, Rule R>
  [[nodiscard]] Pack magnitude(const Number<P, R>& x) const {
    static_assert(R.degree <= Degree, "the kernel's degree is too low");
    if (!on_grid_) {
      return x.magnitude;
    }
    Pack limit = splat(exact_multiples);
    for (int i = 0; i < R.degree; ++i) {
      limit = limit * quantum_;
    }
    return zero_where(is_zero(x.high) & below(x.magnitude, limit), x.magnitude);
  }

  template <Rule N, Rule D>
  [[nodiscard]] Estimate estimate(const Number<paired, N>& n, const Divisor<paired, D>& d) const {
    constexpr double relative = paired ? paired_quotient_error(N, D) : quotient_error(N, D);
    const Pack first = n.high * d.inverse;
    const Pack high_rest = neg_mul_add(first, d.value.high, n.high);
    const Pack rest = neg_mul_add(first, d.value.low, high_rest + n.low);
    return {first, rest * d.inverse, magnitude(n) * (d.error_scale * splat(relative))};
  }

  Pack round_pair(const Estimate& x) {
    return round_between(x.high + (x.low - x.error), x.high + (x.low + x.error));
  }

  /// Rounding is monotonic, so if both ends give the same T, all between them does.
  Pack round_between(Pack least, Pack greatest) {
    // The gap between small floats may be subnormal. Only a batch call has flushing turned off.
    if constexpr (lanes_are_axes && !paired) {
      gaps_ = nan_unless_same(gaps_, narrowed<T>(least), narrowed<T>(greatest));
    } else {
      gaps_ = gaps_ + (narrowed<T>(greatest) - narrowed<T>(least));
    }
    return greatest;
  }

  Pack quantum_;

  /// The sum of the widths of the rounded intervals. None is negative.
  decltype(narrowed<T>(Pack())) gaps_;

  Mask sure_;
  bool on_grid_;
};

/// A result's kind and its numbers in order, not yet converted to T. They count where it is `sure`.
template <std::size_t Count>
struct Answer {
  Pack kind;
  std::array<Pack, Count> numbers;
  Mask sure;
};

inline Pack kind_pack(Kind kind) { return splat(static_cast<double>(kind)); }

/// The SIMD form of an exact kernel: a static `guess(inputs...)` for the Hints, and a static
/// `run<T>(hints, inputs...)` that gives an Answer. Those of rays.hpp take no hints.
template <class Kernel>
struct Filter;

}  // namespace plumbline::simd::PLUMBLINE_TARGET
