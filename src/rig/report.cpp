#include "rig/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>

#include "format/numbers.hpp"
#include "report/text.hpp"
#include "rig/cases.hpp"
#include "rig/sketch.hpp"

namespace plumbline::rig {
namespace {

using format::Json;

/// What stands for the subject in a finding about the model itself.
constexpr std::string_view model_subject = "model";

/// Each takes up to about 50 kB.
constexpr std::size_t most_sketches = 12;

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string count_text(const Observation& seen) {
  switch (seen.check->unit) {
    case Unit::node:
      return counted(seen.count, "node", "nodes");
    case Unit::key:
      return counted(seen.count, "key", "keys");
    default:
      return counted(seen.count, "vertex", "vertices");
  }
}

std::string observation_text(const Model& model, const Observation& seen) {
  const Check& check = *seen.check;
  std::string figures = count_text(seen);
  if (!check.values.empty()) {
    figures += fmt::format("; {} {:#.3g}", check.values, seen.least_value);
    figures += seen.greatest_value > seen.least_value
                   ? fmt::format(" to {:#.3g}", seen.greatest_value)
                   : "";
  }
  if (!check.size.empty()) {
    figures += fmt::format("; {} up to {:.3g}", check.size, seen.size);
  }
  return fmt::format("  {:7} {} ({})\n          {} {}\n",
                     check.severity == Severity::fault ? "FAULT" : "remark", check.symptom, figures,
                     check.size.empty() ? "first at" : "worst at",
                     report::printable(describe(model, seen.place)));
}

Json number_json(double x) {
  return format::write_number(std::clamp(x, -DBL_MAX, DBL_MAX), check::Type::f64);
}

void add_named(Json& object, const std::string& key, int index, const std::string& name) {
  object.add(key, Json::count(index));
  if (!name.empty()) {
    object.add(key + "_name", Json::of(name));
  }
}

Json place_json(const Model& model, const Place& place) {
  Json object = Json::object();
  if (place.vertex) {
    const int mesh = model.instances[place.vertex->instance].mesh;
    add_named(object, "mesh", mesh, model.meshes[mesh].name);
    object.add("primitive", Json::count(place.vertex->primitive))
        .add("vertex", Json::count(place.vertex->index));
  }
  if (place.skin != none) {
    object.add("skin", Json::count(place.skin));
  }
  if (place.node != none) {
    add_named(object, "node", place.node, model.nodes[place.node].name);
  }
  if (place.skin != none && place.node != none) {
    const std::vector<int>& joints = model.skins[place.skin].joints;
    object.add("joint",
               Json::count(std::find(joints.begin(), joints.end(), place.node) - joints.begin()));
  }
  if (const int animation = place.moment.animation; animation != none) {
    add_named(object, "animation", animation, model.animations[animation].name);
    object.add("time", number_json(place.moment.time));
  }
  return object;
}

/// A hash of the check, and of the primitive if it counts vertices.
std::string id_of(const Model& model, const Observation& seen) {
  std::string key = fmt::format("{}/{}", model_subject, seen.check->name);
  if (seen.check->unit == Unit::vertex) {
    const VertexPlace& vertex = *seen.place.vertex;
    key += fmt::format("/{}/{}", model.instances[vertex.instance].mesh, vertex.primitive);
  }
  const std::uint64_t hash = check::stable_hash(key);
  return fmt::format("{:012x}", (hash ^ hash >> 48) % (1ULL << 48));
}

check::Case case_at(const Model& model, const Place& place) {
  return case_of(model, Pose(model, place.moment), *place.vertex, check::Type::f32);
}

Json figures_json(const Observation& seen) {
  Json object = Json::object();
  if (!seen.check->size.empty()) {
    object.add("measure", Json::of(seen.check->size)).add("size", number_json(seen.size));
  }
  if (!seen.check->values.empty()) {
    object.add("values", Json::of(seen.check->values))
        .add("least", number_json(seen.least_value))
        .add("greatest", number_json(seen.greatest_value));
  }
  return object;
}

Json observation_json(const Model& model, const Observation& seen) {
  const Check& check = *seen.check;
  Json object = Json::object();
  object.add("id", Json::of(id_of(model, seen)))
      .add("subject", Json::of(model_subject))
      .add("op", Json::of("skin_vertex"))
      .add("type", Json::of("f32"))
      .add("check", Json::of(check.name))
      .add("class", Json::of(check.name.ends_with("not_finite") ? "non_finite" : "invariant"))
      .add("count", Json::count(seen.count))
      .add("symptom", Json::of(check.symptom))
      .add("stage", Json::of(stage_names[static_cast<std::size_t>(check.stage)]))
      .add("origin", Json::of(describe(model, seen.place)))
      .add("where", place_json(model, seen.place))
      .add("got", figures_json(seen));

  if (seen.place.vertex) {
    const auto [target, in] = case_at(model, seen.place);
    object.add("case", format::write_case(target, in))
        .add("exact", format::write_record(target.op->truth(target.type, in).nearest(),
                                           target.op->outputs, target.type));
  }
  return object;
}

std::string case_line(const check::Case& content, const std::string& id, const std::string& note) {
  Json head = Json::object();
  head.add("id", Json::of(id)).add("note", Json::of(note));
  return format::write_case(content.target, content.in, format::Digits::exact, std::move(head))
             .dump() +
         "\n";
}

}  // namespace

std::string stage_report(const Model& model, const Inspection& inspection) {
  std::string text =
      model.instances.empty()
          ? "The model has no skin on any mesh, so only its nodes and keys were checked.\n\n"
          : fmt::format("{}, {}, {}, {}\n\n",
                        counted(inspection.vertices, "skinned vertex", "skinned vertices"),
                        counted(inspection.joints, "joint", "joints"),
                        counted(model.animations.size(), "animation", "animations"),
                        counted(inspection.moments.size(), "pose", "poses"));

  for (std::size_t i = 0; i < stage_names.size(); ++i) {
    const auto stage = static_cast<Stage>(i);
    std::string body;
    for (const Observation& seen : inspection.observations) {
      body += seen.check->stage == stage ? observation_text(model, seen) : "";
    }
    if (!model.instances.empty() || stage == Stage::bones || !body.empty()) {
      text += std::string(stage_names[i]) + (body.empty() ? ": sound\n" : ":\n" + body);
    }
  }
  return text + "\n";
}

std::string verdict_of(const Inspection& inspection) {
  return fmt::format("The model has {} and {}.\n",
                     counted(inspection.count(Severity::fault), "fault", "faults"),
                     counted(inspection.count(Severity::remark), "remark", "remarks"));
}

void add_to_result(const Model& model, const Inspection& inspection, Json& result) {
  const auto place = std::find(result.keys.begin(), result.keys.end(), "findings");
  Json& findings = result.items.at(static_cast<std::size_t>(place - result.keys.begin()));
  Json remarks = Json::array();
  std::size_t sketches = 0;
  for (const Severity severity : {Severity::fault, Severity::remark}) {
    Json& list = severity == Severity::fault ? findings : remarks;
    for (const Observation& seen : inspection.observations) {
      if (seen.check->severity == severity) {
        Json& object = list.items.emplace_back(observation_json(model, seen));
        if (seen.place.vertex && sketches++ < most_sketches) {
          object.add("mesh", sketch_json(model, seen));
        }
      }
    }
  }

  Json figures = Json::object();
  figures.add("vertices", Json::count(inspection.vertices))
      .add("joints", Json::count(inspection.joints))
      .add("bad_weight_sums", Json::count(inspection.bad_weight_sums))
      .add("skins", Json::count(model.skins.size()))
      .add("animations", Json::count(model.animations.size()))
      .add("poses", Json::count(inspection.moments.size()));
  result.add("remarks", std::move(remarks)).add("rig", std::move(figures));
}

std::string saved_cases(const Model& model, const Inspection& inspection,
                        const check::Result& result) {
  std::string lines;
  for (const Observation& seen : inspection.observations) {
    if (seen.place.vertex) {
      lines += case_line(case_at(model, seen.place), id_of(model, seen),
                         fmt::format("{}: {}", seen.check->symptom, describe(model, seen.place)));
    }
  }
  for (const check::Finding& finding : result.findings) {
    lines += case_line(
        {finding.target, finding.worst.trial.in}, finding.id(),
        fmt::format("{} {}: {}", finding.subject, finding.fault().symptom, finding.worst.origin));
  }
  return lines;
}

}  // namespace plumbline::rig
