#include "fuzz/runtime/search.hpp"

#include <bit>

#include "check/judge/code_judge.hpp"
#include "format/files.hpp"
#include "fuzz/bytes.hpp"
#include "fuzz/libfuzzer.hpp"
#include "fuzz/world.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;
using std::chrono::milliseconds;

constexpr std::array<std::string_view, 1> only_regime{"fuzzed"};

constexpr std::size_t openers_of_a_regime = 4;

/// The most work that a kill loses. Failures are saved at once.
constexpr milliseconds longest_unsaved{10'000};

/// However short its time, a search runs some inputs, and more if that gets it one verdict.
std::uint64_t least_executions(const Operation& op) {
  return std::clamp(1280 / op.cost, 16U, 128U);
}
constexpr std::uint64_t patience = 1000;

/// One mutation in this many starts from the worst case so far.
constexpr unsigned climbing_share = 8;

}  // namespace

Search::Search(const Job& job, const std::string& folder, Subject& subject, const Catalog& catalog,
               std::span<const std::uint8_t> counters, std::FILE* channel)
    : job_(job),
      folder_(folder, job.target, catalog),
      judge_(Judge(subject, job.target, job.contract).as_declared()),
      mutator_(job.target, job.contract.world()),
      counters_(counters),
      channel_(channel),
      tally_(subject.info().name, job.target, only_regime) {
  load();
  draw_openers();
  report(false);
}

Search::Bytes Search::bytes_of(const Record& in) const { return encode({job_.target, in}); }

void Search::load() {
  for (Stock::Item& item : folder_.read(shelf::artifact).items) {
    if (const auto in = admitted(job_.target, job_.contract.world(), std::move(item.in))) {
      fatal_.insert(bytes_of(*in));
    }
  }

  Stock stock = folder_.read(shelf::inputs);
  corpus_files_ = std::move(stock.files);
  for (const std::string& damage : stock.damage) {
    notes_.push_back("Dropped the rest of a damaged corpus file. " + damage);
  }

  std::set<Bytes> taken = fatal_;
  for (Stock::Item& item : stock.items) {
    if (Bytes bytes = bytes_of(item.in); !bytes.empty() && taken.insert(std::move(bytes)).second) {
      untried_.push_back(std::move(item.in));
    }
  }

  // Short runs then get through all of a large corpus between them.
  Draw(job_.target.type, {}, job_.seed).shuffle(untried_);
}

void Search::draw_openers() {
  const Generator& generator = mutator_.generator();
  const std::size_t regimes = generator.regimes().size();
  for (std::size_t i = regimes * openers_of_a_regime; i-- > 0;) {
    openers_.push_back(bytes_of(generator.draw(i % regimes, job_.seed, i)));
    longest_opener_ = std::max(longest_opener_, openers_.back().size());
  }

  if (job_.raw_bytes) {
    Draw draw(job_.target.type, {}, job_.seed);
    openers_.assign(1, Bytes(longest_opener_));
    std::generate(openers_[0].begin(), openers_[0].end(), [&] { return draw.index(256); });
  }
}

std::size_t Search::mutate(std::uint8_t* data, std::size_t size, std::size_t max_size,
                           unsigned seed) {
  Bytes next;
  if (!untried_.empty()) {
    next = bytes_of(untried_.back());
    untried_.pop_back();
  } else if (!openers_.empty()) {
    next = std::move(openers_.back());
    openers_.pop_back();
  } else if (job_.raw_bytes) {
    max_size = std::max(size, longest_opener_);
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

  std::optional<Record> in = decode(bytes, job_.target);
  in = in ? admitted(job_.target, job_.contract.world(), std::move(*in)) : std::nullopt;
  if (in && (fatal_.empty() || !fatal_.contains(bytes_of(*in)))) {
    judge(std::move(*in));
  }

  const auto elapsed = std::chrono::duration_cast<milliseconds>(Clock::now() - start_);
  const bool done = is_done(elapsed);
  // libFuzzer sees some of what saving does, so a job without a time limit ignores the clock.
  const bool due = done || (job_.milliseconds != Job().milliseconds && elapsed >= next_save_);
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
      job_.raw_bytes ? std::vector<Feature>() : features_of(job_.target, trial);
  feed_back(features);
  corpus_.offer(trial.in, counters_, features);

  if (trial.verdict.error.ulps > worst_ulps_) {
    worst_ulps_ = trial.verdict.error.ulps;
    worst_ = trial.in;
  }

  const bool news = trial.verdict.fault && failure_keys_.insert(key_of(trial)).second;
  tally_.add(std::move(trial), 0, executions_, "a fuzzed case");
  if (news) {
    save_suspects();
  }
}

bool Search::is_done(milliseconds elapsed) const {
  const bool late = static_cast<std::uint64_t>(elapsed.count()) >= job_.milliseconds;
  const std::uint64_t least =
      tally_.row().counts.judged() != 0 ? least_executions(*job_.target.op) : patience;
  return (late && executions_ >= least) || executions_ >= job_.executions ||
         (job_.until_failure && !failure_keys_.empty());
}

void Search::save_suspects() {
  std::vector<Record> cases;
  for (Finding& finding : tally_.findings()) {
    cases.push_back(std::move(finding.smallest.trial.in));
    cases.push_back(std::move(finding.worst.trial.in));
  }
  folder_.replace(suspect_files_, shelf::suspects, cases);
}

void Search::save_corpus() {
  if (corpus_.size() == saved_entries_) {
    return;
  }
  folder_.replace(corpus_files_, shelf::inputs, corpus_.minimised(untried_));
  saved_entries_ = corpus_.size();
}

void Search::report(bool finished) {
  Row row = tally_.row();
  row.contract = job_.contract;
  row.search = {executions_, corpus_.edges()};

  Result result{job_.seed, {row}, tally_.findings(), notes_};
  if (job_.target.op->code) {
    result.troubles = job_.target.op->code->troubles(job_.target.type);
  }
  result.troubles.insert(result.troubles.end(), troubles_.begin(), troubles_.end());
  const std::string line = write_report({std::move(result), finished});
  std::fputs((line + "\n").c_str(), channel_);
  std::fflush(channel_);
}

}  // namespace plumbline::fuzz
