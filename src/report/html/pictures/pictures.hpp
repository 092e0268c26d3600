// The pictures of one finding, from its members in the JSON result. Each is empty where the finding
// has nothing of the kind to show, and throws InputError if a member is malformed.
#pragma once

#include <cmath>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "report/html/scene/svg.hpp"

namespace plumbline::report::html {

/// If not, the operation is drawn from its fields' roles, which its findings must then state.
bool has_own_picture(std::string_view op);

/// The case, with the right answer and the subject's. A failed relation, input that is not finite
/// and a list of over 200 items are not drawn.
Picture case_picture(const format::Json& finding);

/// Both answers to a case, for the table that sets them side by side.
struct Answers {
  format::Json got, right;

  /// The output that the finding is about, and one whose right value is only one of many.
  std::string wrong_output, example{};
};

/// Adds the outputs that the operation's picture shows and its answers lack, if there are any.
void complete_answers(const format::Json& finding, Answers& answers);

/// The subject's decisions on the neighbouring numbers, and where the right decision changes.
Picture ulp_map(const format::Json& finding, const format::Json& row);

/// The function's errors against nearness to degeneracy, and the allowance.
Picture error_plot(const format::Json& finding, const format::Json& row);

/// The posed model, with the vertices of a fault or a remark marked.
Picture mesh_picture(const format::Json& finding);

/// For reading the measurements that a result stores for its pictures.
inline void require(bool condition) {
  if (!condition) {
    throw InputError("a picture's data is malformed");
  }
}

inline Number finite_number(const format::Json& value) {
  const Number x = format::read_number(value, Type::f64);
  require(std::isfinite(x));
  return x;
}

/// The type whose digits a finding's numbers are shown with.
inline Type shown_type(const format::Json& finding) {
  return format::text_at(finding, "type") == "f32" ? Type::f32 : Type::f64;
}

}  // namespace plumbline::report::html
