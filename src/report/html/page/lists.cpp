// The lists of problems and of a model's remarks.

#include <fmt/format.h>

#include <set>

#include "format/members.hpp"
#include "report/html/page/finding.hpp"
#include "report/html/page/sections.hpp"
#include "report/text.hpp"

namespace plumbline::report::html {
namespace {

using format::Json;

constexpr std::size_t problems_budget = 700'000;
constexpr std::size_t remarks_budget = 100'000;
constexpr std::size_t pictures_budget = 900'000;
constexpr std::size_t members_budget = 500'000;
constexpr std::size_t affected_budget = 600'000;

/// A problem's members are its findings.
constexpr std::size_t most_members = 100;

/// Fills a list until its budget is used up. Pictures and tables have budgets of their own.
class List {
 public:
  List(std::string_view noun, std::size_t bytes, ByteBudget& pictures)
      : noun_(noun), budget_(bytes), pictures_(pictures) {}

  [[nodiscard]] std::size_t size() const { return entries_.items.size(); }

  /// `data` has the `anchor`, and all that its closed row shows.
  bool add(const FindingSection& section, Json data) {
    section.add_evidence(data);
    if (!budget_.take(data)) {
      return false;
    }

    Json pictures = full_ ? Json::array() : section.pictures();
    full_ = full_ || !pictures_.take(pictures);
    data.add("pictures", full_ ? Json::array() : std::move(pictures))
        .add("open", Json::flag(size() == 0));
    if (full_) {
      format::slot(data, "facts")
          .items.push_back(line_json(
              {"pictures", "left out to keep the page small; run with --op to see them"}));
    }

    data.add("terms", terms_in(data)).add("affected", Json::array());
    if (size() != 0) {
      data.add("previous", format::member(entries_.items.back(), "anchor"));
      entries_.items.back().add("next", format::member(data, "anchor"));
    }
    entries_.items.push_back(std::move(data));
    return true;
  }

  /// To the latest entry.
  void add_affected(const Json& finding, ByteBudget& budget) {
    if (Json table = affected_table(finding, budget); table.kind != Json::Kind::null) {
      format::slot(entries_.items.back(), "affected").items.push_back(std::move(table));
    }
  }

  /// To a finding in the list of the latest entry.
  void add_member_evidence(std::size_t member, const FindingSection& section, ByteBudget& budget) {
    Json lines = section.brief_evidence();
    if (!budget.take(lines)) {
      lines.items = {
          line_json({"case", "left out to keep the page small; the JSON result has it"})};
    }
    format::slot(entries_.items.back(), "members")
        .items[member]
        .add("has_own", Json::flag(!lines.items.empty()))
        .add("own", lines);
  }

  void append_to(Json& lists, std::string_view heading, std::size_t total) {
    const std::size_t left_out = total - size();
    if (total != 0) {
      lists.items.push_back(Json::object()
                                .add("section", Json::of(std::string(noun_) + "s"))
                                .add("noun", Json::of(noun_))
                                .add("heading", Json::of(heading))
                                .add("entries", std::move(entries_))
                                .add("left_out", Json::of(more_in_json(left_out, noun_))));
    }
  }

 private:
  std::string_view noun_;
  ByteBudget budget_;
  ByteBudget& pictures_;
  bool full_ = false;
  Json entries_ = Json::array();
};

/// An anchor is made of an id, so that a link outlives the run. Only an edited result has ids that
/// are not fit for it.
class Anchors {
 public:
  Json of(std::string_view prefix, const std::string& id) {
    const bool plain = id.size() == 12 && id.find_first_not_of("0123456789abcdef") == id.npos;
    std::string anchor = std::string(prefix) + id;
    if (!plain || taken_.contains(anchor)) {
      anchor = fmt::format("{}n{}", prefix, taken_.size());
    }
    return Json::of(*taken_.insert(anchor).first);
  }

 private:
  std::set<std::string> taken_;
};

std::string_view standing_text(const ReportFinding& finding) {
  return !finding.fails()                             ? "in the baseline"
         : finding.standing == check::Standing::worse ? "worse"
                                                      : "";
}

Json members_of(const Report& report, const ReportProblem& problem, Anchors& anchors) {
  const std::span shown(problem.findings.data(), std::min(problem.findings.size(), most_members));
  return format::array_of(shown, [&](std::size_t i) {
    const FindingSection section(report, i);
    return section.heading()
        .add("anchor", anchors.of("", report.findings[i].id))
        .add("id", Json::of(report.findings[i].id))
        .add("rate", Json::of(section.frequency()))
        .add("standing", Json::of(standing_text(report.findings[i])));
  });
}

Json problem_data(const Report& report, const ReportProblem& problem, Json link, Anchors& anchors) {
  const std::string_view standing = standing_text(report.findings[problem.example]);
  const std::size_t unlisted =
      problem.findings.size() - std::min(problem.findings.size(), most_members);
  return link.add("standing", Json::of(problem.fails ? "" : "known"))
      .add("tag",
           Json::of(standing.empty() ? FindingSection(report, problem.example).sort_of_fault()
                                     : standing))
      .add("members_heading", Json::of("Its " + (problem.findings.size() == 1
                                                     ? "finding"
                                                     : plural(problem.findings.size(), "finding"))))
      .add("members", members_of(report, problem, anchors))
      .add("unlisted", Json::of(more_in_json(unlisted, "finding")));
}

/// A model's own faults come first, since its data must be right before any code can be.
std::vector<const ReportProblem*> in_order_of_urgency(const Report& report) {
  std::vector<const ReportProblem*> order;
  order.reserve(report.problems.size());
  for (const ReportProblem& problem : report.problems) {
    order.push_back(&problem);
  }
  std::ranges::stable_sort(order, {}, [&](const ReportProblem* problem) {
    return std::pair(!problem->fails, !report.findings[problem->example].of_model);
  });
  return order;
}

void add_problems(const Report& report, List& list, std::vector<ListedProblem>& listed) {
  Anchors anchors;
  ByteBudget tables(affected_budget);
  ByteBudget members(members_budget);
  for (const ReportProblem* problem : in_order_of_urgency(report)) {
    const FindingSection section(report, problem->example);
    Json link = section.heading()
                    .add("anchor", anchors.of("problem-", problem->id))
                    .add("number", Json::count(list.size() + 1));
    Json lead = Json(link)
                    .add("weight", Json::of(section.severity_text(*problem)))
                    .add("everyday", Json::flag(report.findings[problem->example].everyday))
                    .add("fix", Json::of(report.findings[problem->example].fix));
    if (!list.add(section, problem_data(report, *problem, lead, anchors))) {
      return;
    }
    for (const std::size_t i : problem->findings) {
      list.add_affected(format::items_at(report.result, "findings")[i], tables);
    }
    for (std::size_t i = 0; i < std::min(problem->findings.size(), most_members); ++i) {
      if (problem->findings[i] != problem->example) {
        list.add_member_evidence(i, FindingSection(report, problem->findings[i]), members);
      }
    }
    listed.push_back({problem, std::move(link), std::move(lead)});
  }
}

void add_remarks(const Report& report, List& list) {
  Anchors anchors;
  ByteBudget tables(affected_budget / 4);
  for (const Json& json : format::items_at(report.result, "remarks")) {
    const ReportFinding remark = report_finding(json, report.result);
    const FindingSection section(report, remark, json);
    if (!list.add(section, section.heading()
                               .add("anchor", anchors.of("remark-", remark.id))
                               .add("number", Json::count(list.size() + 1))
                               .add("standing", Json::of("known"))
                               .add("tag", Json::of("remark"))
                               .add("weight", Json::of(section.severity_text({})))
                               .add("fix", Json::of(remark.fix)))) {
      return;
    }
    list.add_affected(json, tables);
  }
}

}  // namespace

Json lists_data(const Report& report, std::vector<ListedProblem>& listed) {
  Json lists = Json::array();
  ByteBudget pictures(pictures_budget);

  List problems("problem", problems_budget, pictures);
  add_problems(report, problems, listed);
  problems.append_to(lists, "Problems, the most harmful first", report.problems.size());

  List remarks("remark", remarks_budget, pictures);
  add_remarks(report, remarks);
  remarks.append_to(lists, "Remarks, which are no faults",
                    format::items_at(report.result, "remarks").size());
  return lists;
}

}  // namespace plumbline::report::html
