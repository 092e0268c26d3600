#include "rig/output/metrics.hpp"

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

#include "format/numbers.hpp"
#include "report/text.hpp"

namespace plumbline::rig {
namespace {

using format::Json;

struct UnitWords {
  /// In the JSON result, and after a number in a sentence.
  std::string_view unit, suffix;
};

UnitWords words_of(Quantity quantity) {
  constexpr std::array<UnitWords, 5> words{{{"number", ""},
                                            {"index", ""},
                                            {"units", " units"},
                                            {"degrees", " degrees"},
                                            {"share", "%"}}};
  return words[static_cast<std::size_t>(quantity)];
}

std::string amount_text(const Metric& metric, double x) {
  return report::quantity_text(x, words_of(metric.quantity).unit);
}

std::string with_unit(const Metric& metric, double x) {
  return amount_text(metric, x) + std::string(words_of(metric.quantity).suffix);
}

bool is_neutral(const Metric& metric, double x) {
  return metric.neutral && amount_text(metric, x) == amount_text(metric, *metric.neutral);
}

std::string range_text(const Metric& metric, const Range& range) {
  if (metric.name.empty() || range.empty() ||
      (is_neutral(metric, range.least) && is_neutral(metric, range.greatest))) {
    return "";
  }
  const std::string least = amount_text(metric, range.least);
  return fmt::format("; {} {}{}", metric.name,
                     least == amount_text(metric, range.greatest) ? "" : least + " to ",
                     with_unit(metric, range.greatest));
}

/// Those that the check has, with the size first.
std::vector<std::pair<Metric, double>> metrics_of(const Check& check,
                                                  const AffectedPlace& affected) {
  std::vector<std::pair<Metric, double>> metrics{{check.size, affected.size}};
  for (std::size_t i = 0; i < most_values; ++i) {
    metrics.emplace_back(check.values[i], affected.values[i]);
  }
  std::erase_if(metrics, [](const auto& metric) { return metric.first.name.empty(); });
  return metrics;
}

}  // namespace

std::string_view noun_of(const Issue& issue) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> nouns{
      {{"node", "nodes"}, {"joint", "joints"}, {"key", "keys"}, {"vertex", "vertices"}}};
  const auto [one, many] = nouns[static_cast<std::size_t>(issue.check->counts)];
  return issue.count == 1 ? one : many;
}

std::string summary_of(const Issue& issue, double model_size) {
  const Check& check = *issue.check;
  std::string text = fmt::format("{} {}", issue.count, noun_of(issue));
  for (std::size_t i = 0; i < most_values; ++i) {
    text += range_text(check.values[i], issue.values[i]);
  }
  if (check.size.name.empty() || is_neutral(check.size, issue.size)) {
    return text;
  }
  text += fmt::format("; {} {}{}", check.size.name, issue.count == 1 ? "" : "up to ",
                      with_unit(check.size, issue.size));
  if (check.size.quantity == Quantity::length && model_size > 0) {
    text += fmt::format(", {}% of the model's size",
                        report::quantity_text(issue.size / model_size, "share"));
  }
  return text;
}

std::string metrics_text(const Check& check, const AffectedPlace& affected) {
  std::string text;
  for (const auto& [metric, x] : metrics_of(check, affected)) {
    if (!std::isnan(x)) {
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", metric.name, with_unit(metric, x));
    }
  }
  return text;
}

Json extremes_json(const Issue& issue) {
  Json object = Json::object();
  if (!issue.check->size.name.empty()) {
    object.add("measure", Json::of(issue.check->size.name)).add("size", number_json(issue.size));
  }
  if (!issue.check->values[0].name.empty() && !issue.values[0].empty()) {
    object.add("values", Json::of(issue.check->values[0].name))
        .add("least", number_json(issue.values[0].least))
        .add("greatest", number_json(issue.values[0].greatest));
  }
  return object;
}

Json units_json(const Check& check) {
  Json object = Json::object();
  for (const auto& entry : metrics_of(check, {})) {
    object.add(entry.first.name, Json::of(words_of(entry.first.quantity).unit));
  }
  return object;
}

Json metrics_json(const Check& check, const AffectedPlace& affected) {
  Json object = Json::object();
  for (const auto& [metric, x] : metrics_of(check, affected)) {
    object.add(metric.name, float_json(x));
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
