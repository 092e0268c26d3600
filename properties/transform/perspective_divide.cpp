// perspective_divide_2d and perspective_divide_3d, which differ only in size.

#include "properties/common.hpp"

namespace plumbline::properties::perspective_divide {
namespace {

constexpr InputClass negative_w{"negative_w", "a negative w"};
constexpr InputClass small_w{"small_w", "a point with a small w"};
constexpr InputClass zero_w{"zero_w", "a direction, with w = 0"};
constexpr InputClass below_cut_off{"below_cut_off", "a w below the cut-off"};

template <class Op, std::size_t Dimension>
struct Divide {
  using Def = Definition<Op>;
  using In = typename Def::In;
  using Out = typename Def::Out;

  static typename Def::ExactAnswer answer(const In& in, const Precision& precision) {
    const auto v = components(in.v);
    const Number w = v.back();
    if (v == decltype(v){}) {
      return {zero_vector, {Kind::degenerate}};
    }
    if (w == 0 || std::fabs(w) < in.min_w.value_or(0)) {
      return {w == 0 ? zero_w : below_cut_off, {Kind::at_infinity}};
    }

    std::array<Ratio, Dimension> point;
    for (std::size_t i = 0; i < Dimension; ++i) {
      point[i] = {v[i], w};
    }
    const InputClass by_sign = w < 0 ? negative_w : ordinary;
    return {std::fabs(w) < 0x1p-10L ? small_w : by_sign, {Kind::point, precision.rounded(point)}};
  }

  static In with_w(Draw& draw, Number w, Number size = 1) {
    std::array<Number, Dimension + 1> v{};
    std::generate(v.begin(), v.end(),
                  [&] { return draw.one_in(8) ? 0 : draw.coordinate() * size; });
    v.back() = w;
    return {vector_of(v)};
  }

  static Measured keeps_signs(const typename Def::Seen& seen) {
    if (!seen.got.point) {
      return {};
    }

    const auto v = components(seen.in.v);
    const auto point = components(*seen.got.point);
    Number wrong = 0;
    for (std::size_t i = 0; i < Dimension; ++i) {
      wrong = point[i] * v[i] * v.back() < 0 ? std::max(wrong, std::fabs(point[i])) : wrong;
    }
    return exactly(wrong, size_of(*seen.got.point));
  }

  static Holds rescaled(const In& in, const Out& out, Caller& caller) {
    auto v = components(in.v);
    for (Number& x : v) {
      x *= -0x1p-24L;
    }
    const auto other = in.min_w ? std::nullopt : caller.run<Op>({vector_of(v)});
    return other ? Holds(other->kind == out.kind && agree(other->point, out.point)) : Holds();
  }

  static Operation define(std::string_view summary) {
    return Def(summary, answer)
        .kinds({Kind::point}, {Kind::at_infinity, Kind::degenerate})
        .regime("random", [](Draw& draw) { return with_w(draw, draw.real(0.1L, 9)); })
        .regime("unit_w", [](Draw& draw) { return with_w(draw, 1); })
        .regime(negative_w, [](Draw& draw) { return with_w(draw, -draw.real(0.1L, 9)); })
        .regime(small_w,
                [](Draw& draw) {
                  const Number w = draw.slight() * 0x1p-8L;
                  return with_w(draw, w, draw.one_in(2) ? w : 1);
                })
        .regime(zero_w, [](Draw& draw) { return with_w(draw, 0); })
        .regime(zero_vector, [](Draw& draw) { return with_w(draw, 0, 0); })
        .regime(
            "at_cut_off",
            [](Draw& draw) {
              const Number limit = std::fabs(draw.slight());
              const Number w = draw.pick({limit, draw.nudged(limit), limit * draw.real(0.25L, 2)});
              In in = with_w(draw, draw.sign() * w);
              in.min_w = limit;
              return in;
            })
        .invariant("keeps_signs", "loses the sign of w", keeps_signs)
        .relation("rescaled", "moves a homogeneous point that is only rescaled", rescaled)
        .fix({"small_w"},
             "A small w is still a point: (2e-7, 3e-7, 1e-7) is (2, 3). Refuse only w = 0, or "
             "a quotient that is not finite.")
        .fix(
            "Divide each coordinate by w, keeping its sign, and refuse only w = 0 or a "
            "quotient that is not finite.");
  }
};

}  // namespace
}  // namespace plumbline::properties::perspective_divide

namespace plumbline::properties::perspective_divide_2d {
Operation define() {
  return perspective_divide::Divide<ops::PerspectiveDivide2d, 2>::define(
      "The point that (x, y, w) stands for.");
}
}  // namespace plumbline::properties::perspective_divide_2d

namespace plumbline::properties::perspective_divide_3d {
Operation define() {
  return perspective_divide::Divide<ops::PerspectiveDivide3d, 3>::define(
      "The point that (x, y, z, w) stands for.");
}
}  // namespace plumbline::properties::perspective_divide_3d
