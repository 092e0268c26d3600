#include "equiv/report/proof_json.hpp"

#include <fmt/format.h>

#include "equiv/report.hpp"
#include "format/members.hpp"
#include "format/records.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;
using format::Json;

Json size_json(std::optional<Number> steps, const Scale& scale) {
  // The size of the least int64 does not fit an int64.
  return steps ? integer_json(std::min(*steps * scale.step, largest_of(Type::i64))) : Json();
}

Json line_json(const prove::SourceLine& place) {
  return place.line == 0 ? Json()
                         : Json::object()
                               .add("file", Json::of(place.file))
                               .add("line", Json::count(place.line))
                               .add("text", Json::of(place.text()));
}

void add_obstacle(Json& json, const prove::Obstacle& obstacle) {
  const std::string place = obstacle.place.line == 0 ? "" : ", at " + obstacle.place.name();
  json.add("reason", Json::of(obstacle.what + place)).add("at", line_json(obstacle.place));
}

Json limit_json(const prove::Limit& limit) {
  Json json = Json::object().add("cause", Json::of(limit.cause)).add("at", line_json(limit.place));
  if (!limit.what.empty()) {
    return json.add("what", Json::of(limit.what));
  }
  return json.add("used_at", limit.use == limit.place ? Json() : line_json(limit.use))
      .add("expression", limit.expression.empty() ? Json() : Json::of(limit.expression))
      .add("bits", Json::count(limit.bits))
      .add("bits_needed", Json::count(limit.bits_beyond))
      .add("bits_for_all", Json::count(limit.bits_for_all))
      .add("negative", Json::flag(limit.is_negative));
}

Json widening_json(const prove::Widening& widening, const Scale& scale) {
  return Json::object()
      .add("variable", widening.variable.empty() ? Json() : Json::of(widening.variable))
      .add("lines", format::array_of(widening.lines, line_json))
      .add("bits", Json::count(widening.bits))
      .add("range", size_json(widening.range, scale));
}

/// Why not even the smallest input is safe.
prove::Obstacle no_range(const prove::Limit& limit) {
  const std::string what = !limit.what.empty()         ? limit.what
                           : limit.cause == "rounding" ? "rounds"
                                                       : "overflows";
  return {"there is no range, since it " + what + " even on the smallest input", limit.place};
}

}  // namespace

Json input_json(const Target& target, const Record& in) {
  return format::write_record(in, target.op->inputs, target.type);
}

Json output_json(const Target& target, const Record& out) {
  return format::write_record(out, target.op->outputs, target.type);
}

Json proof_json(const Target& target, const Scale& scale, const prove::RangeProof& proof) {
  Json json = Json::object().add("range", size_json(proof.range, scale));
  if (proof.obstacle) {
    add_obstacle(json, *proof.obstacle);
    return json;
  }
  if (!proof.range) {
    prove::Obstacle obstacle = no_range(proof.limit.value());
    obstacle.what = proof.witness ? obstacle.what : "no range could be shown to be safe";
    add_obstacle(json, obstacle);
    return json;
  }

  json.add("paths", Json::count(proof.paths))
      .add("rounds_quotient", Json::flag(proof.rounds_quotient))
      .add("assumes_order", Json::flag(proof.assumes_order));
  if (proof.limit) {
    json.add("tight", Json::flag(proof.witness && proof.witness_size <= *proof.range + 1))
        .add("limit", limit_json(*proof.limit));
  }
  if (proof.widening) {
    json.add("widen", widening_json(*proof.widening, scale));
  }
  if (proof.witness) {
    json.add("witness", input_json(target, *proof.witness))
        .add("witness_size", size_json(proof.witness_size, scale));
  }
  return json;
}

Json comparison_json(std::string_view other, const Scale& scale, std::optional<Number> range,
                     const prove::Comparison& comparison) {
  Json json = Json::object()
                  .add("with", Json::of(other))
                  .add("same", comparison.obstacle ? Json() : Json::flag(!comparison.witness))
                  .add("range", size_json(range, scale));
  if (comparison.obstacle) {
    add_obstacle(json, *comparison.obstacle);
  }
  return json.add("may_decline", Json::flag(comparison.may_decline));
}

std::vector<Loss> differences_in(const std::vector<FunctionSummary>& summaries) {
  std::vector<Loss> differences;
  for (const FunctionSummary& summary : summaries) {
    for (const Json& compared :
         summary.proof ? format::items_at(*summary.proof, "compared") : std::span<const Json>()) {
      if (const Json* witness = compared.find("witness");
          witness != nullptr && !format::is_set(compared, "wrong")) {
        differences.push_back(
            {summary.subject, summary.target, difference_check,
             fmt::format("differs from its {} version at {}", format::text_at(compared, "with"),
                         input_text(*witness, summary.target.type, summary.scale))});
      }
    }
  }
  return differences;
}

}  // namespace plumbline::equiv
