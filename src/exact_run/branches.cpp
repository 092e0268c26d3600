#include "exact_run/branches.hpp"

#include <cmath>

#include "check/judge/sensitivity.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;
using twin::Decision;

/// What the moves of the input do to one decision.
struct Response {
  Number sum = 0;
  bool left_moves = false;
  bool right_moves = false;
};

/// Two runs can be compared up to the first decision where they part, and in that one too.
void add_side(std::span<const Decision> base, std::span<const Decision> moved,
              std::vector<Number>& changes, std::vector<Response>& responses) {
  for (std::size_t i = 0; i < std::min(base.size(), moved.size()); ++i) {
    if (base[i].site != moved[i].site) {
      return;
    }
    const Number change = std::fabs(Number{moved[i].margin} - base[i].margin);
    changes[i] = std::isfinite(change) ? std::max(changes[i], change) : changes[i];
    responses[i].left_moves |= moved[i].left != base[i].left;
    responses[i].right_moves |= moved[i].right != base[i].right;
    if (base[i].is_comparison && base[i].outcome != moved[i].outcome) {
      return;
    }
  }
}

/// A number that is compared with a constant may be off by an ulp of that, however it is computed.
Number rounding_beside_constant(Type type, const Decision& decision, const Response& response) {
  const bool one_is_constant =
      decision.is_comparison && response.left_moves != response.right_moves;
  return one_is_constant ? ulp_of(type, response.left_moves ? decision.right : decision.left) : 0;
}

}  // namespace

std::vector<CloseCall> close_calls(const Code& code, Query query, const Record& in, Number times) {
  const Truth unused{};
  std::vector<Record> inputs = Sensitivity(code.target, in, unused).neighbours(1);
  inputs.push_back(in);
  query.wants_decisions = true;
  const std::vector<Run> runs = code.twin->run(query, inputs);

  const std::vector<Decision>& base = runs.back().decisions;
  std::vector<Response> responses(base.size());
  for (std::size_t move = 0; move + 1 < runs.size(); move += 2) {
    std::vector<Number> changes(base.size());
    add_side(base, runs[move].decisions, changes, responses);
    add_side(base, runs[move + 1].decisions, changes, responses);
    for (std::size_t i = 0; i < base.size(); ++i) {
      responses[i].sum += changes[i];
    }
  }

  std::vector<CloseCall> calls;
  for (std::uint32_t i = 0; i < base.size(); ++i) {
    const Number margin = std::fabs(base[i].margin);
    const Number sum = responses[i].sum;
    const Number own = rounding_beside_constant(code.target.type, base[i], responses[i]);
    if (sum != 0 && margin <= times * (sum + own)) {
      calls.push_back({i, base[i], margin <= nearby_ulps * sum});
    }
  }
  return calls;
}

std::set<SiteId> firm_sites(const Code& code, const Hearing& hearing) {
  const Run run =
      code.twin->run_one({code.target, sdk::function_part, twin::Mode::traced}, hearing.in);
  if (!run.answered() || run.steps.size() == twin::most_steps) {
    return {};
  }
  const bool repeats = Truth{valid_input, run.out}.nearest().numbers == hearing.reply.out.numbers;

  std::set<SiteId> firm, shaken;
  std::vector<bool> rounded;
  for (const twin::Step& step : run.steps) {
    const bool reached = std::any_of(step.from.begin(), step.from.end(), [&](std::uint32_t from) {
      return from != twin::no_step && rounded[from];
    });
    rounded.push_back(reached || step.error != 0);
    const bool went_right =
        repeats && step.op == twin::Op::compare && step.outcome == step.exact_outcome;
    (!reached || went_right ? firm : shaken).insert(step.site);
  }
  std::erase_if(firm, [&](SiteId site) { return shaken.contains(site); });
  return firm;
}

std::vector<std::string> unreached_branches(const Code& code) {
  // A helper's branch has a site for each caller, and any of them may take its other side.
  std::map<std::pair<SourceLine, std::uint32_t>, std::set<bool>> conditions;
  for (const std::uint32_t side : code.twin->sides_taken(code.target)) {
    const Site& site = code.twin->site(side / 2);
    conditions[{site.inner, site.inner_column}].insert(side % 2 != 0);
  }

  std::vector<std::string> sentences;
  for (const auto& [place, seen] : conditions) {
    // The compiler's own branches, such as those of destructors, are at a closing brace.
    const SourceLine& line = place.first;
    const std::string text = seen.size() == 1 && line.line != 0 ? line.text() : "}";
    if (text != "}" && text != "};") {
      sentences.push_back(line.name() + ":" + std::to_string(place.second) + "  " + text);
    }
  }
  return sentences;
}

}  // namespace plumbline::exact_run
