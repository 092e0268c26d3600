#include "exact_run/branch_edges.hpp"

#include <algorithm>
#include <cmath>

#include "check/draw/generate.hpp"
#include "check/draw/random_input.hpp"
#include "check/draw/world.hpp"
#include "check/model/roles.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;
using Edge = BranchEdges::Edge;
using exact_build::Decision;

constexpr std::size_t surveyed_cases = 1024;
constexpr std::size_t edges_of_a_site = 8;
constexpr std::size_t most_later_edges = 64;
constexpr std::size_t most_sites = 64;

/// The inputs that are kept for each outcome of a comparison.
constexpr std::size_t kept_of_a_side = 32;

/// Toward a small region, such as `length < 1e-6f`, each step may only halve the distance.
constexpr int most_newton_steps = 40;

/// A descent gives up after this many more failed starts than it has found edges.
constexpr std::size_t hopeless_starts = 3;

/// An input that one round finds may reach further comparisons, for the next round.
constexpr int rounds_of_descent = 6;

/// The budget of each of the three steps, which is about a second. A run costs 100, and 1 for each
/// of its operations.
constexpr std::uint64_t work_of_a_stage = 15'000'000;

/// Integers and rotation matrices have nothing in between, and stay as they are in `from`.
Record between(const ExactFunction& function, const Record& from, const Record& to, Number share) {
  Record in = from;
  for (const Group& group : groups_of(function.op().inputs, from)) {
    for (const std::uint32_t member : group.members) {
      if (function.op().inputs[group.field].role != Role::rotation_matrix) {
        in.numbers[member] += share * (to.numbers[member] - from.numbers[member]);
      }
    }
  }
  return in;
}

/// As `as_a_case`, and with rotations of unit length too.
Record as_valid_case(const ExactFunction& function, Record in) {
  for (const Group& group : groups_of(function.op().inputs, in)) {
    Number square = 0;
    for (const std::uint32_t member : group.members) {
      square += in.numbers[member] * in.numbers[member];
    }
    for (const std::uint32_t member : group.members) {
      const bool turns = function.op().inputs[group.field].role == Role::rotation && square != 0;
      in.numbers[member] /= turns ? std::sqrt(square) : 1;
    }
  }
  return function.as_a_case(std::move(in));
}

/// The site's first decision in the run. Null if the run did not get there.
const Decision* first_at(const Run& run, SiteId site) {
  const auto found =
      std::ranges::find_if(run.decisions, [site](const Decision& d) { return d.site == site; });
  return found == run.decisions.end() ? nullptr : &*found;
}

class EdgeSearch {
 public:
  explicit EdgeSearch(const ExactFunction& function) : function_(function) {
    const Generator generator(function.op(), function.target.type, default_stable_world);
    const std::size_t regimes = generator.regimes().size();
    for (std::size_t first = 0; first < surveyed_cases && spent_ < work_of_a_stage;
         first += regimes) {
      std::vector<Record> inputs;
      inputs.reserve(regimes);
      for (std::size_t i = 0; i < regimes; ++i) {
        inputs.push_back(function.as_a_case(generator.draw(i, 0, first + i)));
      }
      find_later_edges(survey(std::move(inputs)));
    }
    spent_ = 0;

    // The outcomes that no input has had come first, in case the budget runs out.
    for (int round = 0; round < rounds_of_descent; ++round) {
      for (const auto& [site, sides] : std::map(sites_)) {
        if ((sides[0].empty() || sides[1].empty()) && !descents_.contains(site)) {
          descend(site, sides);
        }
      }
    }
    for (const auto& [site, sides] : std::map(sites_)) {
      if (!descents_.contains(site)) {
        descend(site, sides);
      }
    }
  }

  std::vector<std::vector<Edge>> edges() {
    spent_ = 0;
    std::vector<std::vector<Edge>> all;
    if (!later_edges_.empty()) {
      bisect(later_edges_,
             [this](std::size_t i, const Run& run) { return run.report.path == later_paths_[i]; });
      all.push_back(later_edges_);
    }
    for (const auto& [site, sides] : sites_) {
      std::vector<Edge> edges = pairs_of(sides);
      edges.insert(edges.end(), descents_[site].begin(), descents_[site].end());
      if (!edges.empty()) {
        bisect(edges, [at = site](std::size_t, const Run& run) {
          const Decision* decision = first_at(run, at);
          return decision != nullptr && !decision->outcome;
        });
        all.push_back(std::move(edges));
      }
    }
    return all;
  }

 private:
  using Sides = std::array<std::vector<Record>, 2>;

  std::vector<Run> run(std::span<const Record> inputs) {
    Query query{function_.target};
    query.wants_decisions = query.is_search = true;
    std::vector<Run> runs = function_.build->run(query, inputs);
    for (const Run& one : runs) {
      spent_ += 100 + one.report.work;
    }
    return runs;
  }

  [[nodiscard]] bool is_allowed(const Record& in) const {
    return all_finite(in.numbers) && fits_roles(function_.op().inputs, function_.target.type, in) &&
           rules_broken(function_.op(), function_.target.type, default_stable_world, in) == 0;
  }

  /// Files each input that the function assumes under the outcomes that it gets, and returns those.
  std::vector<Record> survey(std::vector<Record> inputs) {
    std::erase_if(inputs, [this](const Record& in) { return !is_allowed(in); });
    inputs = function_.assumed_among(std::move(inputs));

    const std::vector<Run> runs = run(inputs);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      std::set<SiteId> seen;
      for (const Decision& decision : runs[i].decisions) {
        if (decision.is_comparison && !std::isnan(decision.margin) &&
            (sites_.size() < most_sites || sites_.contains(decision.site)) &&
            seen.insert(decision.site).second) {
          keep(sites_[decision.site][decision.outcome ? 1 : 0], inputs[i]);
        }
      }
    }
    return inputs;
  }

  /// Later inputs replace some, so that every regime is among them.
  void keep(std::vector<Record>& side, const Record& in) {
    if (side.size() < kept_of_a_side) {
      side.push_back(in);
    } else if (chance_.one_in(8)) {
      side[chance_.index(side.size())] = in;
    }
  }

  /// One step of Newton's method toward a margin of zero, and a little beyond.
  std::optional<Record> newton_step(SiteId site, const Record& in, Number beyond) {
    const Scene scene(function_.op().inputs, in);
    std::vector<Record> inputs{in};
    std::vector<std::tuple<std::uint32_t, Number, const Field*>> moves;
    for (const Group& group : scene.groups()) {
      const Field& field = function_.op().inputs[group.field];
      const Number size = scene.largest(group) != 0 ? scene.largest(group) : 1;
      for (const std::uint32_t member : group.members) {
        if (field.role != Role::rotation_matrix) {
          moves.emplace_back(member, size, &field);
          inputs.emplace_back(in).numbers[member] += size * 0x1p-40L;
        }
      }
    }

    const std::vector<Run> runs = run(inputs);
    const Decision* here = first_at(runs.front(), site);
    std::vector<Number> slopes;
    Number square = 0;
    for (std::size_t i = 0; here != nullptr && i < moves.size(); ++i) {
      const Decision* there = first_at(runs[i + 1], site);
      slopes.push_back(there == nullptr ? 0 : (Number{there->margin} - here->margin) * 0x1p40L);
      square += slopes.back() * slopes.back();
    }
    if (!(square > 0 && std::isfinite(square))) {
      return std::nullopt;
    }

    Record next = in;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const auto& [member, size, field] = moves[i];
      const Number x = in.numbers[member] - (1 + beyond) * here->margin * slopes[i] / square * size;
      next.numbers[member] = std::clamp(x, field->range.low, field->range.high);
    }
    return as_valid_case(function_, std::move(next));
  }

  /// The nearest input that gets the other outcome, if Newton's method finds one.
  std::optional<Record> across(SiteId site, Record in, bool outcome) {
    for (int step = 0; step < most_newton_steps && spent_ < work_of_a_stage; ++step) {
      // A test of equality needs the very place, and a threshold its far side.
      const bool overshoots = step % 3 != 1;
      std::optional<Record> next = newton_step(site, in, overshoots ? 0x1p-4L : 0);
      if (!next || !is_allowed(*next) || (overshoots && next->numbers == in.numbers)) {
        break;
      }

      in = std::move(*next);
      const std::vector<Run> runs = run({&in, 1});
      if (const Decision* now = first_at(runs.front(), site);
          now != nullptr && now->outcome != outcome) {
        return in;
      }
    }
    return std::nullopt;
  }

  /// An edge that is found from a hard case keeps what is hard in it, such as a small angle.
  void descend(SiteId site, const Sides& starts) {
    std::vector<Edge>& edges = descents_[site];
    for (const bool outcome : {false, true}) {
      std::size_t failures = 0;
      for (const Record& start : starts[outcome ? 1 : 0]) {
        if (const std::optional<Record> end = across(site, start, outcome)) {
          edges.push_back(outcome ? Edge{*end, start} : Edge{start, *end});
          survey({*end});
        } else if (++failures > hopeless_starts + edges.size()) {
          break;
        }
      }
    }
  }

  static std::vector<Edge> pairs_of(const Sides& sides) {
    std::vector<Edge> edges;
    const std::size_t count = std::max(sides[0].size(), sides[1].size());
    for (std::size_t shift = 0; shift < count && !sides[0].empty() && !sides[1].empty(); ++shift) {
      for (std::size_t i = 0; i < count && edges.size() < edges_of_a_site; ++i) {
        const Record& from = sides[0][i % sides[0].size()];
        const Record& to = sides[1][(i + shift) % sides[1].size()];
        if (have_same_shape(from, to)) {
          edges.push_back({from, to});
        }
      }
    }
    return edges;
  }

  /// A site's own edges are those of its first decision. These are between any two paths, and so
  /// reach the later turns of a loop, and roundings to an integer.
  void find_later_edges(const std::vector<Record>& inputs) {
    const std::vector<Run> runs =
        later_edges_.size() < most_later_edges ? run(inputs) : std::vector<Run>();
    for (std::size_t i = 1; i < runs.size() && later_edges_.size() < most_later_edges; ++i) {
      if (runs[i - 1].report.path != runs[i].report.path &&
          have_same_shape(inputs[i - 1], inputs[i])) {
        later_edges_.push_back({inputs[i - 1], inputs[i]});
        later_paths_.push_back(runs[i - 1].report.path);
      }
    }
  }

  /// `is_low` says whether the run of an edge's middle is like that of its `from`.
  template <class IsLow>
  void bisect(std::vector<Edge>& edges, const IsLow& is_low) {
    constexpr int spare_halvings = 8;
    for (int halving = 0;
         halving < digits_of(function_.target.type) + spare_halvings && spent_ < work_of_a_stage;
         ++halving) {
      std::vector<Record> middles;
      middles.reserve(edges.size());
      for (const Edge& edge : edges) {
        const Number share = (edge.low + edge.high) / 2;
        middles.push_back(as_valid_case(function_, between(function_, edge.from, edge.to, share)));
      }

      const std::vector<Run> runs = run(middles);
      for (std::size_t i = 0; i < edges.size(); ++i) {
        (is_low(i, runs[i]) ? edges[i].low : edges[i].high) = (edges[i].low + edges[i].high) / 2;
      }
    }
  }

  const ExactFunction& function_;
  std::map<SiteId, Sides> sites_;
  std::map<SiteId, std::vector<Edge>> descents_;
  std::vector<Edge> later_edges_;
  std::vector<std::uint64_t> later_paths_;
  std::uint64_t spent_ = 0;
  Draw chance_{Type::f64, {}, 1};
};

}  // namespace

BranchEdges::BranchEdges(const ExactFunction& function)
    : function_(function), edges_(EdgeSearch(function).edges()) {}

std::optional<Record> BranchEdges::draw(Draw& draw) const {
  if (edges_.empty()) {
    return std::nullopt;
  }

  const std::vector<Edge>& of_site = edges_[draw.index(edges_.size())];
  const Edge& edge = of_site[draw.index(of_site.size())];
  const bool toward_true = draw.one_in(2);
  const Number start = toward_true ? edge.high : edge.low;
  const Number part = draw.one_in(8)   ? 0
                      : draw.one_in(8) ? draw.real(0, 1)
                                       : std::fabs(draw.slight());
  const Number share = start + part * ((toward_true ? 1 : 0) - start);
  return as_valid_case(function_, between(function_, edge.from, edge.to, share));
}

}  // namespace plumbline::exact_run
