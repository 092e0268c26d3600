#include "report/comparison.hpp"

#include <algorithm>
#include <optional>

#include "report/text.hpp"

namespace plumbline::report {
namespace {

std::string cell(const View& view, const std::string& op, const std::string& subject) {
  std::optional<double> percent;
  for (const RowView& row : view.rows) {
    if (row.op == op && row.subject == subject && row.counts.judged() != 0) {
      const auto failed = static_cast<double>(row.counts[check::Outcome::failed]);
      percent =
          std::max(percent.value_or(0), 100 * failed / static_cast<double>(row.counts.judged()));
    }
  }

  if (percent.value_or(0) == 0) {
    return percent ? "ok" : "-";
  }
  return percent_text(*percent);
}

}  // namespace

std::vector<std::vector<std::string>> comparison(const View& view) {
  std::vector<std::string> subjects, ops;
  for (const RowView& row : view.rows) {
    add_once(subjects, row.subject);
    add_once(ops, row.op);
  }
  if (subjects.size() < 2) {
    return {};
  }

  std::vector<std::vector<std::string>> rows{{"operation"}};
  rows.front().insert(rows.front().end(), subjects.begin(), subjects.end());
  for (const std::string& op : ops) {
    std::vector<std::string>& row = rows.emplace_back(1, op);
    for (const std::string& subject : subjects) {
      row.push_back(cell(view, op, subject));
    }
  }
  return rows;
}

}  // namespace plumbline::report
