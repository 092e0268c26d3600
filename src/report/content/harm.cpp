#include "report/content/harm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "format/members.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;
using namespace format;

/// Beyond this, a share says no more than "larger than the scene".
constexpr int largest_stated_share = 1000;

Deviation deviation_in(const Json& example) {
  const Json* harm = example.find("harm");
  if (harm == nullptr) {
    return {optional_number(example, "error"), Unit::none, 0};
  }
  return {optional_number(*harm, "size"),
          static_cast<Unit>(look_up(text_at(*harm, "unit"), unit_names(), "unit")),
          optional_number(*harm, "share")};
}

Exposure exposure_in(const Json& finding) {
  const Json* harm = finding.find("harm");
  return harm == nullptr
             ? Exposure::unknown
             : static_cast<Exposure>(look_up(text_at(*harm, "input"), exposure_names(), "input"));
}

/// From here on, a number has an exponent.
constexpr Number least_huge_size = 1e6L;

/// To three digits, such as 0.0106, 1430 and 1.51e18.
std::string readable_size(Number size) {
  std::string text = error_size_text(size);
  const std::size_t plus = text.find('+');
  if (plus == std::string::npos) {
    return text;
  }
  return size < least_huge_size ? fmt::format("{:.0f}", std::stod(text))
                                : text.erase(plus, text[plus + 1] == '0' ? 2 : 1);
}

/// The error of an invariant is not the distance to the right answer, so this says what it is.
std::string_view measure_text(const Json& finding, Unit unit) {
  static const std::map<std::string_view, std::string_view> distances{
      {"on_all", " from one of the planes"},
      {"on_plane", " from the plane"},
      {"on_both", " from one of the shapes"},
      {"end_on_both", " from one of the shapes"},
      {"on_surface", " from the surface"},
      {"every_corner", " from a plane of the missing corner"},
      {"gap", " wide"},
      {"overlap", " wide"},
      {"outside", " wide"},
      {"missing_piece", " from the nearest edge of the input"},
      {"extra_piece", " from the nearest edge of the input"},
      {"comes_nearest", " further from the target than the tolerance or the reach allows"}};
  if (optional_text(finding, "class") != "invariant") {
    return {};
  }
  const auto found = distances.find(optional_text(finding, "check"));
  return unit == Unit::world && found != distances.end() ? found->second : " from keeping the rule";
}

std::string share_text(Number share) {
  if (share >= 2) {
    return share > largest_stated_share
               ? "over " + fmt::to_string(largest_stated_share) + " times the size of"
               : readable_size(share) + " times the size of";
  }
  if (share < visible_share) {
    return fmt::format("{:.1e} of", static_cast<double>(share));
  }
  return percent_text(static_cast<double>(100 * share)) + " of";
}

}  // namespace

std::string amount_text(Number size, Unit unit) {
  constexpr std::array<std::string_view, 3> nouns{"", " unit", " degree"};
  const std::string number = unit == Unit::degrees && size >= 10 && size < 1e4
                                 ? fmt::format("{:.0f}", static_cast<double>(size))
                                 : readable_size(size);
  return fmt::format("{}{}{}", number, nouns[static_cast<std::size_t>(unit)],
                     unit == Unit::none || number == "1" ? "" : "s");
}

std::string error_amount(const Json& example) {
  const auto [size, unit, share] = deviation_in(example);
  return size <= 0 ? "" : amount_text(size, unit).append(measure_text(example, unit));
}

std::string error_share(const Json& example) {
  const auto [size, unit, share] = deviation_in(example);
  return size > 0 && unit == Unit::world && share > 0 ? share_text(share) + " the scene" : "";
}

std::string harm_text(const Json& example) {
  const std::string share = error_share(example);
  return error_amount(example) + (share.empty() ? "" : ", " + share);
}

std::string error_text(const Json& finding) {
  const Json* worst = finding.find("worst");
  const Deviation shown = deviation_in(finding);
  const Deviation largest = worst != nullptr ? deviation_in(*worst) : shown;
  const bool is_worse =
      shown.size > 0 && largest.unit == shown.unit && largest.size > shown.size &&
      largest.share >= shown.share &&
      amount_text(largest.size, largest.unit) != amount_text(shown.size, shown.unit);
  if (!is_worse) {
    return harm_text(finding);
  }

  // The amount of a huge error would say nothing, so only its share is given, if that is news.
  const bool is_huge = largest.unit == Unit::world && largest.share > 0 &&
                       (largest.share > largest_stated_share || largest.size >= least_huge_size);
  const std::string at_worst = is_huge ? error_share(*worst) : harm_text(*worst);
  return harm_text(finding) + (at_worst == error_share(finding) ? "" : "; at worst " + at_worst);
}

std::string exposure_text(const Json& finding) {
  switch (exposure_in(finding)) {
    case Exposure::everyday:
      return is_everyday(finding) ? "on everyday input" : "on everyday input, too slightly to see";
    case Exposure::special:
      return "in special positions, which are common on a grid";
    case Exposure::extreme_size:
      return "at very small or very large sizes";
    case Exposure::near_degenerate: {
      const double clearance = optional_number(member(finding, "harm"), "clearance");
      return clearance > 0
                 ? fmt::format("within about {:.1g}% of a degenerate input", 100 * clearance)
                 : "at a degenerate input, or within rounding of one";
    }
    default:
      return {};
  }
}

bool is_everyday(const Json& finding) {
  return exposure_in(finding) == Exposure::everyday && deviation_in(finding).is_visible();
}

}  // namespace plumbline::report
