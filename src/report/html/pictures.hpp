// The pictures of one finding, from its members in the JSON result. Each is empty where the finding
// has nothing of the kind to show, and throws InputError if a member is malformed.
#pragma once

#include "report/html/svg.hpp"

namespace plumbline::report::html {

/// If not, the operation is drawn from its fields' roles, which its findings must then state.
bool has_own_picture(std::string_view op);

/// The case, with the right answer and the subject's.
Picture case_picture(const format::Json& finding);

/// For a chain, whose right answer is seldom one pose. Gives that answer `joints` if it has none,
/// and both answers a `tip`.
void add_right_pose(const format::Json& finding, format::Json& got, format::Json& right);

/// The subject's decisions on the neighbouring numbers, and where the right decision changes.
Picture ulp_map(const format::Json& finding, const format::Json& row);

/// The function's errors against nearness to degeneracy, and the allowance.
Picture error_plot(const format::Json& finding, const format::Json& row);

/// The posed model, with the vertices of a fault or a remark marked.
Picture mesh_picture(const format::Json& finding);

}  // namespace plumbline::report::html
