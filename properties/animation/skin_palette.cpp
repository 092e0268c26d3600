#include <numeric>

#include "check/model/stop.hpp"
#include "properties/animation/bones.hpp"

namespace plumbline::properties::skin_palette {
namespace {

using Def = Definition<ops::SkinPalette>;
using oracle::Matrix;

constexpr InputClass child_first{"child_first", "a child listed before its parent"};
constexpr InputClass cycle{"cycle", "a cycle of parents"};
constexpr InputClass bad_parent{"bad_parent", "a parent that does not exist"};

/// Breadth first from the roots, so it lacks the joints on or below a cycle.
std::vector<std::size_t> parents_first(const std::vector<int>& parents) {
  std::vector<std::vector<std::size_t>> children(parents.size());
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < parents.size(); ++i) {
    (parents[i] < 0 ? order : children[parents[i]]).push_back(i);
  }
  for (std::size_t i = 0; i < order.size(); ++i) {
    order.insert(order.end(), children[order[i]].begin(), children[order[i]].end());
  }
  return order;
}

/// An exact product gains 53 bits with each joint, so a chain's time would grow with the square of
/// its length. An entry with twice this many bits is rounded to this many.
constexpr long kept_bits = 512;

/// False if every entry is still what it was.
bool shorten(Matrix& matrix) {
  bool rounded = false;
  for (std::vector<Exact>& row : matrix) {
    for (Exact& entry : row) {
      if (!entry.is_zero() && entry.binade() - entry.last_place() > 2 * kept_bits) {
        entry = oracle::Ball(entry, kept_bits).midpoint();
        rounded = true;
      }
    }
  }
  return rounded;
}

/// A product of matrices, with the product of their magnitudes, which sets its error bound.
struct Product {
  Matrix value = exact(no_motion);
  Matrix magnitude = exact(no_motion);
  Number factors = 0;

  /// Each costs `value` at most 2^-kept_bits of `magnitude`.
  Number roundings = 0;

  [[nodiscard]] Product then(const M4& matrix) const {
    M4 sizes{};
    for (std::size_t i = 0; i < 16; ++i) {
      sizes.rows[i / 4][i % 4] = std::fabs(matrix.rows[i / 4][i % 4]);
    }
    Product next{times(value, exact(matrix)), times(magnitude, exact(sizes)), factors + 1};
    next.roundings = roundings + (shorten(next.value) ? 1 : 0);
    shorten(next.magnitude);
    return next;
  }
};

/// Whether the entries so far overflow, wherever within the bound they are computed.
struct Overflow {
  bool sure = false;
  bool possible = false;
};

Mat4<Expected> expected_of(const Product& product, const Precision& precision, Overflow& overflow) {
  const Number largest = largest_of(precision.type());
  const Exact threshold = Exact(largest) + Exact(ulp_of(precision.type(), largest) / 2);
  const Exact carry = bounds::skin_palette_carry * precision.epsilon() * product.factors;

  Mat4<Expected> expected{};
  for (std::size_t i = 0; i < 16; ++i) {
    const Exact& value = product.value[i / 4][i % 4];
    const Exact carried = product.magnitude[i / 4][i % 4] * carry;

    // The factor 2 covers errors of errors, and the rounding of the magnitude.
    const Exact radius =
        (product.magnitude[i / 4][i % 4] * product.roundings).times_power_of_two(1 - kept_bits);
    const Exact slack = carried * precision.epsilon() + radius;
    overflow.sure = overflow.sure || abs(value) - slack >= threshold;
    overflow.possible = overflow.possible || abs(value) + slack >= threshold;
    expected.rows[i / 4][i % 4] =
        precision.within(value, {bounds::skin_palette_ulps, (abs(value) + carried).approximate()});
    expected.rows[i / 4][i % 4].radius = radius.approximate();
  }
  return expected;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const int count = static_cast<int>(in.parents.size());
  if (std::any_of(in.parents.begin(), in.parents.end(),
                  [count](int parent) { return parent < -1 || parent >= count; })) {
    return {bad_parent, {Kind::bad_hierarchy}};
  }
  const std::vector<std::size_t> order = parents_first(in.parents);
  if (order.size() < in.parents.size()) {
    return {cycle, {Kind::bad_hierarchy}};
  }

  // Parents come in the order of their children, so a deep chain keeps only its last product.
  std::vector<std::optional<Product>> globals(order.size());
  std::vector<Mat4<Expected>> palette(order.size());
  InputClass input = ordinary;
  Overflow overflow;
  std::size_t released = 0;
  for (const std::size_t joint : order) {
    check::stop_if_asked();
    const int parent = in.parents[joint];
    while (parent >= 0 && order[released] != static_cast<std::size_t>(parent)) {
      globals[order[released++]].reset();
    }
    input = parent > static_cast<int>(joint) ? child_first : input;
    globals[joint] =
        parent < 0 ? Product{}.then(in.locals[joint]) : globals[parent]->then(in.locals[joint]);
    palette[joint] =
        expected_of(globals[joint]->then(in.inverse_binds[joint]), precision, overflow);
  }

  // Where the bound reaches both sides of the type's limit, either kind keeps it.
  if (overflow.possible && !overflow.sure) {
    return {result_overflows, {}, Demand::nothing};
  }
  return {input, {Kind::ok, std::move(palette)}};
}

/// Joint i moves to place[i].
Def::In reordered(const Def::In& in, const std::vector<int>& place) {
  Def::In result = in;
  for (std::size_t i = 0; i < place.size(); ++i) {
    result.locals[place[i]] = in.locals[i];
    result.inverse_binds[place[i]] = in.inverse_binds[i];
    result.parents[place[i]] = in.parents[i] < 0 ? -1 : place[in.parents[i]];
  }
  return result;
}

bool is_tree(const Def::In& in) {
  const int count = static_cast<int>(in.parents.size());
  return std::all_of(in.parents.begin(), in.parents.end(),
                     [count](int parent) { return parent >= -1 && parent < count; }) &&
         parents_first(in.parents).size() == in.parents.size();
}

Holds ignores_order(const Def::In& in, const Def::Out& out, Caller& caller) {
  if (!out.palette || !is_tree(in)) {
    return {};
  }

  std::vector<int> place(in.parents.size());
  std::iota(place.rbegin(), place.rend(), 0);
  const auto other = caller.run<ops::SkinPalette>(reordered(in, place));
  if (!other || !other->palette) {
    return {};
  }
  return std::equal(out.palette->begin(), out.palette->end(), other->palette->rbegin(),
                    other->palette->rend(), same);
}

/// The same skeleton, bound in the pose that it has.
Def::In bound_as_posed(Def::In in) {
  std::vector<M4> globals = in.locals;
  for (const std::size_t joint : parents_first(in.parents)) {
    if (in.parents[joint] >= 0) {
      globals[joint] = times(globals[in.parents[joint]], in.locals[joint]);
    }
    in.inverse_binds[joint] = affine_inverse(globals[joint]);
  }
  return in;
}

/// Eighths up to 64, for which every product of two is exact.
bool on_grid(const M4& matrix) {
  return std::all_of(std::begin(matrix.rows), std::end(matrix.rows), [](const auto& row) {
    return std::all_of(row, row + 4,
                       [](Number x) { return std::fabs(x) <= 64 && 8 * x == std::rint(8 * x); });
  });
}

Holds bind_pose_is_identity(const Def::In& in, const Def::Out&, Caller& caller) {
  if (!std::all_of(in.locals.begin(), in.locals.end(), on_grid) || !is_tree(in)) {
    return {};
  }

  const Def::In bound = bound_as_posed(in);
  for (std::size_t i = 0; i < in.parents.size(); ++i) {
    const M4& above = in.parents[i] < 0 ? no_motion : bound.inverse_binds[in.parents[i]];
    if (!on_grid(bound.inverse_binds[i]) ||
        !same(times(in.locals[i], bound.inverse_binds[i]), above)) {
      return {};
    }
  }

  const auto out = caller.run<ops::SkinPalette>(bound);
  if (!out || !out->palette) {
    return {};
  }
  return std::all_of(out->palette->begin(), out->palette->end(),
                     [](const M4& matrix) { return same(matrix, no_motion); });
}

/// Parents come first. A `chain` has no branch.
Def::In skeleton(Draw& draw, int joints, M4 (*bone)(Draw&), bool chain = false) {
  Def::In in;
  for (int i = 0; i < joints; ++i) {
    in.locals.push_back(bone(draw));
    in.parents.push_back(chain ? i - 1 : draw.integer(-1, i - 1));
    in.inverse_binds.push_back(bone(draw));
  }
  return in;
}

Def::Build skeletons_of(M4 (*bone)(Draw&)) {
  return [bone](Draw& draw) { return skeleton(draw, draw.integer(1, 4), bone); };
}

Def::In shuffled(Draw& draw, const Def::In& in) {
  std::vector<int> place(in.parents.size());
  std::iota(place.begin(), place.end(), 0);
  do {
    draw.shuffle(place);
  } while (std::is_sorted(place.begin(), place.end()));
  return reordered(in, place);
}

Def::In with_top_parent(Draw& draw, bool exists) {
  const int joints = draw.integer(1, 5);
  Def::In in = skeleton(draw, joints, rigid_bone, true);
  in.parents[0] = exists ? draw.integer(0, joints - 1) : draw.pick({-2, joints, joints + 1000});
  return in;
}

M4 uneven_bone(Draw& draw) { return scaled_bone(draw, positive_scale(draw)); }
M4 mirrored_bone(Draw& draw) { return scaled_bone(draw, {draw.sign(), -1, 1}); }
M4 flat_bone(Draw& draw) { return scaled_bone(draw, draw.pick<V3>({{}, {1, 0, 1}, {1, 1, 1}})); }

}  // namespace

Operation define() {
  return Def("Each joint's global transform times its inverse bind.", answer)
      .bounded(bounds::skin_palette_ulps,
               "the entry, plus 8 n epsilon of the product of its n factors' magnitudes")
      .cost(60)
      .kinds({Kind::ok}, {Kind::bad_hierarchy})
      .malformed([](const Def::In& in) -> std::string_view {
        const std::size_t joints = in.parents.size();
        return in.locals.size() == joints && in.inverse_binds.size() == joints
                   ? ""
                   : "locals, parents and inverse_binds must have the same length";
      })
      .regime("random", skeletons_of(rigid_bone))
      .regime("grid", skeletons_of(grid_bone))
      .regime("non_uniform", skeletons_of(uneven_bone))
      .regime("mirrored", skeletons_of(mirrored_bone))
      .regime("zero_scale", skeletons_of(flat_bone))
      .regime("shear", skeletons_of(sheared_bone))
      .regime("bind_pose",
              [](Draw& draw) {
                const auto bone = draw.one_in(2) ? grid_bone : rigid_bone;
                return bound_as_posed(skeleton(draw, draw.integer(1, 4), bone));
              })
      .regime("deep",
              [](Draw& draw) { return skeleton(draw, draw.integer(8, 20), rigid_bone, true); })
      .regime(
          "branching",
          [](Draw& draw) { return shuffled(draw, skeleton(draw, draw.integer(5, 10), grid_bone)); })
      .regime(child_first,
              [](Draw& draw) {
                return shuffled(draw, skeleton(draw, draw.integer(2, 4), rigid_bone, true));
              })
      .regime(cycle, [](Draw& draw) { return with_top_parent(draw, true); })
      .regime(bad_parent, [](Draw& draw) { return with_top_parent(draw, false); })
      .relation("joint_order", "depends on the order of the joints", ignores_order)
      .relation("bind_pose", "does not give the identity in the bind pose", bind_pose_is_identity)
      .fix({"child_first", "joint_order"},
           "A child that is listed before its parent reads an unset matrix. Visit parents "
           "first, or sort the joints when loading.")
      .fix(
          "Multiply the parent's global transform, the local one and the inverse bind in "
          "that order, and keep long chains in double.");
}

}  // namespace plumbline::properties::skin_palette
