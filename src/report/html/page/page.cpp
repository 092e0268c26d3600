// Assembles the page, and makes its first screen: the verdict, a card for each subject, and the
// problems to fix first.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "format/members.hpp"
#include "report/html/assets.hpp"
#include "report/html/page/finding.hpp"
#include "report/html/page/mustache.hpp"
#include "report/html/page/sections.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace html {
namespace {

using format::Json;

constexpr std::size_t longest_text = 8000;
constexpr std::size_t most_first = 5;
constexpr std::size_t notes_budget = 50'000;
constexpr std::size_t cards_budget = 20'000;

bool is_digit_at(std::string_view text, std::size_t i) {
  return i < text.size() && text[i] >= '0' && text[i] <= '9';
}

/// A browser may break a line at the minus sign of 2.98e-08, as it does at a hyphen.
std::string with_numbers_whole(std::string_view text) {
  std::string markup;
  for (std::size_t at = 0; (at = text.find("e-", at)) != std::string_view::npos;) {
    if (!is_digit_at(text, at - 1) || !is_digit_at(text, at + 2)) {
      ++at;
      continue;
    }
    const std::size_t start = text.find_last_not_of("0123456789.-", at - 1) + 1;
    const std::size_t end = std::min(text.find_first_not_of("0123456789", at + 2), text.size());
    markup += fmt::format(R"({}<span class="number">{}</span>)", text.substr(0, start),
                          text.substr(start, end - start));
    text.remove_prefix(end);
    at = 0;
  }
  return markup.append(text);
}

std::string shown(const Json& text, bool within_tag = false) {
  const std::string markup = markup_text(printable(cut_short(text.text, longest_text)));
  return within_tag ? markup : with_numbers_whole(markup);
}

/// A guess that errs on the high side: each value stands in a tag or two.
std::size_t bytes_on_page(const Json& value, std::string_view key = {}) {
  std::size_t bytes = 8 + (key == "svg" ? value.text.size() : shown(value).size());
  bytes += value.kind == Json::Kind::object ? 16 : 0;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    bytes += bytes_on_page(value.items[i], i < value.keys.size() ? value.keys[i] : "");
  }
  return bytes;
}

Json card(const std::string& name, std::string_view state, const std::string& summary) {
  return Json::object()
      .add("name", Json::of(cut_short(name, 200)))
      .add("state", Json::of(state))
      .add("summary", Json::of(summary));
}

Json subject_card(const Report& report, const std::string& subject) {
  std::set<std::string> checked, failing, known;
  for (const ReportRow& row : report.rows) {
    if (row.subject == subject && row.counts.judged() != 0) {
      checked.insert(row.op);
    }
  }
  for (const ReportFinding& finding : report.findings) {
    if (finding.subject == subject) {
      checked.insert(finding.op);
      (finding.fails() ? failing : known).insert(finding.op);
    }
  }

  const std::string ops = plural(checked.size(), "operation");
  if (!failing.empty()) {
    return card(subject, "bad", fmt::format("fails in {} of {}", failing.size(), ops));
  }
  if (!known.empty()) {
    return card(subject, "", fmt::format("has known findings in {} of {}", known.size(), ops));
  }
  return checked.empty() ? card(subject, "", "was not checked")
                         : card(subject, "good", "passes " + ops);
}

Json model_card(const Report& report, const Json& rig) {
  const auto faults = std::count_if(report.findings.begin(), report.findings.end(),
                                    [](const ReportFinding& f) { return f.of_model; });
  return card(
      "The model",
      faults != 0                              ? "bad"
      : format::count_at(rig, "vertices") != 0 ? "good"
                                               : "",
      fmt::format("has {} and {}; skinned vertices: {}, joints: {}", plural(faults, "fault"),
                  plural(format::items_at(report.result, "remarks").size(), "remark"),
                  format::count_at(rig, "vertices"), format::count_at(rig, "joints")));
}

Json cards_of(const Report& report) {
  Json cards = Json::array();
  if (const Json* rig = report.result.find("rig")) {
    cards.items.push_back(model_card(report, *rig));
  }

  ByteBudget budget(cards_budget);
  for (const std::string& subject : report.subjects) {
    Json next = subject_card(report, subject);
    if (!budget.take(next)) {
      break;
    }
    cards.items.push_back(std::move(next));
  }
  return cards;
}

Json sentences_of(const std::vector<std::string>& sentences) {
  Json notes = Json::array();
  ByteBudget budget(notes_budget);
  for (const std::string& note : sentences) {
    if (!budget.take(Json::of(note))) {
      notes.items.push_back(Json::of("The JSON result has more notes."));
      break;
    }
    notes.items.push_back(Json::of(note));
  }
  return notes;
}

/// The class that colours the headline, and its words. A page that checked nothing is never green.
std::pair<std::string_view, std::string_view> headline_of(const Report& report) {
  if (report.failing() != 0) {
    const bool in_file =
        std::all_of(report.findings.begin(), report.findings.end(),
                    [](const auto& f) { return f.of_expected_answer || !f.fails(); });
    return {"bad", in_file ? "Wrong answers in your file" : "Not sound"};
  }
  if (!report.error.empty()) {
    return {"bad", "No verdict"};
  }
  if (std::ranges::all_of(report.rows,
                          [](const ReportRow& row) { return row.counts.judged() == 0; })) {
    return {"",
            report.result.find("rig") != nullptr ? "No fault in the model" : "Nothing was checked"};
  }
  if (report.result.find("shard") != nullptr) {
    return {"", "Nothing new in this shard"};
  }
  if (!report.findings.empty()) {
    return {"", "Only known findings"};
  }
  if (!report.built_ins.empty()) {
    return {"", "Sound, but for the device's built-ins"};
  }
  return {"good", "Sound in all that was checked"};
}

/// The worst problem's picture, for the first screen. With a short list there, that problem is
/// itself on the first screen, and needs no second picture.
Json lead_picture(const Report& report, std::span<const ListedProblem> first) {
  if (first.size() < most_first) {
    return {};
  }
  const Json pictures = FindingSection(report, first.front().problem->example).pictures();
  return pictures.items.empty() ? Json() : pictures.items.front();
}

Json page_data(const Report& report) {
  std::vector<ListedProblem> listed;
  Json lists = lists_data(report, listed);
  const std::span first(listed.data(),
                        std::min({most_first, listed.size(), report.failing_problems()}));

  const Json* rig = report.result.find("rig");
  const auto [mood, answer] = headline_of(report);
  return Json::object()
      .add("mood", Json::of(mood))
      .add("answer", Json::of(answer))
      .add("model", Json::of(rig != nullptr ? format::optional_text(*rig, "file") : ""))
      .add("verdict", Json::of(report.verdict()))
      .add("error", Json::of(report.error))
      .add("cards", cards_of(report))
      .add("has_first", Json::flag(!first.empty()))
      .add("first", format::array_of(first, [](const ListedProblem& one) { return one.lead; }))
      .add("lead", lead_picture(report, first))
      .add("grid", grid_data(report, listed))
      .add("lists", std::move(lists))
      .add("has_built_ins", Json::flag(!report.built_ins.empty()))
      .add("built_ins", sentences_of(report.built_ins))
      .add("has_notes", Json::flag(!report.notes.empty()))
      .add("notes", sentences_of(report.notes))
      .add("has_untested", Json::flag(!report.not_tested.empty()))
      .add("not_tested", sentences_of(report.not_tested));
}

}  // namespace

bool ByteBudget::take(const Json& data) {
  const std::size_t bytes = bytes_on_page(data);
  if (bytes > left_) {
    return false;
  }
  left_ -= bytes;
  return true;
}

}  // namespace html

std::string html_report(const Report& report) {
  format::Json data = html::page_data(report);
  data.add("glossary", html::glossary_for(data));
  for (const auto& [name, text] : html::assets) {
    data.add(name, format::Json::of(text));
  }
  return html::fill_template("{{>page.mustache}}", data, html::shown);
}

}  // namespace plumbline::report
