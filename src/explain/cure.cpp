#include "explain/cure.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace plumbline::explain {
namespace {

using exact_run::SourceLine;
using Failures = std::vector<const Trial*>;

/// If more lines than the first feed the fault, or more than the second are needed, only the whole
/// function is tried.
constexpr std::size_t most_lines_tried = 24;
constexpr std::size_t most_lines_listed = 8;

/// Every line, if `lines` is empty.
Query in_double(const Rerun& rerun, const LineSet& lines) {
  Query query = rerun.query(exact_build::Mode::rounded);
  for (exact_build::SiteId site = 0; site < rerun.build().site_count(); ++site) {
    if (lines.empty() || lines.contains(rerun.build().site(site).shown)) {
      query.promoted.push_back(site);
    }
  }
  return query;
}

Failures cured_among(std::span<const Trial* const> failures, const Rerun& rerun,
                     const LineSet& lines) {
  const Query query = in_double(rerun, lines);
  Failures cured;
  std::copy_if(failures.begin(), failures.end(), std::back_inserter(cured),
               [&](const Trial* failure) { return rerun.is_cured_by(*failure, query); });
  return cured;
}

/// Leaves out each line that the cured cases can do without.
LineSet fewest_of(LineSet lines, const Failures& cured, const Rerun& rerun) {
  for (const SourceLine& line : LineSet(lines)) {
    LineSet fewer = lines;
    fewer.erase(line);
    const Query query = in_double(rerun, fewer);
    if (!fewer.empty() && std::ranges::all_of(cured, [&](const Trial* failure) {
          return rerun.is_cured_by(*failure, query);
        })) {
      lines = std::move(fewer);
    }
  }
  return lines;
}

/// Such as "a, b and c".
std::string listed(const std::vector<std::string>& items) {
  return items.size() == 1
             ? items.front()
             : fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "),
                           items.back());
}

/// Such as "lines 3, 7 and 40 to 42".
std::string numbers_text(const std::vector<std::uint32_t>& numbers) {
  std::vector<std::string> parts;
  for (std::size_t first = 0, end = 0; first < numbers.size(); first = end) {
    for (end = first + 1; end < numbers.size() && numbers[end] == numbers[end - 1] + 1;) {
      ++end;
    }
    end = end - first == 2 ? first + 1 : end;
    parts.push_back(std::to_string(numbers[first]) +
                    (end - first == 1 ? "" : " to " + std::to_string(numbers[end - 1])));
  }
  return (numbers.size() == 1 ? "line " : "lines ") + listed(parts);
}

std::string lines_text(const LineSet& lines) {
  std::map<std::string, std::vector<std::uint32_t>> by_file;
  for (const SourceLine& line : lines) {
    by_file[line.file].push_back(line.line);
  }

  std::vector<std::string> parts;
  parts.reserve(by_file.size());
  for (const auto& [file, numbers] : by_file) {
    parts.push_back(numbers_text(numbers) + " of " + file);
  }
  return lines.empty() ? "the whole function" : listed(parts);
}

}  // namespace

std::string cure_in_double(const Rerun& rerun, std::span<const Trial* const> failures,
                           const SourceLine& blamed, const LineSet& feeding) {
  if (rerun.target().type != check::Type::f32) {
    return {};
  }

  LineSet best{blamed};
  Failures cured = cured_among(failures, rerun, best);
  if (cured.size() < failures.size() && feeding.size() <= most_lines_tried) {
    if (Failures more = cured_among(failures, rerun, feeding); more.size() > cured.size()) {
      if (LineSet lines = fewest_of(feeding, more, rerun); lines.size() <= most_lines_listed) {
        best = std::move(lines);
        cured = cured_among(failures, rerun, best);
      }
    }
  }
  if (cured.size() < failures.size()) {
    if (Failures more = cured_among(failures, rerun, {}); more.size() > cured.size()) {
      best.clear();
      cured = std::move(more);
    }
  }

  return cured.empty()
             ? ""
             : fmt::format("Computing {} in double cures {}{} of {} failing case{}",
                           lines_text(best), cured.size() < failures.size() ? "only " : "",
                           cured.size(), failures.size(), failures.size() == 1 ? "" : "s");
}

}  // namespace plumbline::explain
