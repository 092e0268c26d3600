#include "scan/probing/roles.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace plumbline::scan {
namespace {

constexpr std::string_view angle_words = "angle* rad radians theta phi yaw pitch roll euler*";
constexpr std::string_view tolerance_words = "eps* toleran* tol threshold ulps";
constexpr std::string_view rotation_words =
    "rot rotation* rotate* quat* euler* axis angle* tr rigid orthonormal orientation basis look*";

/// The code of a role, with {} for its name.
using Pattern = std::string_view;

constexpr Pattern point_role = "pl::point({})";
constexpr Pattern points_role = "pl::list(pl::point({}))";
constexpr Pattern rotation_role = "pl::rotation({})";

struct ByName {
  std::string_view words;
  Pattern role;
};

/// Empty if no row has a word of the name.
Pattern named_role(const Words& words, std::initializer_list<ByName> table) {
  for (const ByName& row : table) {
    if (has_any(words, row.words)) {
      return row.role;
    }
  }
  return {};
}

Pattern scalar_role(const Function& function, const Part& part, const Traits& traits) {
  const Pattern named = named_role(
      part.words, {{tolerance_words, "pl::number({}, 1e-7, 1e-5)"},
                   {"cos cosine sin sine", "pl::number({}, -1, 1)"},
                   {"period step cell* speed mass dt duration rate", "pl::number({}, 0.001, 100)"},
                   {"fov*", "pl::number({}, 0.1, 3)"},
                   {"deg degrees", "pl::number({}, -360, 360)"},
                   {angle_words, "pl::angle({})"},
                   {"aspect", "pl::number({}, 0.25, 4)"},
                   {"eta ior", "pl::number({}, 0.5, 2)"},
                   {"near far", "pl::number({}, 0.01, 1000)"}});
  if (!named.empty()) {
    return named;
  }
  if (traits.scales_with_points ||
      has_any(part.words, "radius len* dist* width height size extent* half thickness")) {
    return "pl::length({})";
  }

  // Beside vectors, a number with a size of its own is usually a fraction.
  const bool has_vectors =
      std::ranges::any_of(function.inputs(), [](const Part* input) { return input->count > 1; });
  return (traits.has_fixed_size && has_vectors) ||
                 has_any(part.words, "t alpha amount blend fraction weight")
             ? "pl::parameter({})"
             : "pl::number({})";
}

Pattern vector_role(const Function& function, const Part& part, const Traits& traits) {
  const bool are_angles = has_any(part.words, "angles euler*") ||
                          (traits.has_fixed_size && has_any(function.words, "euler*"));
  if (are_angles || has_any(part.words + part.outer_words, "color* colour* rgb* hsv")) {
    return are_angles ? "pl::list(pl::angle({}))" : "pl::list(pl::parameter({}))";
  }
  if (part.count == 4) {
    return traits.has_fixed_size ? "pl::list(pl::parameter({}))" : "pl::list(pl::number({}))";
  }
  if (traits.moves) {
    return point_role;
  }

  const bool asks_for_unit = has_any(function.comment_words, "unit normalized normalised");
  const Pattern named = named_role(
      part.words,
      {{"normal* axis n unit up forward tangent",
        traits.ignores_length && !asks_for_unit ? "pl::direction({})" : "pl::unit({})"},
       {"dir direction", traits.scales && !asks_for_unit ? "pl::direction({})" : "pl::unit({})"},
       {"scale*", "pl::list(pl::number({}, 0.1, 10))"},
       {"extent* half size", "pl::list(pl::length({}))"},
       {"origin orig pos* point* p center centre eye vertex min* max*", point_role}});
  if (!named.empty()) {
    return named;
  }
  if (traits.is_normalised_inside || has_any(part.words, "vel* omega angular force torque")) {
    return "pl::offset({})";
  }
  if (traits.has_fixed_size || has_any(part.outer_words, "rot")) {
    return "pl::unit({})";
  }
  return traits.ignores_length ? "pl::direction({})" : "pl::offset({})";
}

bool is_rotation(const Function& function, const Part& part) {
  const std::vector<const Part*> outputs = function.outputs();
  const auto is_quaternion = [](const Part* output) { return output->sort == Sort::quaternion; };
  return has_any(part.words + function.words, rotation_words) ||
         (outputs.size() == 1 && is_quaternion(outputs.front()));
}

Pattern role_of(const Function& function, const Part& part, const Traits& traits) {
  switch (part.sort) {
    case Sort::scalar:
      return scalar_role(function, part, traits);
    case Sort::vector:
      return vector_role(function, part, traits);
    case Sort::quaternion:
      return rotation_role;
    case Sort::points:
      return points_role;
    case Sort::plane:
      return "pl::plane({})";
    case Sort::matrix:
      return is_rotation(function, part) ? rotation_role : "pl::transform({})";
    default:
      return "pl::list(pl::number({}))";
  }
}

}  // namespace

std::vector<GuessedRole> roles_of(const Function& function, const std::vector<Traits>& traits) {
  const std::vector<const Part*> inputs = function.inputs();
  const bool is_in_space = std::ranges::any_of(inputs, [](const Part* part) {
    return part->sort == Sort::plane || (part->sort == Sort::vector && part->count == 3) ||
           (part->sort == Sort::points && part->count % 3 == 0);
  });

  std::vector<GuessedRole> roles;
  for (const Part* part : inputs) {
    const std::string name = '"' + part->name + '"';
    if (!part->is_real()) {
      roles.push_back({fmt::format("pl::integer({}, {}, {})", name, part->low, part->high)});
      continue;
    }

    // The points of one scene have one dimension.
    Pattern role = role_of(function, *part, traits[function.place_of(part)]);
    if ((role == point_role || role == points_role) && part->count % 3 != 0 && is_in_space) {
      role = part->sort == Sort::points ? "pl::list(pl::offset({}))" : "pl::offset({})";
    }
    roles.push_back(
        {fmt::format(fmt::runtime(role), name), part->count == 16 && role == rotation_role});
  }
  return roles;
}

bool compares_with_a_tolerance(const Function& function) {
  const auto is_tolerance = [](const Part* part) { return has_any(part->words, tolerance_words); };
  const bool is_documented = has_any(function.comment_words, "eps* toleran* approx*") &&
                             !has_any(function.comment_words, "no without exact*");
  const bool is_named =
      has_any(function.words,
              "eps* eq eqv equal* nearly close approx* almost similar normalized") ||
      (has_any(function.words, "near") && has_any(function.words, "is zero"));
  return std::ranges::none_of(function.outputs(), &Part::is_real) &&
         (is_named || is_documented || std::ranges::any_of(function.inputs(), is_tolerance));
}

}  // namespace plumbline::scan
