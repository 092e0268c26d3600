// The report for a terminal.

#include <fmt/format.h>

#include <sstream>

#include "report/text.hpp"
#include "rig/affected.hpp"
#include "rig/figures.hpp"
#include "rig/report.hpp"

namespace plumbline::rig {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t label_width = 10;

/// Besides the worst.
constexpr std::size_t most_named_vertices = 10;
constexpr std::size_t most_named_nodes = 4;

/// The label in the margin, and the text broken into lines beside it.
std::string paragraph(std::string_view label, const std::string& text) {
  std::string lines = fmt::format("  {:{}}", label, label_width - 3);
  std::size_t start = 0;
  std::istringstream words(report::printable(text));
  for (std::string word; std::getline(words, word, ' ');) {
    if (lines.size() - start + word.size() >= line_width && lines.size() - start >= label_width) {
      start = lines.size() + 1;
      lines += "\n" + std::string(label_width - 1, ' ');
    }
    lines += " " + word;
  }
  return lines + "\n";
}

std::string line_under(const std::string& text) {
  return std::string(label_width, ' ') + report::printable(text) + "\n";
}

std::string short_name(const Model& model, const Check& check, const Place& place) {
  if (check.unit == Unit::vertex) {
    return std::to_string(place.vertex->index);
  }
  const std::string node = label("node", place.node, model.nodes[place.node].name);
  if (check.unit == Unit::key && place.moment.animation != none) {
    return fmt::format("{} at {:.6g} s", node, place.moment.time);
  }
  return check.unit == Unit::joint && model.skins.size() > 1
             ? fmt::format("{} of skin {}", node, place.skin)
             : node;
}

/// Such as: also vertices 3, 4 and 29 more
std::string others_text(const Model& model, const Observation& seen) {
  const bool by_vertex = seen.check->unit == Unit::vertex;
  const std::size_t named =
      std::min(seen.affected.size(), 1 + (by_vertex ? most_named_vertices : most_named_nodes));

  std::string text = !by_vertex ? "also " : named == 2 ? "also vertex " : "also vertices ";
  for (std::size_t i = 1; i < named; ++i) {
    text += (i == 1 ? "" : ", ") + short_name(model, *seen.check, seen.affected[i].place);
  }
  return named == seen.count ? text : fmt::format("{} and {} more", text, seen.count - named);
}

std::string every_place_text(const Model& model, const Observation& seen, std::size_t limit) {
  const std::size_t listed = std::min(limit, seen.affected.size());
  std::string text;
  for (const Affected& affected : std::span(seen.affected).first(listed)) {
    const std::string figures = figures_text(*seen.check, affected);
    text += line_under(describe(model, affected.place) + (figures.empty() ? "" : ": " + figures));
  }
  return listed == seen.count ? text
                              : text + line_under(fmt::format("and {} more", seen.count - listed));
}

std::string observation_text(const Model& model, const Inspection& inspection,
                             const Observation& seen, bool verbose) {
  const Check& check = *seen.check;
  std::string text =
      paragraph(check.severity == Severity::fault ? "FAULT" : "remark",
                fmt::format("{} ({})", check.symptom, summary_of(seen, inspection.size)));
  if (verbose) {
    text += every_place_text(model, seen, listing_limit(inspection, check.severity));
  } else {
    const char* lead = seen.count == 1           ? "at "
                       : check.size.name.empty() ? "first at "
                                                 : "worst at ";
    text += line_under(lead + describe(model, seen.affected.front().place));
    text += seen.count > 1 ? paragraph("", others_text(model, seen)) : "";
  }
  return text + paragraph("", "fix: " + std::string(check.fix));
}

}  // namespace

std::string stage_report(const Model& model, const Inspection& inspection, bool verbose) {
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
      body += seen.check->stage == stage ? observation_text(model, inspection, seen, verbose) : "";
    }
    if (!model.instances.empty() || stage == Stage::bones || !body.empty()) {
      text += std::string(stage_names[i]) + (body.empty() ? ": sound\n" : ":\n" + body);
    }
  }

  const auto has_several = [](const Observation& seen) { return seen.count > 1; };
  if (!verbose && std::ranges::any_of(inspection.observations, has_several)) {
    text += "\n--verbose, --html and --json list each place with its figures.\n";
  }
  return text + "\n";
}

std::string verdict_of(const Inspection& inspection) {
  return fmt::format("The model has {} and {}.\n",
                     counted(inspection.count(Severity::fault), "fault", "faults"),
                     counted(inspection.count(Severity::remark), "remark", "remarks"));
}

}  // namespace plumbline::rig
