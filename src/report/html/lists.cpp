// The lists of problems and of a model's remarks.

#include <fmt/format.h>

#include <set>

#include "format/members.hpp"
#include "report/html/affected.hpp"
#include "report/html/entry.hpp"
#include "report/html/parts.hpp"
#include "report/text.hpp"

namespace plumbline::report::html {
namespace {

using format::Json;

constexpr std::size_t problems_room = 700'000;
constexpr std::size_t remarks_room = 100'000;
constexpr std::size_t pictures_room = 900'000;
constexpr std::size_t members_room = 500'000;
constexpr std::size_t most_members = 100;

/// Fills a list until its room is used up. Pictures and tables of places have rooms of their own.
class List {
 public:
  List(std::string_view noun, std::size_t bytes, Room& pictures)
      : noun_(noun), room_(bytes), pictures_(pictures) {}

  [[nodiscard]] std::size_t size() const { return entries_.items.size(); }

  /// `data` has the `anchor`, and all that its closed row shows.
  bool add(const Entry& entry, Json data) {
    entry.add_evidence(data);
    if (!room_.take(data)) {
      return false;
    }

    Json pictures = full_ ? Json::array() : entry.pictures();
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
  void add_affected(const Json& finding, Room& room) {
    if (Json table = affected_table(finding, room); table.kind != Json::Kind::null) {
      format::slot(entries_.items.back(), "affected").items.push_back(std::move(table));
    }
  }

  /// To a finding in the list of the latest entry.
  void add_member_evidence(std::size_t member, const Entry& entry, Room& room) {
    Json lines = entry.brief_evidence();
    if (!room.take(lines)) {
      lines.items = {
          line_json({"case", "left out to keep the page small; the JSON result has it"})};
    }
    format::slot(entries_.items.back(), "members")
        .items[member]
        .add("has_own", Json::flag(!lines.items.empty()))
        .add("own", lines);
  }

  void append_to(Json& lists, std::string_view heading, std::size_t total) {
    const std::size_t rest = total - size();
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

std::string_view standing_text(const FindingView& finding) {
  return !finding.fails()                             ? "in the baseline"
         : finding.standing == check::Standing::worse ? "worse"
                                                      : "";
}

Json members_of(const View& view, const ProblemView& problem, Anchors& anchors) {
  const std::span shown(problem.findings.data(), std::min(problem.findings.size(), most_members));
  return format::array_of(shown, [&](std::size_t i) {
    const Entry entry(view, i);
    return entry.heading()
        .add("anchor", anchors.of("", view.findings[i].id))
        .add("id", Json::of(view.findings[i].id))
        .add("rate", Json::of(entry.frequency()))
        .add("standing", Json::of(standing_text(view.findings[i])));
  });
}

Json problem_data(const View& view, const ProblemView& problem, Json link, Anchors& anchors) {
  const std::string_view standing = standing_text(view.findings[problem.best]);
  const std::size_t unlisted =
      problem.findings.size() - std::min(problem.findings.size(), most_members);
  return link.add("standing", Json::of(problem.fails ? "" : "known"))
      .add("tag", Json::of(standing.empty() ? Entry(view, problem.best).sort() : standing))
      .add("members_heading", Json::of("Its " + (problem.findings.size() == 1
                                                     ? "finding"
                                                     : plural(problem.findings.size(), "finding"))))
      .add("members", members_of(view, problem, anchors))
      .add("unlisted", Json::of(unlisted == 0 ? ""
                                              : "The JSON result has " +
                                                    plural(unlisted, "finding") + " more."));
}

/// A model's own faults come first, since its data must be right before any code can be.
std::vector<const ProblemView*> in_order_of_urgency(const View& view) {
  std::vector<const ProblemView*> order;
  order.reserve(view.problems.size());
  for (const ProblemView& problem : view.problems) {
    order.push_back(&problem);
  }
  std::ranges::stable_sort(order, {}, [&](const ProblemView* problem) {
    return std::pair(!problem->fails, !view.findings[problem->best].of_model);
  });
  return order;
}

void add_problems(const View& view, List& list, std::vector<Listed>& listed) {
  Anchors anchors;
  Room tables(affected_room);
  Room members(members_room);
  for (const ProblemView* problem : in_order_of_urgency(view)) {
    const Entry entry(view, problem->best);
    Json link = entry.heading()
                    .add("anchor", anchors.of("problem-", problem->id))
                    .add("number", Json::count(list.size() + 1));
    Json lead = Json(link)
                    .add("weight", Json::of(entry.weight(*problem)))
                    .add("everyday", Json::flag(problem->everyday))
                    .add("fix", Json::of(problem->fix));
    if (!list.add(entry, problem_data(view, *problem, lead, anchors))) {
      return;
    }
    for (const std::size_t i : problem->findings) {
      list.add_affected(format::items_at(view.result, "findings")[i], tables);
    }
    for (std::size_t i = 0; i < std::min(problem->findings.size(), most_members); ++i) {
      if (problem->findings[i] != problem->best) {
        list.add_member_evidence(i, Entry(view, problem->findings[i]), members);
      }
    }
    listed.push_back({problem, std::move(link), std::move(lead)});
  }
}

void add_remarks(const View& view, List& list) {
  Anchors anchors;
  Room tables(affected_room / 4);
  for (const Json& json : format::items_at(view.result, "remarks")) {
    const FindingView remark = finding_view(json, view.result);
    const Entry entry(view, remark, json);
    if (!list.add(entry, entry.heading()
                             .add("anchor", anchors.of("remark-", remark.id))
                             .add("number", Json::count(list.size() + 1))
                             .add("standing", Json::of("known"))
                             .add("tag", Json::of("remark"))
                             .add("weight", Json::of(entry.weight({})))
                             .add("fix", Json::of(remark.fix)))) {
      return;
    }
    list.add_affected(json, tables);
  }
}

}  // namespace

Json lists_data(const View& view, std::vector<Listed>& listed) {
  Json lists = Json::array();
  Room pictures(pictures_room);

  List problems("problem", problems_room, pictures);
  add_problems(view, problems, listed);
  problems.append_to(lists, "Problems, the most harmful first", view.problems.size());

  List remarks("remark", remarks_room, pictures);
  add_remarks(view, remarks);
  remarks.append_to(lists, "Remarks, which are no faults",
                    format::items_at(view.result, "remarks").size());
  return lists;
}

}  // namespace plumbline::report::html
