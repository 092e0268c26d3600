// The lists of findings and remarks, with their evidence and pictures.

#include <map>
#include <numeric>
#include <sstream>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "report/cause.hpp"
#include "report/html/parts.hpp"
#include "report/html/pictures.hpp"

namespace plumbline::report::html {
namespace {

using namespace format;

constexpr std::size_t findings_room = 700'000;
constexpr std::size_t remarks_room = 50'000;
constexpr std::size_t pictures_room = 900'000;

/// A test that is cut short would not run, so a longer one is left to the JSON result.
constexpr std::size_t longest_snippet = 8000;

Json line_json(const std::pair<std::string, std::string>& line) {
  return Json::object().add("label", Json::of(line.first)).add("text", Json::of(line.second));
}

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

std::string_view class_text(const FindingView& finding) {
  static const std::map<std::string_view, std::string_view> texts{
      {"wrong_decision", "wrong decision"},
      {"boundary", "edge case"},
      {"non_finite", "NaN or infinity"},
      {"invariant", "broken rule"}};
  if (finding.of_model || finding.check == "convention") {
    return finding.of_model ? "fault" : "convention";
  }
  const auto found = texts.find(finding.fault_class);
  return found != texts.end() ? found->second : finding.fault_class;
}

/// A finding or a remark, with its function's row if it has one.
class Entry {
 public:
  Entry(const View& view, const FindingView& finding, const Json& json)
      : view_(view), finding_(finding), json_(json) {
    for (std::size_t i = 0; i < view.rows.size() && row_ == nullptr; ++i) {
      if (view.rows[i].subject == finding.subject && view.rows[i].name == finding.name) {
        row_ = &items_at(view.result, "results")[i];
        terms_ = view.rows[i].terms;
        judged_ = view.rows[i].counts.judged();
      }
    }
  }

  Entry(const View& view, std::size_t i)
      : Entry(view, view.findings[i], items_at(view.result, "findings")[i]) {}

  [[nodiscard]] Json heading(const std::string& anchor) const {
    return Json::object()
        .add("anchor", Json::of(anchor))
        .add("subject", Json::of(finding_.of_expectation ? "Your file's \"out\" for"
                                                         : cut_short(finding_.subject, 200)))
        .add("name", Json::of(cut_short(finding_.name, 200) + (finding_.of_model ? ":" : "")))
        .add("symptom", Json::of(cut_short(finding_.symptom, 600)));
  }

  [[nodiscard]] Json data(const std::string& anchor, bool remark) const {
    const bool known = remark || !finding_.fails();
    const bool worse = finding_.standing == Standing::worse;
    const bool has_case = !finding_.of_model && !finding_.input.empty();
    Json outputs = has_case ? answer_rows(json_) : Json::array();
    return heading(anchor)
        .add("standing", Json::of(known ? "known" : ""))
        .add("tag", Json::of(remark  ? "remark"
                             : known ? "in the baseline"
                             : worse ? "worse"
                                     : class_text(finding_)))
        .add("rate", Json::of(rate()))
        .add("has_input", Json::flag(has_case))
        .add("input", has_case ? input_rows(json_) : Json())
        .add("has_outputs", Json::flag(!outputs.items.empty()))
        .add("outputs", std::move(outputs))
        .add("operation", Json::of(row_ != nullptr ? operation_anchor(view_, finding_.op) : ""))
        .add("cause", cause())
        .add("facts", array_of(facts(), line_json))
        .add("snippets", snippets());
  }

  /// One that is malformed, as only an edited result can be, is left out.
  [[nodiscard]] Json pictures() const {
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
    if (row_ != nullptr) {
      add([&] { return ulp_map(json_, *row_); });
      add([&] { return error_plot(json_, *row_); });
    }
    return list;
  }

  [[nodiscard]] std::string weight() const {
    if (finding_.of_model) {
      return "For example at " + cut_short(optional_text(json_, "origin"), 300);
    }
    if (finding_.is_loss()) {
      return "missing since the baseline";
    }
    const double error = optional_number(worst(), "error");
    return fmt::format(
        "{}; {}{}{}", class_text(finding_), frequency(),
        error > 0 ? "; off by up to " + error_size_text(error) : "",
        finding_.blamed.empty() ? "" : "; at " + place_text(finding_.blamed.front()));
  }

 private:
  [[nodiscard]] const Json& worst() const {
    return json_.find("worst") != nullptr ? member(json_, "worst") : json_;
  }

  /// A search dwells on failures, so its share of them says nothing.
  [[nodiscard]] bool has_share() const {
    return row_ != nullptr && row_->find("executions") == nullptr && finding_.count <= judged_ &&
           judged_ != 0;
  }

  [[nodiscard]] std::string rate() const {
    if (finding_.of_model) {
      return plural(finding_.count, "place");
    }
    if (finding_.is_loss()) {
      return finding_.check == "answers" ? plural(finding_.count, "case") : "";
    }
    return has_share() ? percent_text(100.0 * finding_.count / judged_)
                       : plural(finding_.count, "time");
  }

  [[nodiscard]] std::string frequency() const {
    return has_share()
               ? fmt::format("{} of {} ({})", finding_.count, plural(judged_, "case"), rate())
               : rate();
  }

  [[nodiscard]] Json cause() const {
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
                     .add("blamed", array_of(finding_.blamed, blamed_json))
                     .add("cure", Json::of(found ? found->cure : ""));
  }

  [[nodiscard]] Lines facts() const {
    Lines lines;
    for (const auto& [label, text] : finding_.details) {
      if (label == "error" || label == "but" || label == "was" || label == "accept" ||
          (label == "right" && json_.find("demand") != nullptr)) {
        lines.emplace_back(label, text);
      }
    }

    if (finding_.of_model) {
      add_model_facts(lines);
    } else if (!finding_.is_loss()) {
      lines.emplace_back("how often", frequency());
      lines.emplace_back("worst from", optional_text(worst(), "origin"));
    }
    if (row_ != nullptr) {
      lines.emplace_back("held to", terms_);
    }
    lines.emplace_back("id", finding_.id);
    return lines;
  }

  void add_model_facts(Lines& lines) const {
    lines.emplace_back("where", optional_text(json_, "origin"));
    const Json& figures = json_.find("got") != nullptr ? member(json_, "got") : json_;
    const auto figure = [&](const char* key) { return optional_number(figures, key); };
    if (figures.find("values") != nullptr) {
      lines.emplace_back(text_at(figures, "values"),
                         fmt::format("from {:.4g} to {:.4g}", figure("least"), figure("greatest")));
    }
    if (figures.find("measure") != nullptr) {
      lines.emplace_back(text_at(figures, "measure"), "up to " + size_text(figure("size")));
    }
    lines.emplace_back("how often", frequency());
  }

  [[nodiscard]] Json snippets() const {
    const Json* model_case = finding_.of_model ? json_.find("case") : nullptr;
    const Lines all{{"A test to copy", finding_.test},
                    {"Replay it", optional_text(json_, "replay")},
                    {"The vertex as a case", model_case != nullptr ? model_case->dump() : ""}};

    Json list = Json::array();
    for (const auto& [label, text] : all) {
      std::istringstream stream(text.size() <= longest_snippet
                                    ? text
                                    : "It is too long for this page, and is in the JSON result.");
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

  const View& view_;
  const FindingView& finding_;
  const Json& json_;
  const Json* row_ = nullptr;
  std::string terms_;
  std::uint64_t judged_ = 0;
};

std::string anchor_of(std::size_t finding) { return fmt::format("f{}", finding); }

/// Fills a list until its room is used up. Pictures have a room of their own.
class List {
 public:
  List(std::string_view noun, std::size_t bytes, Room& pictures)
      : noun_(noun), room_(bytes), pictures_(pictures) {}

  bool add(const Entry& entry, const std::string& anchor) {
    Json data = entry.data(anchor, noun_ == "remark");
    if (!room_.take(data)) {
      return false;
    }

    Json pictures = full_ ? Json::array() : entry.pictures();
    full_ = full_ || !pictures_.take(pictures);
    data.add("pictures", full_ ? Json::array() : std::move(pictures))
        .add("open", Json::flag(entries_.items.empty()));
    if (full_) {
      slot(data, "facts")
          .items.push_back(line_json(
              {"pictures", "left out to keep the page small; run with --op to see them"}));
    }
    data.add("terms", terms_in(data)).add("number", Json::count(entries_.items.size() + 1));
    if (!entries_.items.empty()) {
      data.add("previous", member(entries_.items.back(), "anchor"));
      entries_.items.back().add("next", Json::of(anchor));
    }
    entries_.items.push_back(std::move(data));
    return true;
  }

  void append_to(Json& lists, std::string_view heading, std::size_t total) {
    const std::size_t rest = total - entries_.items.size();
    if (total != 0) {
      lists.items.push_back(
          Json::object()
              .add("section", Json::of(std::string(noun_) + "s"))
              .add("noun", Json::of(noun_))
              .add("heading", Json::of(heading))
              .add("entries", std::move(entries_))
              .add("left_out",
                   Json::of(rest == 0 ? ""
                                      : "The JSON result has " + plural(rest, noun_) + " more.")));
    }
  }

 private:
  std::string_view noun_;
  Room room_;
  Room& pictures_;
  bool full_ = false;
  Json entries_ = Json::array();
};

/// A model's own faults come first, since its data must be right before any code can be.
std::vector<std::size_t> in_order_of_urgency(const View& view) {
  std::vector<std::size_t> order(view.findings.size());
  std::iota(order.begin(), order.end(), 0);
  const auto rank = [&](std::size_t i) {
    return std::pair(!view.findings[i].fails(), !view.findings[i].of_model);
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
  return order;
}

}  // namespace

std::string weight_of(const View& view, std::size_t finding) {
  return Entry(view, finding).weight();
}

Json first_picture(const View& view, std::size_t finding) {
  const Json pictures = Entry(view, finding).pictures();
  return pictures.items.empty() ? Json() : pictures.items.front();
}

Json lists_data(const View& view, std::vector<Listed>& listed) {
  Json lists = Json::array();
  Room pictures(pictures_room);

  List findings("finding", findings_room, pictures);
  for (const std::size_t i : in_order_of_urgency(view)) {
    if (!findings.add(Entry(view, i), anchor_of(i))) {
      break;
    }
    listed.push_back(
        {Entry(view, i).heading(anchor_of(i)).add("number", Json::count(listed.size() + 1)), {i}});
  }
  findings.append_to(lists, "Findings, gravest first", view.findings.size());

  List remarks("remark", remarks_room, pictures);
  const auto all = items_at(view.result, "remarks");
  for (std::size_t i = 0; i < all.size(); ++i) {
    const FindingView remark = finding_view(all[i], view.result);
    if (!remarks.add(Entry(view, remark, all[i]), fmt::format("r{}", i))) {
      break;
    }
  }
  remarks.append_to(lists, "Remarks, which are no faults", all.size());
  return lists;
}

}  // namespace plumbline::report::html
