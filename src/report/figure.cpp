#include "report/figure.hpp"

#include <fmt/format.h>

#include <cmath>

namespace plumbline::report {

std::string figure_text(double x, std::string_view unit) {
  x = unit == "share" ? 100 * x : x + 0.0;
  if (unit == "index" || (std::fabs(x) >= 100 && std::fabs(x) < 1e7)) {
    return fmt::format("{:.0f}", x);
  }
  if (unit == "degrees") {
    return fmt::format("{:.3g}", std::round(100 * x) / 100);
  }

  // A sum of weights that is 1.002 must not read as 1.
  return fmt::format("{:.{}g}", x, unit == "number" ? 4 : 3);
}

}  // namespace plumbline::report
