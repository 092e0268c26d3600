#include "properties/rotations/rotations.hpp"

namespace plumbline::properties {
namespace {

/// Below this half angle, in radians, its square is lost against 1 in float.
constexpr Number small_angle = 0x1p-12L;

V3 any_axis(Draw& draw) {
  const V3 diagonal = draw.axis() + draw.axis();
  return draw.pick(
      {draw.unit3(), draw.unit3(), draw.axis(), diagonal == V3{} ? V3{1, 1, 1} : diagonal});
}

Q random_turn(Draw& draw) { return draw.rotation(); }

/// A product of unit quaternions often has a w that is an ulp above 1, and so beyond `acos`.
Q with_rounded_length(Draw& draw, Q q) {
  return q * (draw.one_in(3) ? 1 + epsilon_of(draw.type()) : 1);
}

Q identity_turn(Draw& draw) { return with_rounded_length(draw, {0, 0, 0, draw.sign()}); }
Q slight_turn(Draw& draw) {
  const Q turn = turn_about(any_axis(draw), draw.slight() * 0x1p-10L) * draw.sign();
  return with_rounded_length(draw, turn);
}
Q modest_turn(Draw& draw) {
  return turn_about(any_axis(draw), draw.pick({0, 1}) * pi + draw.slight());
}

Q about_face(Draw& draw) {
  const V3 axis = unit_of(any_axis(draw));
  return draw.one_in(2) ? Q{axis.x, axis.y, axis.z, 0}
                        : turn_about(axis, pi + draw.slight() * 0x1p-10L);
}

/// One of the turns that map the axes to the axes.
Q cube_turn(Draw& draw) {
  if (draw.one_in(2)) {
    return {draw.sign() / 2, draw.sign() / 2, draw.sign() / 2, draw.sign() / 2};
  }
  const V3 axis = draw.axis();
  return unit_of(Q{axis.x, axis.y, axis.z, draw.sign()});
}

Q turn_about_an_axis(Draw& draw) { return turn_about(draw.axis(), draw.real(-2 * pi, 2 * pi)); }

/// One Newton-Schulz step, R (3 I - R^T R) / 2, which squares the distance to the nearest rotation.
ExactRows toward_rotation(const ExactRows& r) {
  const auto row = [&](std::size_t i) {
    const Vector<3> pull = r[0] * dot(r[i], r[0]) + r[1] * dot(r[i], r[1]) + r[2] * dot(r[i], r[2]);
    return r[i] * Exact(1.5L) - pull * Exact(0.5L);
  };
  return {row(0), row(1), row(2)};
}

/// A rotation's axis is along any column of R + R^T + (1 - trace) I, and its sine is in R - R^T.
Vector<4> quaternion_multiple(const ExactRows& r) {
  const Exact trace = r[0][0] + r[1][1] + r[2][2];
  const Vector<3> twist{r[2][1] - r[1][2], r[0][2] - r[2][0], r[1][0] - r[0][1]};
  if (trace.sign() > 0) {
    return {twist[0], twist[1], twist[2], 1 + trace};
  }

  std::size_t k = 0;
  for (std::size_t i = 1; i < 3; ++i) {
    k = r[i][i] > r[k][k] ? i : k;
  }
  const auto axis = [&](std::size_t i) {
    return r[i][k] + r[k][i] + (i == k ? 1 - trace : Exact());
  };
  return {axis(0), axis(1), axis(2), twist[k]};
}

}  // namespace

Vector<4> product(const Vector<4>& a, const Vector<4>& b) {
  // With i, j, k, 1 at places 0 to 3, units m and n multiply to the unit at place 3 ^ m ^ n.
  constexpr int signs[4][4] = {{-1, 1, -1, 1}, {-1, -1, 1, 1}, {1, -1, -1, 1}, {1, 1, 1, 1}};

  Vector<4> result;
  for (std::size_t m = 0; m < 4; ++m) {
    for (std::size_t n = 0; n < 4; ++n) {
      Exact& sum = result[3 ^ m ^ n];
      sum = signs[m][n] > 0 ? sum + a[m] * b[n] : sum - a[m] * b[n];
    }
  }
  return result;
}

Vector<3> conjugated(const Vector<4>& q, const Vector<3>& v) {
  const Vector<4> turned = product(product(q, {v[0], v[1], v[2], 0}), {-q[0], -q[1], -q[2], q[3]});
  return {turned[0], turned[1], turned[2]};
}

Number ulps_off_unit(Q q, const Precision& precision) {
  return std::fabs((dot(exact(q), exact(q)) - 1).approximate()) / precision.epsilon();
}

InputClass class_of_turn(Number sine, Number cosine) {
  if (std::fabs(sine) < small_angle * std::fabs(cosine)) {
    return sine == 0 ? no_turn : tiny_turn;
  }
  return std::fabs(cosine) < small_angle * std::fabs(sine) ? half_turn : ordinary;
}

InputClass class_of_turn(Q q) { return class_of_turn(length_of(V3{q.x, q.y, q.z}), q.w); }

std::array<Ball, 4> balls_of(const Vector<4>& q, const Precision& precision) {
  return {precision.ball(q[0]), precision.ball(q[1]), precision.ball(q[2]), precision.ball(q[3])};
}

Quat<Expected> unit_quaternion(const std::array<Ball, 4>& q, Bound bound,
                               const Precision& precision) {
  const Ball length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  const auto component = [&](std::size_t i) { return precision.within(q[i] / length, bound); };
  return {component(0), component(1), component(2), component(3)};
}

Quat<Expected> nearest_rotation(const ExactRows& rows, Bound bound, const Precision& precision) {
  // From 64 epsilon in norm, two steps leave under 2^-40 epsilon, below what a remainder resolves.
  const Vector<4> multiple = quaternion_multiple(toward_rotation(toward_rotation(rows)));
  return unit_quaternion(balls_of(multiple, precision), bound, precision);
}

Measured has_unit_length(const std::optional<Q>& q, Number ulps) {
  return q ? Measured({std::fabs(length_of(*q) - 1), 1, 2 * ulps}) : std::nullopt;
}

Number rotation_gap(Q a, Q b) { return std::min(length_of(a + b), length_of(a + b * -1)); }

Number degrees_of_gap(const Measured& gap) {
  return gap ? 720 / pi * std::asin(std::min(gap->error / 2, 1.0L)) : 0;
}

Number degrees_between(const std::optional<Q>& a, const std::optional<Q>& b) {
  return a && b ? degrees_of_gap(Residual{rotation_gap(unit_of(*a), unit_of(*b)), 1, 0}) : 0;
}

Q turn_of_euler(V3 angles) {
  const auto turn = [](V3 axis, Number angle) { return exact(turn_about(axis, angle)); };
  return approximate(product(turn({0, 0, 1}, angles.z),
                             product(turn({0, 1, 0}, angles.y), turn({1, 0, 0}, angles.x))));
}

M3 matrix_of(Q q) {
  const V3 r{q.x, q.y, q.z};
  const auto turned = [&](V3 v) { return v + cross(r, cross(r, v) + v * q.w) * (2 / dot(q, q)); };
  const V3 x = turned({1, 0, 0});
  const V3 y = turned({0, 1, 0});
  const V3 z = turned({0, 0, 1});

  // What is left of a zero after rounding would hide the exact cases.
  M3 matrix{{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
  for (auto& row : matrix.rows) {
    for (Number& entry : row) {
      entry = std::fabs(entry) < 0x1p-61L ? 0 : entry;
    }
  }
  return matrix;
}

Number distance_from_orthonormal(const M3& matrix) {
  const auto column = [&](std::size_t j) {
    return V3{matrix.rows[0][j], matrix.rows[1][j], matrix.rows[2][j]};
  };

  Number distance = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = i; j < 3; ++j) {
      distance = std::max(distance, std::fabs(dot(column(i), column(j)) - (i == j ? 1 : 0)));
    }
  }
  return distance;
}

std::span<const Family<Q>> rotation_families() {
  static constexpr auto families = std::to_array<Family<Q>>({
      {"random", random_turn},
      {no_turn, identity_turn},
      {tiny_turn, slight_turn},
      {half_turn, about_face},
      {"near_special", modest_turn},
      {"quarter_turns", cube_turn},
      {"axis_aligned", turn_about_an_axis},
  });
  return families;
}

Q any_rotation(Draw& draw) { return from_any(rotation_families(), draw); }

}  // namespace plumbline::properties
