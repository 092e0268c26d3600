// Under `stable`, the view must stay rigid to half of its digits, however near `up` is to it. With
// `up` along the view the answer is not unique, and the equations alone judge it.

#include "properties/directions/directions.hpp"

namespace plumbline::properties::look_at {
namespace {

using Def = Definition<ops::LookAt>;

constexpr Number ulps = bounds::look_at_ulps;
constexpr InputClass parallel{"parallel", "an up vector along the view"};
constexpr InputClass nearly_parallel{"nearly_parallel", "an up vector nearly along the view"};
constexpr InputClass eye_on_target{"eye_on_target", "an eye on its target"};

Vector<3> backward(const Def::In& in) { return exact(in.eye) - exact(in.target); }

/// Zero where `up` is along the view.
Vector<3> sideways(const Def::In& in) { return cross(exact(in.up), backward(in)); }

Kind kind_of(const Def::In& in) {
  if (in.eye == in.target || in.up == V3{}) {
    return Kind::degenerate;
  }
  return is_zero(sideways(in)) ? Kind::parallel : Kind::ok;
}

/// Where the origin is along one of the camera's axes.
Expected translation_along(const Vector<3>& axis, V3 eye, const Precision& precision) {
  const Exact product = -dot(axis, exact(eye));
  const Number value = product.approximate() / norm(axis);
  Expected result = directions::close_to(value, {ulps, length_of(eye)}, precision);

  // Rounding the root itself tells exactly whether it overflows.
  if (precision.overflows(std::fabs(value))) {
    const Expected size = precision.rounded_root(Ratio(product * product, dot(axis, axis)));
    result.nearest = product.sign() * size.nearest;
    result.remainder = product.sign() * size.remainder;
  }
  return result;
}

/// By Gram and Schmidt: the camera's y is the part of `up` across the view.
Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (in.eye == in.target || in.up == V3{}) {
    return {in.up == V3{} ? zero_vector : eye_on_target, {Kind::degenerate}};
  }

  const Vector<3> z = backward(in);
  const Vector<3> y = directions::rejection(exact(in.up), z);
  if (is_zero(y)) {
    return precision.overflows(length_of(in.eye))
               ? Def::ExactAnswer{directions::may_overflow, {}, Demand::any_answer}
               : Def::ExactAnswer{parallel, {Kind::parallel}, Demand::any_answer};
  }

  const std::array axes{cross(y, z), y, z};
  Mat4<Expected> matrix{};
  matrix.rows[3][3] = 1;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto row = directions::close_to(directions::unit_along(axes[i]), {ulps}, precision);
    const std::array entries{row.x, row.y, row.z, translation_along(axes[i], in.eye, precision)};
    std::copy(entries.begin(), entries.end(), matrix.rows[i]);
  }

  const Number sine = norm(y) / (length_of(in.up) * dot(z, z).approximate());
  return {sine < directions::small_sine ? nearly_parallel : ordinary, {Kind::ok, matrix}};
}

Margins margins(const Def::In& in, Kind claimed) {
  if (claimed == Kind::degenerate) {
    return {directions::parts_of(backward(in))};
  }
  const bool has_view = claimed == Kind::ok || claimed == Kind::parallel;
  return has_view ? Margins{directions::parts_of(sideways(in))} : Margins();
}

/// The reply's matrix, where the input has a view to hold it to.
const Mat4<Number>* view_of(const Def::Seen& seen) {
  const bool has_view = seen.in.eye != seen.in.target && seen.in.up != V3{};
  return has_view && seen.got.matrix ? &*seen.got.matrix : nullptr;
}

V3 row_of(const Mat4<Number>& view, std::size_t i) {
  return {view.rows[i][0], view.rows[i][1], view.rows[i][2]};
}

/// How many of its own ulps the view's direction moves by an ulp of the scene.
Number leverage(const Def::In& in) {
  return std::max(size_of(in.eye), size_of(in.target)) / length_of(in.eye - in.target);
}

Measured is_rigid(const Def::Seen& seen) {
  const auto* view = view_of(seen);
  if (view == nullptr) {
    return {};
  }

  const V3 x = row_of(*view, 0);
  const V3 y = row_of(*view, 1);
  const V3 z = row_of(*view, 2);
  const Number error = std::max({std::fabs(length_of(x) - 1), std::fabs(length_of(z) - 1),
                                 std::fabs(dot(x, z)), size_of(cross(z, x) - y),
                                 size_of(row_of(*view, 3)), std::fabs(view->rows[3][3] - 1)});
  return Residual{error, 1, 5 * ulps};
}

Measured faces_target(const Def::Seen& seen) {
  const auto* view = view_of(seen);
  if (view == nullptr) {
    return {};
  }
  const V3 error = row_of(*view, 2) - directions::unit_along(backward(seen.in));
  return Residual{length_of(error), 1, 2 * ulps, leverage(seen.in)};
}

Measured stands_at_eye(const Def::Seen& seen) {
  const auto* view = view_of(seen);
  if (view == nullptr) {
    return {};
  }

  const auto coordinate = [&](std::size_t i) {
    return dot(row_of(*view, i), seen.in.eye) + view->rows[i][3];
  };
  return Residual{size_of(V3{coordinate(0), coordinate(1), coordinate(2)}), length_of(seen.in.eye),
                  3 * ulps, size_of(seen.in.target)};
}

/// `up` must have no x on the screen, and no negative y.
Measured is_upright(const Def::Seen& seen) {
  const auto* view = view_of(seen);
  if (view == nullptr) {
    return {};
  }
  const V3 up = unit_of(seen.in.up);
  return Residual{std::max(std::fabs(dot(row_of(*view, 0), up)), -dot(row_of(*view, 1), up)), 1,
                  2 * ulps, leverage(seen.in)};
}

/// The largest turn of one of the camera's axes.
Number degrees_off(const Def::Seen& seen) {
  Number chord = 0;
  for (std::size_t i = 0; seen.got.matrix && seen.right.matrix && i < 3; ++i) {
    chord = std::max(chord, length_of(row_of(*seen.got.matrix, i) - row_of(*seen.right.matrix, i)));
  }
  return directions::degrees_of_chord(Residual{chord, 1, 0});
}

Holds turns_upside_down(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = out.kind == Kind::ok && out.matrix
                         ? caller.run<ops::LookAt>({in.eye, in.target, in.up * -1})
                         : std::nullopt;
  if (!other || !other->matrix) {
    return {};
  }
  const auto is_times = [&](std::size_t i, Number factor) {
    return row_of(*other->matrix, i) == row_of(*out.matrix, i) * factor;
  };
  return is_times(0, -1) && is_times(1, -1) && is_times(2, 1);
}

/// Most cameras have a coordinate axis for `up`.
V3 any_up(Draw& draw) { return draw.one_in(2) ? draw.axis() : directions::any_unit(draw); }

Def::In looking(Draw& draw, V3 view, V3 up) {
  const V3 place = draw.one_in(4) ? V3{} : draw.point3();
  return draw.one_in(2) ? Def::In{place, place + view, up} : Def::In{place - view, place, up};
}

Def::In along_up(Draw& draw) {
  const V3 up = draw.pick({draw.axis(), draw.axis(), directions::diagonal(draw), draw.step3()});
  const V3 eye = draw.lattice3();
  return {eye, eye + up * draw.factor(), up};
}

Def::In nearly_along_up(Draw& draw) {
  const V3 up = draw.round(any_up(draw));
  const V3 view = directions::tilted(draw, up, draw.one_in(8) ? 0 : draw.slight());
  return looking(draw, view * (draw.sign() * draw.real(0.5L, 4)), up);
}

}  // namespace

Operation define() {
  return Def("The right-handed view matrix of a camera, which looks down -z.", answer)
      .kinds({Kind::ok, Kind::parallel}, {Kind::degenerate})
      .bounded(ulps, "1 for the rotation, and of |eye| for the translation")
      .cost(6)
      .singularity([](const Def::In& in) { return norm(sideways(in)); })
      .margins(margins)
      .regime("random",
              [](Draw& draw) {
                return Def::In{draw.point3(), draw.point3(), any_up(draw)};
              })
      .regime(
          "grid",
          [](Draw& draw) {
            return Def::In{draw.small3(), draw.small3(), draw.pick({draw.small3(), draw.axis()})};
          })
      .regime("any_length", &Draw::point3)
      .regime(
          "axis_aligned",
          [](Draw& draw) { return looking(draw, draw.axis() * draw.real(0.5L, 4), any_up(draw)); })
      .regime("close_target",
              [](Draw& draw) { return looking(draw, draw.unit3() * draw.slight(), any_up(draw)); })
      .regime(parallel, along_up)
      .regime(nearly_parallel, nearly_along_up)
      .regime(eye_on_target, [](Draw& draw) { return looking(draw, {}, any_up(draw)); })
      .regime(zero_vector, [](Draw& draw) { return looking(draw, draw.unit3(), {}); })
      .equation("rigid", "gives a matrix that skews, scales or mirrors the view", is_rigid)
      .equation("faces_target", "does not look at the target", faces_target)
      .equation("at_eye", "does not put the camera at the eye", stands_at_eye)
      .equation("upright", "rolls the view", is_upright)
      .invariant(
          "true_kind", "reports a kind that does not fit the view",
          [](const Def::Seen& seen) { return directions::is_kind_or_overflow(seen, kind_of); })
      .relation("upside_down", "does not just turn the view over when up is reversed",
                turns_upside_down)
      .in_world_units({"at_eye"})
      .in_degrees({"upright"}, degrees_off)
      .in_degrees(
          {"faces_target"},
          [](const Def::Seen& seen) { return directions::degrees_of_chord(faces_target(seen)); })
      .fix({"parallel", "nearly_parallel"},
           "cross(up, view) vanishes when the camera looks along up. Only if it is exactly zero, "
           "take another axis for up. A short one is mostly rounding, so make it perpendicular to "
           "the view again: y = normalize(cross(z, cross(up, z))), then x = cross(y, z).")
      .fix({"eye_on_target", "zero_vector"},
           "An eye on its target, or a zero up vector, gives no view. Test for exactly that before "
           "normalising, and keep the last view.")
      .fix(
          "The rows are x = normalize(cross(up, z)), y = cross(z, x) and z = normalize(eye - "
          "target), each followed by -dot(row, eye), with no epsilon. In the binding, negate rows "
          "0 and 2 of a left-handed view, and invert a camera-to-world matrix.");
}

}  // namespace plumbline::properties::look_at
