// Adds an inspection to the JSON result, and saves its cases.

#include <fmt/format.h>

#include <algorithm>

#include "format/members.hpp"
#include "report/text.hpp"
#include "rig/cases.hpp"
#include "rig/checks/catalog.hpp"
#include "rig/damage/preview.hpp"
#include "rig/output/metrics.hpp"
#include "rig/output/places.hpp"
#include "rig/report.hpp"

namespace plumbline::rig {
namespace {

using format::Json;

/// What stands for the subject in a finding about the model itself.
constexpr std::string_view model_subject = "model";

/// Each takes up to about 100 kB.
constexpr std::size_t most_previews = 12;

/// Of the channels that were not followed: in a note, and in the JSON result.
constexpr std::size_t most_named_channels = 5;
constexpr std::size_t most_listed_channels = 1000;
constexpr std::size_t longest_pointer = 200;

std::string short_hash(const std::string& key) {
  const std::uint64_t hash = check::stable_hash(key);
  return fmt::format("{:012x}", (hash ^ hash >> 48) % (1ULL << 48));
}

/// A hash of the check, and of the primitive if it counts vertices.
std::string id_of(const Model& model, const Issue& issue) {
  std::string key = fmt::format("{}/{}", model_subject, issue.check->name);
  if (issue.check->counts == Counted::vertex) {
    const VertexPlace& vertex = *issue.place.vertex;
    key += fmt::format("/{}/{}", model.instances[vertex.instance].mesh, vertex.primitive);
  }
  return short_hash(key);
}

/// One check's issues on several primitives are one problem. So are an inverse bind that is
/// not finite and the bones that it spoils.
std::string problem_of(const Inspection& inspection, const Issue& issue) {
  const auto explains = [&](const Issue& other) {
    return other.check == &checks::inverse_bind_not_finite && other.counted == issue.counted;
  };
  const bool explained =
      issue.check == &checks::bone_not_finite && std::ranges::any_of(inspection.issues, explains);
  const Check& cause = explained ? checks::inverse_bind_not_finite : *issue.check;
  return short_hash(fmt::format("problem/{}/{}", model_subject, cause.name));
}

check::Case case_at(const Model& model, const Place& place) {
  return case_of(model, Pose(model, place.moment), *place.vertex, check::Type::f32);
}

Json issue_json(const Model& model, const Inspection& inspection, const Issue& issue) {
  const Check& check = *issue.check;
  Json object = Json::object();
  object.add("id", Json::of(id_of(model, issue)))
      .add("problem", Json::of(problem_of(inspection, issue)))
      .add("subject", Json::of(model_subject))
      .add("op", Json::of("skin_vertex"))
      .add("type", Json::of("f32"))
      .add("check", Json::of(check.name))
      .add("class", Json::of(check.name.ends_with("not_finite") ? "non_finite" : "invariant"))
      .add("count", Json::count(issue.count))
      .add("counts", Json::of(noun_of(issue)))
      .add("symptom", Json::of(check.symptom))
      .add("summary", Json::of(summary_of(issue, inspection.size)))
      .add("fix", Json::of(check.fix))
      .add("stage", Json::of(stage_names[static_cast<std::size_t>(check.stage)]))
      .add("origin", Json::of(describe(model, issue.place)))
      .add("where", place_json(model, issue.place))
      .add("got", extremes_json(issue))
      .add("units", units_json(check));

  if (issue.place.vertex) {
    const auto [target, in] = case_at(model, issue.place);
    object.add("case", format::write_case(target, in))
        .add("exact", format::write_record(target.op->truth(target.type, in).nearest(),
                                           target.op->outputs, target.type));
  }
  return object;
}

Json unfollowed_json(const UnfollowedChannel& channel) {
  Json object = Json::object();
  object.add("animation", Json::count(channel.animation))
      .add("channel", Json::count(channel.channel));
  if (!channel.pointer.empty()) {
    object.add("pointer", Json::of(report::cut_short(channel.pointer, longest_pointer)));
  }
  return object;
}

Json rig_json(const Model& model, const Inspection& inspection) {
  const std::span unfollowed(model.unfollowed.data(),
                             std::min(model.unfollowed.size(), most_listed_channels));
  return Json::object()
      .add("vertices", Json::count(inspection.vertices))
      .add("joints", Json::count(inspection.joints))
      .add("bad_weight_sums", Json::count(inspection.bad_weight_sums))
      .add("skins", Json::count(model.skins.size()))
      .add("animations", Json::count(model.animations.size()))
      .add("poses", Json::count(inspection.moments.size()))
      .add("size", float_json(inspection.size))
      .add("unfollowed", format::array_of(unfollowed, unfollowed_json));
}

std::string unfollowed_note(const Model& model) {
  const std::size_t count = model.unfollowed.size();
  std::string names;
  for (std::size_t i = 0; i < std::min(count, most_named_channels); ++i) {
    const auto& [animation, channel, pointer] = model.unfollowed[i];
    names += fmt::format(
        "{}{} (animation {} channel {})", i == 0 ? "" : ", ",
        pointer.empty() ? "one with no node" : report::cut_short(pointer, longest_pointer),
        animation, channel);
  }
  if (count > most_named_channels) {
    names += fmt::format(" and {} more; the JSON result lists up to {}",
                         count - most_named_channels, most_listed_channels);
  }
  return count == 0 ? ""
                    : fmt::format(
                          "{} not followed: {}. KHR_animation_pointer is followed only to a "
                          "node's translation, rotation, scale and weights.",
                          report::plural(count, "animation channel was", "animation channels were"),
                          names);
}

std::string unlisted_note(const Inspection& inspection) {
  const std::size_t of_fault = listing_limit(inspection, Severity::fault);
  const std::size_t of_remark = listing_limit(inspection, Severity::remark);
  std::uint64_t unlisted = 0;
  for (const Issue& issue : inspection.issues) {
    const std::size_t limit = issue.check->severity == Severity::fault ? of_fault : of_remark;
    unlisted += issue.count - std::min<std::uint64_t>(issue.count, limit);
  }
  return unlisted == 0
             ? ""
             : fmt::format(
                   "{} counted but not listed. A fault or remark lists its worst {} at most, all "
                   "faults together {}, and all remarks {}.",
                   report::plural(unlisted, "affected place is", "affected places are"),
                   most_listed, most_listed_in_faults, most_listed_in_remarks);
}

std::string case_line(const check::Case& content, const std::string& id, const std::string& note) {
  Json head = Json::object();
  head.add("id", Json::of(id)).add("note", Json::of(note));
  return format::write_case(content.target, content.in, format::Digits::exact, std::move(head))
             .dump() +
         "\n";
}

}  // namespace

std::vector<std::string> notes_on(const Model& model, const Inspection& inspection) {
  std::vector<std::string> notes{unfollowed_note(model), unlisted_note(inspection)};
  std::erase(notes, "");
  return notes;
}

void add_to_result(const Model& model, const Inspection& inspection, bool with_previews,
                   Json& result) {
  Json remarks = Json::array();
  std::size_t previews = 0;
  for (const Severity severity : {Severity::fault, Severity::remark}) {
    Json& list = severity == Severity::fault ? format::slot(result, "findings") : remarks;
    const std::size_t limit = listing_limit(inspection, severity);
    for (const Issue& issue : inspection.issues) {
      if (issue.check->severity == severity) {
        Json& object = list.items.emplace_back(issue_json(model, inspection, issue));
        object.add("affected", affected_json(model, inspection, issue, limit));
        if (with_previews && issue.place.vertex && previews++ < most_previews) {
          object.add("mesh", preview_json(model, issue));
        }
      }
    }
  }
  result.add("remarks", std::move(remarks)).add("rig", rig_json(model, inspection));
}

std::string saved_cases(const Model& model, const Inspection& inspection,
                        const check::Result& result) {
  std::string lines;
  for (const Issue& issue : inspection.issues) {
    if (issue.place.vertex) {
      lines += case_line(case_at(model, issue.place), id_of(model, issue),
                         fmt::format("{}: {}", issue.check->symptom, describe(model, issue.place)));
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
