// The page as a whole, and its first screen.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "format/members.hpp"
#include "report/html/assets.hpp"
#include "report/html/entry.hpp"
#include "report/html/mustache.hpp"
#include "report/html/parts.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace html {
namespace {

using format::Json;

constexpr std::size_t longest_text = 8000;
constexpr std::size_t most_first = 5;
constexpr std::size_t notes_room = 50'000;
constexpr std::size_t cards_room = 20'000;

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

Json subject_card(const View& view, const std::string& subject) {
  std::set<std::string> checked, failing, known;
  for (const RowView& row : view.rows) {
    if (row.subject == subject && row.counts.judged() != 0) {
      checked.insert(row.op);
    }
  }
  for (const FindingView& finding : view.findings) {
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

Json model_card(const View& view, const Json& rig) {
  const auto faults = std::count_if(view.findings.begin(), view.findings.end(),
                                    [](const FindingView& f) { return f.of_model; });
  return card(
      "The model",
      faults != 0                              ? "bad"
      : format::count_at(rig, "vertices") != 0 ? "good"
                                               : "",
      fmt::format("has {} and {}; skinned vertices: {}, joints: {}", plural(faults, "fault"),
                  plural(format::items_at(view.result, "remarks").size(), "remark"),
                  format::count_at(rig, "vertices"), format::count_at(rig, "joints")));
}

Json cards_of(const View& view) {
  Json cards = Json::array();
  if (const Json* rig = view.result.find("rig")) {
    cards.items.push_back(model_card(view, *rig));
  }

  std::vector<std::string> subjects;
  for (const RowView& row : view.rows) {
    add_once(subjects, row.subject);
  }
  Room room(cards_room);
  for (const std::string& subject : subjects) {
    Json next = subject_card(view, subject);
    if (!room.take(next)) {
      break;
    }
    cards.items.push_back(std::move(next));
  }
  return cards;
}

Json sentences_of(const std::vector<std::string>& sentences) {
  Json notes = Json::array();
  Room room(notes_room);
  for (const std::string& note : sentences) {
    if (!room.take(Json::of(note))) {
      notes.items.push_back(Json::of("The JSON result has more notes."));
      break;
    }
    notes.items.push_back(Json::of(note));
  }
  return notes;
}

/// A mood and a headline.
std::pair<std::string_view, std::string_view> answer_of(const View& view) {
  if (view.failing() != 0) {
    const bool in_file = std::all_of(view.findings.begin(), view.findings.end(),
                                     [](const auto& f) { return f.of_expectation || !f.fails(); });
    return {"bad", in_file ? "Wrong answers in your file" : "Not sound"};
  }
  if (!view.error.empty()) {
    return {"bad", "No verdict"};
  }
  if (std::ranges::all_of(view.rows, [](const RowView& row) { return row.counts.judged() == 0; })) {
    return {"",
            view.result.find("rig") != nullptr ? "No fault in the model" : "Nothing was checked"};
  }
  if (view.result.find("shard") != nullptr) {
    return {"", "Nothing new in this shard"};
  }
  if (!view.findings.empty()) {
    return {"", "Only known findings"};
  }
  if (!view.built_ins.empty()) {
    return {"", "Sound, but for the device's built-ins"};
  }
  return {"good", "Sound in all that was checked"};
}

/// It stands beside a full list. Below a shorter one, the first problem itself is in view.
Json lead_picture(const View& view, std::span<const Listed> first) {
  if (first.size() < most_first) {
    return {};
  }
  const Json pictures = Entry(view, first.front().problem->best).pictures();
  return pictures.items.empty() ? Json() : pictures.items.front();
}

Json page_data(const View& view) {
  std::vector<Listed> listed;
  Json lists = lists_data(view, listed);
  const std::span first(listed.data(),
                        std::min({most_first, listed.size(), view.failing_problems()}));

  const Json* rig = view.result.find("rig");
  const auto [mood, answer] = answer_of(view);
  return Json::object()
      .add("mood", Json::of(mood))
      .add("answer", Json::of(answer))
      .add("model", Json::of(rig != nullptr ? format::optional_text(*rig, "file") : ""))
      .add("verdict", Json::of(view.verdict()))
      .add("error", Json::of(view.error))
      .add("cards", cards_of(view))
      .add("has_first", Json::flag(!first.empty()))
      .add("first", format::array_of(first, [](const Listed& one) { return one.lead; }))
      .add("lead", lead_picture(view, first))
      .add("grid", grid_data(view, listed))
      .add("lists", std::move(lists))
      .add("has_built_ins", Json::flag(!view.built_ins.empty()))
      .add("built_ins", sentences_of(view.built_ins))
      .add("has_notes", Json::flag(!view.notes.empty()))
      .add("notes", sentences_of(view.notes))
      .add("has_untested", Json::flag(!view.not_tested.empty()))
      .add("not_tested", sentences_of(view.not_tested));
}

}  // namespace

bool Room::take(const Json& data) {
  const std::size_t bytes = bytes_on_page(data);
  if (bytes > left_) {
    return false;
  }
  left_ -= bytes;
  return true;
}

}  // namespace html

std::string html_report(const View& view) {
  format::Json data = html::page_data(view);
  data.add("glossary", html::glossary_for(data));
  for (const auto& [name, text] : html::assets) {
    data.add(name, format::Json::of(text));
  }
  return html::fill_template("{{>page.mustache}}", data, html::shown);
}

}  // namespace plumbline::report
