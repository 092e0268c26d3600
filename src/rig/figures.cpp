#include "rig/figures.hpp"

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

#include "format/numbers.hpp"
#include "report/figure.hpp"

namespace plumbline::rig {
namespace {

using format::Json;

struct Wording {
  /// In the JSON result, and after a number in a sentence.
  std::string_view unit, suffix;
};

Wording wording_of(Quantity quantity) {
  constexpr std::array<Wording, 5> wordings{{{"number", ""},
                                             {"index", ""},
                                             {"units", " units"},
                                             {"degrees", " degrees"},
                                             {"share", "%"}}};
  return wordings[static_cast<std::size_t>(quantity)];
}

std::string amount_text(const Figure& figure, double x) {
  return report::figure_text(x, wording_of(figure.quantity).unit);
}

std::string with_unit(const Figure& figure, double x) {
  return amount_text(figure, x) + std::string(wording_of(figure.quantity).suffix);
}

bool is_neutral(const Figure& figure, double x) {
  return figure.neutral && amount_text(figure, x) == amount_text(figure, *figure.neutral);
}

std::string range_text(const Figure& figure, const Range& range) {
  if (figure.name.empty() || range.empty() ||
      (is_neutral(figure, range.least) && is_neutral(figure, range.greatest))) {
    return "";
  }
  const std::string least = amount_text(figure, range.least);
  return fmt::format("; {} {}{}", figure.name,
                     least == amount_text(figure, range.greatest) ? "" : least + " to ",
                     with_unit(figure, range.greatest));
}

/// Those that the check has, with the size first.
std::vector<std::pair<Figure, double>> figures_of(const Check& check, const Affected& affected) {
  std::vector<std::pair<Figure, double>> figures{{check.size, affected.size}};
  for (std::size_t i = 0; i < most_values; ++i) {
    figures.emplace_back(check.values[i], affected.values[i]);
  }
  std::erase_if(figures, [](const auto& figure) { return figure.first.name.empty(); });
  return figures;
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string_view noun_of(const Observation& seen) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> nouns{
      {{"node", "nodes"}, {"joint", "joints"}, {"key", "keys"}, {"vertex", "vertices"}}};
  const auto [one, many] = nouns[static_cast<std::size_t>(seen.check->unit)];
  return seen.count == 1 ? one : many;
}

std::string summary_of(const Observation& seen, double model_size) {
  const Check& check = *seen.check;
  std::string text = fmt::format("{} {}", seen.count, noun_of(seen));
  for (std::size_t i = 0; i < most_values; ++i) {
    text += range_text(check.values[i], seen.values[i]);
  }
  if (check.size.name.empty() || is_neutral(check.size, seen.size)) {
    return text;
  }
  text += fmt::format("; {} {}{}", check.size.name, seen.count == 1 ? "" : "up to ",
                      with_unit(check.size, seen.size));
  if (check.size.quantity == Quantity::length && model_size > 0) {
    text += fmt::format(", {}% of the model's size",
                        report::figure_text(seen.size / model_size, "share"));
  }
  return text;
}

std::string figures_text(const Check& check, const Affected& affected) {
  std::string text;
  for (const auto& [figure, x] : figures_of(check, affected)) {
    if (!std::isnan(x)) {
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", figure.name, with_unit(figure, x));
    }
  }
  return text;
}

Json extremes_json(const Observation& seen) {
  Json object = Json::object();
  if (!seen.check->size.name.empty()) {
    object.add("measure", Json::of(seen.check->size.name)).add("size", number_json(seen.size));
  }
  if (!seen.check->values[0].name.empty() && !seen.values[0].empty()) {
    object.add("values", Json::of(seen.check->values[0].name))
        .add("least", number_json(seen.values[0].least))
        .add("greatest", number_json(seen.values[0].greatest));
  }
  return object;
}

Json units_json(const Check& check) {
  Json object = Json::object();
  for (const auto& entry : figures_of(check, {})) {
    object.add(entry.first.name, Json::of(wording_of(entry.first.quantity).unit));
  }
  return object;
}

Json figures_json(const Check& check, const Affected& affected) {
  Json object = Json::object();
  for (const auto& [figure, x] : figures_of(check, affected)) {
    object.add(figure.name, float_json(x));
  }
  return object;
}

Json number_json(double x) {
  return format::write_number(std::clamp(x, -DBL_MAX, DBL_MAX), check::Type::f64);
}

Json float_json(double x) {
  return format::write_short_number(check::round_to(check::Type::f32, x), check::Type::f32);
}

}  // namespace plumbline::rig
