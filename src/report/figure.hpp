// A model's figures as people read them.
#pragma once

#include <string>
#include <string_view>

namespace plumbline::report {

/// Without its unit, which is one of those in a finding's `units`. A share becomes a percentage.
std::string figure_text(double x, std::string_view unit);

}  // namespace plumbline::report
