#include "fuzz/runtime/search.hpp"

#include <bit>

#include "check/judge/code_judge.hpp"
#include "format/files.hpp"
#include "fuzz/mutation/bytes.hpp"
#include "fuzz/mutation/libfuzzer.hpp"
#include "fuzz/mutation/world.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;
using std::chrono::milliseconds;

constexpr std::array<std::string_view, 1> only_regime{"fuzzed"};

constexpr std::size_t draws_of_a_regime = 4;

/// The most work that a kill loses. Failures are saved at once.
constexpr milliseconds longest_unsaved{10'000};

/// However short its time, a search runs this many inputs. If none was judged, it runs more.
std::uint64_t least_executions(const Operation& op) {
  return std::clamp(1280 / op.cost, 16U, 128U);
}
constexpr std::uint64_t most_executions_without_verdict = 1000;

/// One mutation in this many starts from the worst case so far.
constexpr unsigned climbing_share = 8;

}  // namespace

Search::Search(const SearchRequest& request, const std::string& folder, Subject& subject,
               const Catalog& catalog, std::span<const std::uint8_t> counters, std::FILE* channel)
    : request_(request),
      store_(folder, request.target, catalog),
      judge_(Judge(subject, request.target, request.contract).as_declared()),
      mutator_(request.target, request.contract.world()),
      counters_(counters),
      channel_(channel),
      tally_(subject.info().name, request.target, only_regime) {
  load();
  draw_first_cases();
  report(false);
}

Search::Bytes Search::bytes_of(const Record& in) const { return encode({request_.target, in}); }

void Search::load() {
  for (StoredCases::Item& item : store_.read(prefix::artifact).items) {
    if (const auto in = admitted(request_.target, request_.contract.world(), std::move(item.in))) {
      fatal_.insert(bytes_of(*in));
    }
  }

  StoredCases stored = store_.read(prefix::inputs);
  corpus_files_ = std::move(stored.files);
  for (const std::string& damage : stored.damage) {
    notes_.push_back("Dropped the rest of a damaged corpus file. " + damage);
  }

  std::set<Bytes> taken = fatal_;
  for (StoredCases::Item& item : stored.items) {
    if (Bytes bytes = bytes_of(item.in); !bytes.empty() && taken.insert(std::move(bytes)).second) {
      untried_.push_back(std::move(item.in));
    }
  }

  // Short runs then get through all of a large corpus between them.
  Draw(request_.target.type, {}, request_.seed).shuffle(untried_);
}

void Search::draw_first_cases() {
  const Generator& generator = mutator_.generator();
  const std::size_t regimes = generator.regimes().size();
  for (std::size_t i = regimes * draws_of_a_regime; i-- > 0;) {
    first_draws_.push_back(bytes_of(generator.draw(i % regimes, request_.seed, i)));
    longest_draw_ = std::max(longest_draw_, first_draws_.back().size());
  }

  if (request_.raw_bytes) {
    Draw draw(request_.target.type, {}, request_.seed);
    first_draws_.assign(1, Bytes(longest_draw_));
    std::generate(first_draws_[0].begin(), first_draws_[0].end(), [&] { return draw.index(256); });
  }
}

std::size_t Search::mutate(std::uint8_t* data, std::size_t size, std::size_t max_size,
                           unsigned seed) {
  Bytes next;
  if (!untried_.empty()) {
    next = bytes_of(untried_.back());
    untried_.pop_back();
  } else if (!first_draws_.empty()) {
    next = std::move(first_draws_.back());
    first_draws_.pop_back();
  } else if (request_.raw_bytes) {
    max_size = std::max(size, longest_draw_);
  } else if (worst_ && seed % climbing_share == 0) {
    next = mutator_.mutated(bytes_of(*worst_), seed);
  } else {
    next = mutator_.mutated({data, size}, seed);
  }
  return replace_input(data, size, max_size, next);
}

bool Search::test(std::span<const std::uint8_t> bytes) {
  try {
    return test_and_save(bytes);
  } catch (const format::NoRoom&) {
    troubles_.emplace_back(full_disk);
    report(true);
    return false;
  }
}

bool Search::test_and_save(std::span<const std::uint8_t> bytes) {
  feed_back({});
  ++executions_;

  std::optional<Record> in = decode(bytes, request_.target);
  in = in ? admitted(request_.target, request_.contract.world(), std::move(*in)) : std::nullopt;
  if (in && (fatal_.empty() || !fatal_.contains(bytes_of(*in)))) {
    judge(std::move(*in));
  }

  const auto elapsed = std::chrono::duration_cast<milliseconds>(Clock::now() - start_);
  const bool done = is_done(elapsed);
  // libFuzzer sees some of what saving does, so a search without a time limit ignores the clock.
  const bool due =
      done || (request_.milliseconds != SearchRequest().milliseconds && elapsed >= next_save_);
  if (due) {
    save_suspects();
    save_corpus();
    next_save_ = elapsed + std::min(elapsed, longest_unsaved);
  }
  if (due || std::has_single_bit(executions_)) {
    report(done);
  }
  return !done;
}

void Search::judge(Record in) {
  Trial trial = judge_.try_one(std::move(in));
  const std::vector<Feature> features =
      request_.raw_bytes ? std::vector<Feature>() : features_of(request_.target, trial);
  feed_back(features);
  corpus_.offer(trial.in, counters_, features);

  if (trial.verdict.error.ulps > worst_ulps_) {
    worst_ulps_ = trial.verdict.error.ulps;
    worst_ = trial.in;
  }

  const bool is_new = trial.verdict.fault && failure_keys_.insert(key_of(trial)).second;
  tally_.add(std::move(trial), 0, executions_, "a fuzzed case");
  if (is_new) {
    save_suspects();
  }
}

bool Search::is_done(milliseconds elapsed) const {
  const bool late = static_cast<std::uint64_t>(elapsed.count()) >= request_.milliseconds;
  const std::uint64_t least = tally_.row().counts.judged() != 0
                                  ? least_executions(*request_.target.op)
                                  : most_executions_without_verdict;
  return (late && executions_ >= least) || executions_ >= request_.executions ||
         (request_.until_failure && !failure_keys_.empty());
}

void Search::save_suspects() {
  std::vector<Record> cases;
  for (Finding& finding : tally_.findings()) {
    cases.push_back(std::move(finding.smallest.trial.in));
    cases.push_back(std::move(finding.worst.trial.in));
  }
  store_.replace(suspect_files_, prefix::suspects, cases);
}

void Search::save_corpus() {
  if (corpus_.size() == saved_entries_) {
    return;
  }
  store_.replace(corpus_files_, prefix::inputs, corpus_.minimised(untried_));
  saved_entries_ = corpus_.size();
}

void Search::report(bool finished) {
  Row row = tally_.row();
  row.contract = request_.contract;
  row.search = {executions_, corpus_.edges()};

  Result result{request_.seed, {row}, tally_.findings(), notes_};
  if (request_.target.op->code) {
    result.troubles = request_.target.op->code->troubles(request_.target.type);
  }
  result.troubles.insert(result.troubles.end(), troubles_.begin(), troubles_.end());
  const std::string line = write_report({std::move(result), finished});
  std::fputs((line + "\n").c_str(), channel_);
  std::fflush(channel_);
}

}  // namespace plumbline::fuzz
