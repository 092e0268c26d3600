// The report in Markdown: the verdict, each problem with its fix and replay, what was not tested,
// and the tables. A finding that the baseline knows gets one line.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "report/formats/tables.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using check::Outcome;

/// GitHub takes 65,536 characters in a comment. These are the bytes for each part.
constexpr std::size_t problems_budget = 29'000;
constexpr std::size_t table_budget = 16'000;
constexpr std::size_t comparison_budget = 6'000;
constexpr std::size_t notes_budget = 4'000;

/// As running text. An underscore inside a word is no markup, and our own names are full of them.
std::string escaped(std::string_view raw) {
  const std::string text = printable(raw);
  const auto in_word = [&](std::size_t i) {
    return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
  };

  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '<' || c == '>' || c == '&') {
      result += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;";
      continue;
    }
    if (std::string_view("\\`*[]|~#$!").find(c) != std::string_view::npos ||
        (c == '_' && !(in_word(i - 1) && in_word(i + 1)))) {
      result += '\\';
    }

    // A word joiner keeps a name from becoming a mention, and an address from becoming a link.
    result += c;
    const bool links = c == '@' || (c == ':' && text.substr(i + 1, 1) == "/") ||
                       (c == '.' && i >= 3 && check::lower_case(text.substr(i - 3, 3)) == "www");
    result += links ? "&#8288;" : "";
  }
  return result;
}

/// The fence is longer than any run of backticks inside.
std::string code_block(const std::string& lines) {
  std::string fence = "```";
  while (lines.find(fence) != std::string::npos) {
    fence += fence;
  }
  return fence + "\n" + lines + fence + "\n";
}

/// The pieces that fit, and a line for those that do not.
std::string within(std::size_t budget, const std::vector<std::string>& pieces,
                   std::string_view noun) {
  std::string text;
  std::size_t left_out = 0;
  for (const std::string& piece : pieces) {
    const bool fits = text.size() + piece.size() <= budget;
    text += fits ? piece : "";
    left_out += fits ? 0 : 1;
  }
  return left_out == 0 ? text : text + "\n" + more_in_json(left_out, noun) + "\n\n";
}

std::string problems_part(const Report& report) {
  std::vector<std::string> pieces;
  for (const ReportProblem& problem : report.problems) {
    if (problem.fails) {
      pieces.push_back(
          fmt::format("### {}\n\n{}\n", escaped(problem.headline),
                      problem.details.empty() ? "" : code_block(evidence_text(problem.details))));
    } else {
      pieces.push_back(fmt::format("- In the baseline: {} ({})\n", escaped(problem.headline),
                                   escaped(report.findings[problem.example].id)));
    }
  }
  return within(problems_budget, pieces, "problem");
}

std::string untested_part(const Report& report) {
  std::vector<std::string> lines;
  lines.reserve(report.not_tested.size());
  for (const std::string& line : report.not_tested) {
    lines.push_back("- " + escaped(line) + "\n");
  }
  return lines.empty() ? "" : "\n**Not tested**\n\n" + within(notes_budget, lines, "line") + "\n";
}

std::string row_line(const ReportRow& row, bool with_added_columns) {
  const check::Counts& n = row.counts;
  std::string line = fmt::format(
      "| {} | {} | {} | {} | {} | {} | {} | {} | {} | {} |", escaped(row.subject),
      escaped(row.name), n.cases(), n[Outcome::passed], n[Outcome::excused], n[Outcome::failed],
      n[Outcome::skipped], n[Outcome::undecided], row.worst_error, escaped(row.worst_ulps));
  for (const auto& [label, value] : row.added_columns) {
    line +=
        fmt::format("{} {} {}", line.ends_with(" |") ? "" : ",", escaped(label), escaped(value));
  }
  return line + (with_added_columns ? " |\n" : "\n");
}

std::string table_part(std::vector<ReportRow> rows) {
  const bool with_added_columns = std::any_of(
      rows.begin(), rows.end(), [](const ReportRow& r) { return !r.added_columns.empty(); });
  std::stable_partition(rows.begin(), rows.end(),
                        [](const ReportRow& row) { return row.counts[Outcome::failed] != 0; });

  std::vector<std::string> lines;
  lines.reserve(rows.size());
  for (const ReportRow& row : rows) {
    lines.push_back(row_line(row, with_added_columns));
  }
  return fmt::format(
      "\n| Subject | Function | Cases | Passed | Excused | Failed | Skipped | Undecided | "
      "Max error | As a multiple |{}\n|---|---|--:|--:|--:|--:|--:|--:|--:|--:|{}\n{}\n",
      with_added_columns ? " Also |" : "", with_added_columns ? "---|" : "",
      within(table_budget, lines, "row"));
}

std::string comparison_part(const Report& report) {
  std::vector<std::string> lines;
  for (const std::vector<std::string>& row : comparison(report)) {
    std::string line = "|";
    std::string rule = "|";
    for (const std::string& cell : row) {
      line += " " + escaped(cell) + " |";
      rule += "---|";
    }
    lines.push_back(line + "\n" + (lines.empty() ? rule + "\n" : ""));
  }
  return lines.empty() ? ""
                       : fmt::format("\n{}\n{}\n\n", within(comparison_budget, lines, "row"),
                                     comparison_legend);
}

}  // namespace

std::string markdown_report(const Report& report) {
  std::vector<std::string> notes;
  if (!report.error.empty()) {
    notes.push_back("- **The run itself failed:** " + escaped(report.error) + "\n");
  }
  for (const std::string& remark : report.built_ins) {
    notes.push_back("- " + escaped(remark) + "\n");
  }
  for (const std::string& note : report.notes) {
    notes.push_back("- " + escaped(note) + "\n");
  }

  return fmt::format("## Plumbline\n\n**{}{}**\n\n{}{}{}{}{}",
                     report.error.empty() ? "" : "The run is incomplete. ", report.verdict(),
                     problems_part(report), untested_part(report), comparison_part(report),
                     report.rows.empty() ? "\n" : table_part(report.rows),
                     within(notes_budget, notes, "note"));
}

}  // namespace plumbline::report
