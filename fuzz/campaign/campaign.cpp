#include "fuzz/campaign/campaign.hpp"

#include <cmath>
#include <deque>

#include "fuzz/campaign/function_campaign.hpp"
#include "fuzz/campaign/parallel.hpp"
#include "fuzz/mutation/world.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;
using Clock = std::chrono::steady_clock;

/// A long campaign goes round its functions several times, so that one cut short has seen them all.
constexpr os::Seconds longest_turn{60};

/// Shards take functions in turn. Those left without one search a function again, by another seed.
std::deque<FunctionCampaign> functions_of(std::span<const FuzzedSubject> fuzzed,
                                          const Campaign& campaign) {
  std::vector<std::pair<const FuzzedSubject*, Target>> all;
  for (const FuzzedSubject& subject : fuzzed) {
    for (const Target& target : subject.ordinary.subject->info().targets) {
      if (campaign.options.selection.includes(*target.op, target.type)) {
        all.emplace_back(&subject, target);
      }
    }
  }

  const engine::Shard shard = campaign.options.shard.value_or(engine::Shard());
  std::deque<FunctionCampaign> functions;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (shard.owns(i) || i == (shard.index - 1) % all.size()) {
      functions.emplace_back(*all[i].first, all[i].second, campaign.root);
    }
  }
  return functions;
}

std::vector<KnownCase> known_cases(const FunctionCampaign& function, const Campaign& campaign) {
  std::vector<KnownCase> known;
  for (const format::StoredCase& stored : campaign.given) {
    if (is_for(stored.content.target, function.target())) {
      known.push_back({stored.content.in, stored.origin});
    }
  }
  for (const format::StoredCase& stored : campaign.seeds) {
    if (is_for(stored.content.target, function.target())) {
      if (auto in = admitted(function.target(), function.contract().world(), stored.content.in)) {
        known.push_back({std::move(*in), stored.origin});
      }
    }
  }
  return known;
}

class Run {
 public:
  Run(std::span<const FuzzedSubject> fuzzed, const Campaign& campaign)
      : campaign_(campaign),
        options_(campaign.options),
        workers_(workers_for(options_.jobs)),
        functions_(functions_of(fuzzed, campaign)) {}

  void replay() {
    each("replaying known cases", functions_.size(),
         [&](std::size_t i) { functions_[i].replay(known_cases(functions_[i], campaign_)); });
  }

  /// Turns come in waves of one for each worker. A wave gets an even share of the time that is
  /// left, so a late turn is made up for.
  void search() {
    if (functions_.empty() || campaign_.time.count() == 0) {
      return;
    }
    const double busy = campaign_.time / longest_turn * static_cast<double>(workers_);
    const auto rounds =
        static_cast<std::size_t>(std::ceil(busy / static_cast<double>(functions_.size())));
    const std::size_t waves = (rounds * functions_.size() + workers_ - 1) / workers_;
    const Clock::time_point end =
        Clock::now() + std::chrono::duration_cast<Clock::duration>(campaign_.time);

    each("fuzzing, in turns", waves * workers_, [&](std::size_t turn) {
      const Clock::time_point now = Clock::now();
      const auto waves_left = static_cast<Clock::rep>(waves - turn / workers_);
      functions_[(options_.seed % functions_.size() + turn) % functions_.size()].search(
          seed_of(turn), now + (end - now) / waves_left);
    });
  }

  void confirm() {
    each("confirming and shrinking", functions_.size(),
         [&](std::size_t i) { functions_[i].confirm(); });
  }

  [[nodiscard]] Result result() const {
    std::vector<Result> parts(1);
    for (const FunctionCampaign& function : functions_) {
      parts.push_back(function.result());
    }
    return engine::join(parts);
  }

 private:
  [[nodiscard]] std::uint64_t seed_of(std::size_t turn) const {
    const std::uint64_t shard = options_.shard.value_or(engine::Shard()).index;
    return stable_hash(std::to_string(options_.seed) + " " + std::to_string(shard) + " " +
                       std::to_string(turn));
  }

  template <class Body>
  void each(std::string_view step, std::size_t count, const Body& body) {
    std::mutex mutex;
    std::size_t done = 0;
    options_.progress(step, done, count);
    in_turn(count, workers_, [&](std::size_t i) {
      if (!options_.stopped()) {
        body(i);
        const std::lock_guard lock(mutex);
        options_.progress(step, ++done, count);
      }
    });
  }

  const Campaign& campaign_;
  const engine::AuditOptions& options_;
  std::size_t workers_;
  std::deque<FunctionCampaign> functions_;
};

}  // namespace

Result run_campaign(std::span<const FuzzedSubject> fuzzed, const Campaign& campaign) {
  Run run(fuzzed, campaign);
  run.replay();
  if (!campaign.options.stopped()) {
    run.search();
    campaign.search_ended();
    run.confirm();
  }

  Result result = run.result();
  result.seed = campaign.options.seed;
  for (const FuzzedSubject& subject : fuzzed) {
    result.subjects.push_back(subject.ordinary.subject->info());
    const std::vector<std::string> troubles = subject.sanitized->troubles();
    result.troubles.insert(result.troubles.end(), troubles.begin(), troubles.end());
  }
  return result;
}

}  // namespace plumbline::fuzz
