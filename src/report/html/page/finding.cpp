#include "report/html/page/finding.hpp"

#include <fmt/ranges.h>

#include <map>
#include <sstream>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "report/content/cause.hpp"
#include "report/content/harm.hpp"
#include "report/html/page/sections.hpp"
#include "report/html/pictures/pictures.hpp"

namespace plumbline::report::html {
namespace {

using namespace format;

/// A test that is cut short would not run, so a longer one is left to the JSON result.
constexpr std::size_t longest_snippet = 8000;
constexpr const char* too_long = "It is too long for this page, and is in the JSON result.";

Json picture_json(const Picture& picture) {
  const auto panel_json = [](const Panel& panel) {
    return Json::object().add("caption", Json::of(panel.caption)).add("svg", Json::of(panel.svg));
  };
  return Json::object()
      .add("kind", Json::of(picture.kind))
      .add("panels", array_of(picture.panels, panel_json))
      .add("legend", array_of(picture.legend, line_json))
      .add("note", Json::of(picture.note));
}

/// So that a long list breaks between its numbers.
std::string with_spaced_commas(std::string text) {
  for (std::size_t at = 0; (at = text.find(',', at)) < text.size() - 1; ++at) {
    text.insert(at + 1, text[at + 1] == ' ' ? "" : " ");
  }
  return text;
}

}  // namespace

Json line_json(const std::pair<std::string, std::string>& line) {
  return Json::object().add("label", Json::of(line.first)).add("text", Json::of(line.second));
}

FindingSection::FindingSection(const Report& report, const ReportFinding& finding, const Json& json)
    : report_(report), finding_(finding), json_(json) {
  for (std::size_t i = 0; i < report.rows.size() && row_ == nullptr; ++i) {
    if (report.rows[i].subject == finding.subject && report.rows[i].name == finding.name) {
      row_ = &report.rows[i];
      row_json_ = &items_at(report.result, "results")[i];
    }
  }
}

FindingSection::FindingSection(const Report& report, std::size_t finding)
    : FindingSection(report, report.findings[finding],
                     items_at(report.result, "findings")[finding]) {}

Json FindingSection::heading() const {
  return Json::object()
      .add("subject", Json::of(finding_.of_expected_answer ? "Your file's \"out\" for"
                                                           : cut_short(finding_.subject, 200)))
      .add("name", Json::of(cut_short(finding_.name, 200) + (finding_.of_model ? ":" : "")))
      .add("symptom", Json::of(cut_short(finding_.symptom, 600)));
}

void FindingSection::add_evidence(Json& data) const {
  const Json* stored =
      finding_.of_model || finding_.check == check::convention_check ? nullptr : json_.find("case");
  const Json* input = stored != nullptr ? stored->find("in") : nullptr;
  const bool has_case = input != nullptr && !input->keys.empty();
  Json outputs = has_case ? answer_rows(json_) : Json::array();
  data.add("has_input", Json::flag(has_case))
      .add("input", has_case ? input_rows(json_) : Json())
      .add("has_outputs", Json::flag(!outputs.items.empty()))
      .add("outputs", std::move(outputs))
      .add("operation", Json::of(row_ != nullptr ? operation_anchor(report_, row_->op) : ""))
      .add("cause", cause())
      .add("facts", array_of(facts(), line_json))
      .add("snippets", snippets());
}

Json FindingSection::brief_evidence() const {
  Json lines = Json::array();
  for (const auto& [label, text] : finding_.details) {
    if (label == "replay") {
      lines.items.push_back(line_json({label, text.size() <= longest_snippet ? text : too_long}));
    } else if (label != "fix") {
      lines.items.push_back(line_json({label, with_spaced_commas(text)}));
    }
  }
  return lines;
}

Json FindingSection::pictures() const {
  Json list = Json::array();
  const auto add = [&](const auto& draw) {
    try {
      if (const Picture picture = draw(); !picture.panels.empty()) {
        list.items.push_back(picture_json(picture));
      }
    } catch (const InputError&) {
      return;
    }
  };
  add([&] { return case_picture(json_); });
  add([&] { return mesh_picture(json_); });
  if (row_json_ != nullptr) {
    add([&] { return ulp_map(json_, *row_json_); });
    add([&] { return error_plot(json_, *row_json_); });
  }
  return list;
}

std::string_view FindingSection::sort_of_fault() const {
  static const std::map<std::string_view, std::string_view> texts{
      {"wrong_decision", "wrong decision"},
      {"boundary", "edge case"},
      {"inaccurate", "wrong number"},
      {"non_finite", "NaN or infinity"},
      {"invariant", "broken rule"}};
  if (finding_.of_model || finding_.check == check::convention_check) {
    return finding_.of_model ? "fault" : "convention";
  }
  const auto found = texts.find(finding_.fault_class);
  return found != texts.end() ? found->second : finding_.fault_class;
}

std::string FindingSection::frequency() const {
  if (finding_.of_model) {
    return json_.find("summary") != nullptr ? text_at(json_, "summary")
                                            : plural(finding_.count, "place");
  }
  if (finding_.is_loss()) {
    return (finding_.check == "answers" ? plural(finding_.count, "case") + " " : "") +
           "missing since the baseline";
  }
  return rate_text(finding_.count, finding_.judged);
}

std::string FindingSection::severity_text(const ReportProblem& problem) const {
  if (finding_.of_model) {
    const std::size_t findings = problem.findings.size();
    return fmt::format("{}; for example at {}{}", frequency(),
                       cut_short(optional_text(json_, "origin"), 300),
                       findings > 1 ? "; and " + plural(findings - 1, "more finding") : "");
  }
  if (finding_.is_loss()) {
    return frequency();
  }

  std::vector<std::string> parts{problem.rate};
  const std::string& exposure = problem.exposure;
  parts.front() += exposure.empty() ? "" : ", " + exposure;

  // The symptom may have the amount already, but not its share of the scene.
  if (finding_.symptom.find(error_amount(json_)) == std::string::npos) {
    parts.push_back((finding_.fault_class == "invariant" ? "the answer is " : "off by ") +
                    harm_text(json_));
  } else if (const std::string share = error_share(json_); !share.empty()) {
    parts.push_back("the error is " + share);
  }
  if (!finding_.cause_lines.empty()) {
    parts.push_back("at " + place_text(finding_.cause_lines.front()));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

Json FindingSection::cause() const {
  const auto blamed_json = [](const check::Cause::Line& line) {
    return Json::object()
        .add("place", Json::of(place_text(line)))
        .add("text", Json::of(line.text))
        .add("detail", Json::of(line.detail));
  };
  const std::optional<check::Cause> found = cause_in(json_);
  return !found && json_.find("no_cause") == nullptr
             ? Json()
             : Json::object()
                   .add("summary", Json::of(cause_summary(json_)))
                   .add("blamed", array_of(finding_.cause_lines, blamed_json))
                   .add("cure", Json::of(found ? found->cure : ""));
}

Lines FindingSection::facts() const {
  Lines lines;
  for (const auto& [label, text] : finding_.details) {
    if (label == "error" || label == "but" || label == "was" || label == "accept" ||
        (label == "right" && json_.find("demand") != nullptr)) {
      lines.emplace_back(label, with_spaced_commas(text));
    }
  }

  if (finding_.of_model) {
    std::ranges::copy(model_facts(), std::back_inserter(lines));
  } else if (!finding_.is_loss()) {
    lines.emplace_back("origin", optional_text(json_, "origin"));
  }
  if (row_ != nullptr) {
    lines.emplace_back("held to", row_->contract);
  }
  lines.emplace_back("id", finding_.id);
  return lines;
}

/// An older result has no `summary` of the figures.
Lines FindingSection::model_facts() const {
  Lines lines{{"where", optional_text(json_, "origin")}};
  const Json& figures = json_.find("got") != nullptr ? member(json_, "got") : json_;
  const auto figure = [&](const char* key) { return optional_number(figures, key); };
  if (json_.find("summary") == nullptr && figures.find("values") != nullptr) {
    lines.emplace_back(text_at(figures, "values"),
                       fmt::format("from {:.4g} to {:.4g}", figure("least"), figure("greatest")));
  }
  if (json_.find("summary") == nullptr && figures.find("measure") != nullptr) {
    lines.emplace_back(text_at(figures, "measure"), "up to " + size_text(figure("size")));
  }
  return lines;
}

Json FindingSection::snippets() const {
  const Json* model_case = finding_.of_model ? json_.find("case") : nullptr;
  const Lines all{{"A test to copy", finding_.test},
                  {"Replay it", optional_text(json_, "replay")},
                  {"The vertex as a case", model_case != nullptr ? model_case->dump() : ""}};

  Json list = Json::array();
  for (const auto& [label, text] : all) {
    std::istringstream stream(text.size() <= longest_snippet ? text : too_long);
    Json lines = Json::array();
    for (std::string line; std::getline(stream, line);) {
      lines.items.push_back(Json::of(line));
    }
    if (!lines.items.empty()) {
      list.items.push_back(
          Json::object().add("label", Json::of(label)).add("code", std::move(lines)));
    }
  }
  return list;
}

}  // namespace plumbline::report::html
