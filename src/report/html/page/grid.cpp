// The grid of operations by regime, with the subjects side by side.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "format/members.hpp"
#include "report/formats/tables.hpp"
#include "report/html/page/sections.hpp"
#include "report/text.hpp"

namespace plumbline::report::html {
namespace {

using check::Counts;
using check::Outcome;
using format::Json;

constexpr std::size_t grid_budget = 1'000'000;
constexpr std::size_t most_subjects = 24;
constexpr std::size_t most_regimes = 64;
constexpr std::size_t longest_name = 80;
constexpr std::size_t longest_learned = 600;

/// In pixels, as in style.css: a row without its subjects, a subject's column, and the widest page.
constexpr std::size_t bare_row_width = 310;
constexpr std::size_t column_width_in_grid = 120;
constexpr std::size_t widest_page = 1288;

using Rows = std::vector<const ReportRow*>;

Counts counts_in(const ReportRow& row, const std::string& regime) {
  const auto found = std::find_if(row.regimes.begin(), row.regimes.end(),
                                  [&](const auto& entry) { return entry.first == regime; });
  return found != row.regimes.end() ? found->second : row.regimes.empty() ? row.counts : Counts();
}

std::vector<std::string> regimes_of(const Rows& rows) {
  std::vector<std::string> regimes;
  for (const ReportRow* row : rows) {
    for (std::size_t i = 0; i < row->regimes.size() && regimes.size() < most_regimes; ++i) {
      add_once(regimes, row->regimes[i].first);
    }
  }
  return regimes.empty() ? std::vector<std::string>{"all"} : regimes;
}

/// The class in style.css that colours a cell.
Json heat_of(double percent) {
  return Json::of(percent < 0    ? "no"
                  : percent == 0 ? "ok"
                  : percent < 1  ? "f1"
                  : percent < 10 ? "f2"
                                 : "f3");
}

Json cell(const std::string& text, Json heat = {}, Json anchor = Json::of("")) {
  return Json::object()
      .add("text", Json::of(text))
      .add("heat", std::move(heat))
      .add("anchor", std::move(anchor));
}

bool any_fails(const Rows& rows) {
  return std::ranges::any_of(
      rows, [](const ReportRow* row) { return row->counts[Outcome::failed] != 0; });
}

/// One function of one subject, with a column for each type.
class FunctionTable {
 public:
  FunctionTable(const Report& report, std::span<const ListedProblem> listed, Rows rows)
      : report_(report),
        rows_(std::move(rows)),
        anchor_(fmt::format("function-{}", rows_.front() - report.rows.data())) {
    for (const ListedProblem& problem : listed) {
      if (std::ranges::any_of(rows_, [&](const ReportRow* row) { return is_in(problem, *row); })) {
        problems_.push_back(&problem);
      }
    }
  }

  [[nodiscard]] Json data(const std::vector<std::string>& regimes) const {
    const ReportRow& first = *rows_.front();
    return Json::object()
        .add("anchor", Json::of(anchor_))
        .add("subject", Json::of(cut_short(first.subject, longest_name)))
        .add("function",
             Json::of(cut_short(first.function.empty() ? "" : "/" + first.function, longest_name)))
        .add("types",
             format::array_of(rows_, [](const ReportRow* row) { return Json::of(row->type); }))
        .add("lines", lines(regimes))
        .add("learned", Json::of(learned()))
        .add("unlisted", Json::flag(any_fails(rows_) && problems_.empty()))
        .add("links", format::array_of(problems_, [](const ListedProblem* p) { return p->link; }));
  }

 private:
  [[nodiscard]] bool is_of(std::size_t finding, const ReportRow& row) const {
    const ReportFinding& found = report_.findings[finding];
    return found.subject == row.subject && found.name == row.name && !found.of_model;
  }

  [[nodiscard]] bool is_in(const ListedProblem& listed, const ReportRow& row) const {
    return std::ranges::any_of(listed.problem->findings,
                               [&](std::size_t i) { return is_of(i, row); });
  }

  [[nodiscard]] bool has_example_from(std::size_t index, const std::string& regime) const {
    const Json& finding = format::items_at(report_.result, "findings")[index];
    const Json* worst = finding.find("worst");
    return format::optional_text(finding, "origin") == regime ||
           (worst != nullptr && format::optional_text(*worst, "origin") == regime);
  }

  /// A problem that is known to occur in the regime: by an example, or as the only one of the row.
  /// A result does not say more, so any other cell leads to the list of the function's problems.
  [[nodiscard]] Json anchor_for(const ReportRow& row, const std::string& regime) const {
    const auto own = std::ranges::count_if(problems_, [&](auto* p) { return is_in(*p, row); });
    for (const ListedProblem* listed : problems_) {
      if (std::ranges::any_of(listed->problem->findings, [&](std::size_t i) {
            return is_of(i, row) && (own == 1 || has_example_from(i, regime));
          })) {
        return format::member(listed->link, "anchor");
      }
    }
    return Json::of(anchor_);
  }

  template <class Cell>
  void add_line(Json& lines, const std::string& title, const Cell& cell_of) const {
    lines.items.push_back(Json::object()
                              .add("title", Json::of(title))
                              .add("cells", format::array_of(rows_, cell_of)));
  }

  [[nodiscard]] Json lines(const std::vector<std::string>& regimes) const {
    Json lines = Json::array();
    for (const std::string& regime : regimes) {
      add_line(lines, regime, [&](const ReportRow* row) {
        const double percent = percent_failed(counts_in(*row, regime));
        return cell(failure_cell(percent), heat_of(percent),
                    percent > 0 ? anchor_for(*row, regime) : Json::of(""));
      });
    }

    add_line(lines, "Checked",
             [](const ReportRow* row) { return cell(std::to_string(row->counts.judged())); });
    for (const auto& [title, outcome] :
         {std::pair("Excused", Outcome::excused), {"Skipped", Outcome::skipped}}) {
      add_line(lines, title, [outcome = outcome](const ReportRow* row) {
        return cell(std::to_string(row->counts[outcome]));
      });
    }
    add_line(lines, "Largest error", [](const ReportRow* row) { return cell(row->worst_error); });
    add_line(lines, "As a multiple", [](const ReportRow* row) { return cell(row->worst_ulps); });
    add_line(lines, "Contract",
             [](const ReportRow* row) { return cell(row->stable ? "stable" : "exact"); });
    for (const std::string& label : added_column_labels()) {
      add_line(lines, label, [&](const ReportRow* row) { return cell(row->added(label)); });
    }
    return lines;
  }

  [[nodiscard]] std::string learned() const {
    std::vector<std::string> rules;
    for (const ReportRow* row : rows_) {
      for (const std::string& rule : row->learned) {
        add_once(rules, rule);
      }
    }
    return cut_short(fmt::format("{}", fmt::join(rules, "; ")), longest_learned);
  }

  [[nodiscard]] std::vector<std::string> added_column_labels() const {
    std::vector<std::string> labels;
    for (const ReportRow* row : rows_) {
      for (std::size_t i = 0; i < row->added_columns.size() && labels.size() < most_regimes; ++i) {
        add_once(labels, row->added_columns[i].first);
      }
    }
    return labels;
  }

  const Report& report_;
  Rows rows_;
  std::string anchor_;
  std::vector<const ListedProblem*> problems_;
};

/// A square is as bad as the worst of the subject's functions and types. The words beside the
/// squares say the same to those who cannot see them.
Json strip_of(const std::string& subject, Rows rows, const std::vector<std::string>& regimes) {
  std::erase_if(rows, [&](const ReportRow* row) { return row->subject != subject; });

  Json squares = Json::array();
  std::size_t checked = 0;
  std::size_t failing = 0;
  for (std::size_t i = 0; i < regimes.size() && !rows.empty(); ++i) {
    double percent = -1;
    for (const ReportRow* row : rows) {
      percent = std::max(percent, percent_failed(counts_in(*row, regimes[i])));
    }
    checked += percent >= 0 ? 1 : 0;
    failing += percent > 0 ? 1 : 0;
    squares.items.push_back(
        Json::object()
            .add("heat", heat_of(percent))
            .add("title",
                 Json::of(regimes[i] + (percent > 0 ? ": " + failure_cell(percent) : ""))));
  }

  const std::string all = plural(checked, "regime");
  return Json::object()
      .add("subject", Json::of(cut_short(subject, longest_name)))
      .add("state", Json::of(rows.empty()   ? "unbound"
                             : failing != 0 ? "bad"
                                            : ""))
      .add("squares", std::move(squares))
      .add("words", Json::of(checked == 0   ? "not checked"
                             : failing == 0 ? "passes " + all
                                            : fmt::format("fails {} of {}", failing, all)));
}

/// The rows of each function. Those that fail come first, since a phone shows one at a time.
std::vector<Rows> by_function(const Rows& rows) {
  std::vector<Rows> functions;
  for (const ReportRow* row : rows) {
    const auto same = std::ranges::find_if(functions, [&](const Rows& other) {
      return other.front()->subject == row->subject && other.front()->function == row->function;
    });
    (same != functions.end() ? *same : functions.emplace_back()).push_back(row);
  }
  std::stable_partition(functions.begin(), functions.end(), any_fails);
  return functions;
}

Json operation_data(const Report& report, std::span<const ListedProblem> listed,
                    const std::string& op, const std::vector<std::string>& subjects) {
  Rows rows;
  for (const ReportRow& row : report.rows) {
    if (row.op == op) {
      rows.push_back(&row);
    }
  }

  const std::vector<std::string> regimes = regimes_of(rows);
  const auto strip = [&](const std::string& name) { return strip_of(name, rows, regimes); };
  const auto table = [&](const Rows& own) {
    return FunctionTable(report, listed, own).data(regimes);
  };
  Json data = Json::object()
                  .add("op", Json::of(op))
                  .add("anchor", Json::of(operation_anchor(report, op)))
                  .add("strips", format::array_of(subjects, strip))
                  .add("functions", format::array_of(by_function(rows), table));
  return data.add("terms", terms_in(format::member(data, "functions")));
}

}  // namespace

std::string operation_anchor(const Report& report, const std::string& op) {
  const auto row = std::ranges::find(report.rows, op, &ReportRow::op);
  return fmt::format("operation-{}", row - report.rows.begin());
}

Json grid_data(const Report& report, std::span<const ListedProblem> listed) {
  if (report.rows.empty()) {
    return {};
  }

  std::vector<std::string> subjects = report.subjects;
  std::string left_out;
  if (subjects.size() > most_subjects) {
    left_out = fmt::format("Only the first {} subjects have squares. ", most_subjects);
    subjects.resize(most_subjects);
  }

  Json blocks = Json::array();
  Json omitted = Json::array();
  ByteBudget budget(grid_budget);
  for (const std::string& op : report.operations) {
    if (Json block = operation_data(report, listed, op, subjects); budget.take(block)) {
      blocks.items.push_back(std::move(block));
    } else if (std::ranges::find(report.findings, op, &ReportFinding::op) !=
               report.findings.end()) {
      omitted.items.push_back(Json::of(operation_anchor(report, op)));
    }
  }

  left_out += more_in_json(report.operations.size() - blocks.items.size(), "operation");
  const std::size_t width = bare_row_width + column_width_in_grid * subjects.size();
  const auto name = [](const std::string& text) { return Json::of(cut_short(text, longest_name)); };
  return Json::object()
      .add("count", Json::count(subjects.size()))
      .add("stacked_when",
           Json::of(width > widest_page ? "all" : fmt::format("(max-width: {}px)", width + 100)))
      .add("subjects", format::array_of(subjects, name))
      .add("ops", std::move(blocks))
      .add("omitted", std::move(omitted))
      .add("left_out", Json::of(left_out));
}

}  // namespace plumbline::report::html
