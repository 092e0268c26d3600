// The grid of operations by regime, with the subjects side by side.

#include <fmt/format.h>

#include <algorithm>

#include "format/members.hpp"
#include "report/html/parts.hpp"
#include "report/text.hpp"

namespace plumbline::report::html {
namespace {

using check::Counts;
using check::Outcome;
using format::Json;

constexpr std::size_t grid_room = 1'000'000;
constexpr std::size_t most_subjects = 24;
constexpr std::size_t most_regimes = 64;
constexpr std::size_t longest_name = 80;
constexpr std::size_t longest_learned = 600;

using Rows = std::vector<const RowView*>;

/// Negative if nothing was judged.
double percent_failed(const Counts& counts) {
  return counts.judged() == 0 ? -1
                              : 100.0 * static_cast<double>(counts[Outcome::failed]) /
                                    static_cast<double>(counts.judged());
}

Counts counts_in(const RowView& row, const std::string& regime) {
  const auto found = std::find_if(row.regimes.begin(), row.regimes.end(),
                                  [&](const auto& entry) { return entry.first == regime; });
  return found != row.regimes.end() ? found->second : row.regimes.empty() ? row.counts : Counts();
}

Json heat_of(double percent) {
  return Json::of(percent < 0    ? "no"
                  : percent == 0 ? "ok"
                  : percent < 1  ? "f1"
                  : percent < 10 ? "f2"
                                 : "f3");
}

std::string share_text(double percent) {
  return percent < 0 ? "-" : percent == 0 ? "ok" : percent_text(percent);
}

Json cell(const std::string& text, Json heat = {}, Json anchor = {}) {
  return Json::object()
      .add("text", Json::of(text))
      .add("heat", std::move(heat))
      .add("anchor", std::move(anchor));
}

/// One operation.
class Block {
 public:
  Block(const View& view, const std::vector<std::size_t>& shown, const std::string& op)
      : view_(view), op_(op) {
    for (const RowView& row : view.rows) {
      if (row.op == op) {
        rows_.push_back(&row);
        for (std::size_t i = 0; i < row.regimes.size() && regimes_.size() < most_regimes; ++i) {
          add_once(regimes_, row.regimes[i].first);
        }
      }
    }
    if (regimes_.empty()) {
      regimes_.emplace_back("all");
    }
    std::copy_if(shown.begin(), shown.end(), std::back_inserter(findings_), [&](std::size_t i) {
      return view.findings[i].op == op && !view.findings[i].of_model;
    });
  }

  [[nodiscard]] Json data(const std::vector<std::string>& subjects) const {
    const auto column = [](const RowView* row) {
      return Json::object()
          .add("subject", Json::of(cut_short(row->subject, longest_name)))
          .add("name", Json::of(row->name.substr(row->op.size() + 1)));
    };
    return Json::object()
        .add("op", Json::of(op_))
        .add("strips", format::array_of(subjects, [&](const auto& name) { return strip(name); }))
        .add("columns", format::array_of(rows_, column))
        .add("lines", lines())
        .add("links",
             format::array_of(findings_, [&](std::size_t i) { return link_to(view_, i); }));
  }

 private:
  /// A square is as bad as the worst of the subject's functions and types.
  [[nodiscard]] Json strip(const std::string& subject) const {
    Rows own;
    std::copy_if(rows_.begin(), rows_.end(), std::back_inserter(own),
                 [&](const RowView* row) { return row->subject == subject; });

    Json squares = Json::array();
    for (std::size_t i = 0; i < regimes_.size() && !own.empty(); ++i) {
      double percent = -1;
      for (const RowView* row : own) {
        percent = std::max(percent, percent_failed(counts_in(*row, regimes_[i])));
      }
      squares.items.push_back(
          Json::object()
              .add("heat", heat_of(percent))
              .add("title",
                   Json::of(regimes_[i] + (percent > 0 ? ": " + share_text(percent) : ""))));
    }
    return Json::object().add("squares", std::move(squares));
  }

  /// A finding that is known to occur in the regime: by an example, or as the function's only one.
  [[nodiscard]] Json anchor_for(const RowView& row, const std::string& regime) const {
    std::vector<std::size_t> own;
    std::copy_if(findings_.begin(), findings_.end(), std::back_inserter(own), [&](std::size_t i) {
      return view_.findings[i].subject == row.subject && view_.findings[i].name == row.name;
    });
    for (const std::size_t i : own) {
      const Json& finding = format::items_at(view_.result, "findings")[i];
      const Json* worst = finding.find("worst");
      if (own.size() == 1 || format::optional_text(finding, "origin") == regime ||
          (worst != nullptr && format::optional_text(*worst, "origin") == regime)) {
        return format::member(link_to(view_, i), "anchor");
      }
    }
    return {};
  }

  template <class Cell>
  void add_line(Json& lines, const std::string& title, const Cell& cell_of) const {
    lines.items.push_back(Json::object()
                              .add("title", Json::of(title))
                              .add("cells", format::array_of(rows_, cell_of)));
  }

  [[nodiscard]] Json lines() const {
    Json lines = Json::array();
    for (const std::string& regime : regimes_) {
      add_line(lines, regime, [&](const RowView* row) {
        const double percent = percent_failed(counts_in(*row, regime));
        return cell(share_text(percent), heat_of(percent),
                    percent > 0 ? anchor_for(*row, regime) : Json());
      });
    }

    add_line(lines, "Cases checked",
             [](const RowView* row) { return cell(std::to_string(row->counts.judged())); });
    add_line(lines, "Excused as rounding", [](const RowView* row) {
      return cell(std::to_string(row->counts[Outcome::excused]));
    });
    add_line(lines, "Largest error, ulps",
             [](const RowView* row) { return cell(row->worst_ulps); });
    add_line(lines, "Contract",
             [](const RowView* row) { return cell(row->stable ? "stable" : "exact"); });
    if (std::ranges::any_of(rows_, [](const RowView* row) { return !row->learned.empty(); })) {
      add_line(lines, "Learned that it", [](const RowView* row) {
        return cell(cut_short(fmt::format("{}", fmt::join(row->learned, "; ")), longest_learned));
      });
    }
    for (const std::string& label : extra_labels()) {
      add_line(lines, label, [&](const RowView* row) {
        const auto found = std::find_if(row->extras.begin(), row->extras.end(),
                                        [&](const auto& extra) { return extra.first == label; });
        return cell(found != row->extras.end() ? found->second : "-");
      });
    }
    return lines;
  }

  [[nodiscard]] std::vector<std::string> extra_labels() const {
    std::vector<std::string> labels;
    for (const RowView* row : rows_) {
      for (std::size_t i = 0; i < row->extras.size() && labels.size() < most_regimes; ++i) {
        add_once(labels, row->extras[i].first);
      }
    }
    return labels;
  }

  const View& view_;
  const std::string& op_;
  Rows rows_;
  std::vector<std::string> regimes_;
  std::vector<std::size_t> findings_;
};

}  // namespace

Json grid_data(const View& view, const std::vector<std::size_t>& shown) {
  std::vector<std::string> subjects, ops;
  for (const RowView& row : view.rows) {
    add_once(subjects, row.subject);
    add_once(ops, row.op);
  }
  if (ops.empty()) {
    return {};
  }
  std::string left_out;
  if (subjects.size() > most_subjects) {
    left_out = fmt::format("Only the first {} subjects have a column. ", most_subjects);
    subjects.resize(most_subjects);
  }

  Json blocks = Json::array();
  Room room(grid_room);
  for (const std::string& op : ops) {
    if (Json block = Block(view, shown, op).data(subjects); room.take(block)) {
      blocks.items.push_back(std::move(block));
    }
  }

  if (const std::size_t rest = ops.size() - blocks.items.size(); rest != 0) {
    left_out += "The JSON result has " + plural(rest, "operation") + " more.";
  }
  return Json::object()
      .add("count", Json::count(subjects.size()))
      .add("subjects", format::array_of(subjects,
                                        [](const std::string& name) {
                                          return Json::of(cut_short(name, longest_name));
                                        }))
      .add("ops", std::move(blocks))
      .add("left_out", Json::of(left_out));
}

}  // namespace plumbline::report::html
