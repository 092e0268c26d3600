// Writes an inspection for the terminal, stage by stage.

#include <fmt/format.h>

#include <sstream>

#include "report/text.hpp"
#include "rig/output/metrics.hpp"
#include "rig/output/places.hpp"
#include "rig/report.hpp"

namespace plumbline::rig {
namespace {

constexpr std::size_t label_width = 10;

/// Besides the worst.
constexpr std::size_t most_named_vertices = 10;
constexpr std::size_t most_named_nodes = 4;

/// The label in the margin, and the text broken into lines beside it.
std::string paragraph(std::string_view label, const std::string& text) {
  std::vector<std::string> words;
  std::istringstream stream(report::printable(text));
  for (std::string word; std::getline(stream, word, ' ');) {
    words.push_back(word);
  }
  return report::wrapped(label, label_width, words);
}

std::string line_under(const std::string& text) {
  return std::string(label_width, ' ') + report::printable(text) + "\n";
}

std::string short_name(const Model& model, const Check& check, const Place& place) {
  if (check.counts == Counted::vertex) {
    return std::to_string(place.vertex->index);
  }
  const std::string node = label("node", place.node, model.nodes[place.node].name);
  if (check.counts == Counted::key && place.moment.animation != none) {
    return fmt::format("{} at {:.6g} s", node, place.moment.time);
  }
  return check.counts == Counted::joint && model.skins.size() > 1
             ? fmt::format("{} of skin {}", node, place.skin)
             : node;
}

/// Such as: also vertices 3, 4 and 29 more
std::string others_text(const Model& model, const Issue& issue) {
  const bool by_vertex = issue.check->counts == Counted::vertex;
  const std::size_t named =
      std::min(issue.affected.size(), 1 + (by_vertex ? most_named_vertices : most_named_nodes));

  std::string text = !by_vertex ? "also " : named == 2 ? "also vertex " : "also vertices ";
  for (std::size_t i = 1; i < named; ++i) {
    text += (i == 1 ? "" : ", ") + short_name(model, *issue.check, issue.affected[i].place);
  }
  return named == issue.count ? text : fmt::format("{} and {} more", text, issue.count - named);
}

std::string every_place_text(const Model& model, const Issue& issue, std::size_t limit) {
  const std::size_t listed = std::min(limit, issue.affected.size());
  std::string text;
  for (const AffectedPlace& affected : std::span(issue.affected).first(listed)) {
    const std::string metrics = metrics_text(*issue.check, affected);
    text += line_under(describe(model, affected.place) + (metrics.empty() ? "" : ": " + metrics));
  }
  return listed == issue.count
             ? text
             : text + line_under(fmt::format("and {} more", issue.count - listed));
}

std::string issue_text(const Model& model, const Inspection& inspection, const Issue& issue,
                       bool verbose) {
  const Check& check = *issue.check;
  std::string text =
      paragraph(check.severity == Severity::fault ? "FAULT" : "remark",
                fmt::format("{} ({})", check.symptom, summary_of(issue, inspection.size)));
  if (verbose) {
    text += every_place_text(model, issue, listing_limit(inspection, check.severity));
  } else {
    const char* lead = issue.count == 1          ? "at "
                       : check.size.name.empty() ? "first at "
                                                 : "worst at ";
    text += line_under(lead + describe(model, issue.affected.front().place));
    text += issue.count > 1 ? paragraph("", others_text(model, issue)) : "";
  }
  return text + paragraph("", "fix: " + std::string(check.fix));
}

}  // namespace

std::string stage_report(const Model& model, const Inspection& inspection, bool verbose) {
  std::string text =
      model.instances.empty()
          ? "The model has no skin on any mesh, so only its nodes and keys were checked.\n\n"
          : fmt::format("{}, {}, {}, {}\n\n",
                        report::plural(inspection.vertices, "skinned vertex", "skinned vertices"),
                        report::plural(inspection.joints, "joint"),
                        report::plural(model.animations.size(), "animation"),
                        report::plural(inspection.moments.size(), "pose"));

  for (std::size_t i = 0; i < stage_names.size(); ++i) {
    const auto stage = static_cast<Stage>(i);
    std::string body;
    for (const Issue& issue : inspection.issues) {
      body += issue.check->stage == stage ? issue_text(model, inspection, issue, verbose) : "";
    }
    if (!model.instances.empty() || stage == Stage::bones || !body.empty()) {
      text += std::string(stage_names[i]) + (body.empty() ? ": sound\n" : ":\n" + body);
    }
  }

  const auto has_several = [](const Issue& issue) { return issue.count > 1; };
  if (!verbose && std::ranges::any_of(inspection.issues, has_several)) {
    text += "\n--verbose, --html and --json list each place with its figures.\n";
  }
  return text + "\n";
}

std::string verdict_of(const Inspection& inspection) {
  return fmt::format("The model has {} and {}.\n",
                     report::plural(inspection.count(Severity::fault), "fault"),
                     report::plural(inspection.count(Severity::remark), "remark"));
}

}  // namespace plumbline::rig
