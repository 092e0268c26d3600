// One process's search of one function. libFuzzer chooses what to mutate and watches for crashes;
// this judges the cases, and goes on after a failure.
#pragma once

#include <chrono>
#include <cstdio>
#include <set>

#include "engine/tally.hpp"
#include "fuzz/corpus/coverage.hpp"
#include "fuzz/corpus/store.hpp"
#include "fuzz/mutation/mutator.hpp"
#include "fuzz/runtime/messages.hpp"

namespace plumbline::fuzz {

class Search {
 public:
  /// `counters` are the subject's edge counters. Reports go to `channel`.
  Search(const SearchRequest& request, const std::string& folder, check::Subject& subject,
         const check::Catalog& catalog, std::span<const std::uint8_t> counters, std::FILE* channel);

  /// False once the request is fulfilled, and all is saved and reported; or once the disk is full.
  bool test(std::span<const std::uint8_t> bytes);

  /// As LLVMFuzzerCustomMutator. The stored cases and the first ones of the regimes come this way
  /// too, so libFuzzer itself reads and writes no corpus.
  std::size_t mutate(std::uint8_t* data, std::size_t size, std::size_t max_size, unsigned seed);

 private:
  using Bytes = std::vector<std::uint8_t>;
  using Clock = std::chrono::steady_clock;

  void load();
  void draw_first_cases();
  [[nodiscard]] Bytes bytes_of(const check::Record& in) const;
  bool test_and_save(std::span<const std::uint8_t> bytes);
  void judge(check::Record in);
  [[nodiscard]] bool is_done(std::chrono::milliseconds elapsed) const;
  void save_suspects();
  void save_corpus();
  void report(bool finished);

  SearchRequest request_;
  FunctionStore store_;
  check::Judge judge_;
  Mutator mutator_;
  std::span<const std::uint8_t> counters_;
  std::FILE* channel_;

  engine::Tally tally_;
  Corpus corpus_;
  std::vector<std::string> notes_, troubles_;
  std::set<std::string> failure_keys_;
  std::vector<std::filesystem::path> corpus_files_, suspect_files_;

  /// Stored cases, then drawn ones, that have yet to run. Both are taken from the back.
  std::vector<check::Record> untried_;
  std::vector<Bytes> first_draws_;
  std::size_t longest_draw_ = 0;

  /// Cases that ended an earlier process, and would end this one.
  std::set<Bytes> fatal_;

  /// The case with the largest error, from which the search climbs on.
  std::optional<check::Record> worst_;
  check::Number worst_ulps_ = 0;

  Clock::time_point start_ = Clock::now();
  std::uint64_t executions_ = 0;
  std::size_t saved_entries_ = 0;
  std::chrono::milliseconds next_save_{250};
};

}  // namespace plumbline::fuzz
