// The part of a campaign that concerns one function of one subject, in one type.
#pragma once

#include <mutex>

#include "fuzz/campaign/replay.hpp"
#include "fuzz/corpus/store.hpp"

namespace plumbline::fuzz {

/// Call `replay`, then `search` any number of times and from any threads, then `confirm`.
class FunctionCampaign {
 public:
  FunctionCampaign(const FuzzedSubject& subject, const check::Target& target,
                   std::filesystem::path root);

  [[nodiscard]] const check::Target& target() const { return target_; }
  [[nodiscard]] const check::Contract& contract() const { return contract_; }

  /// Judges `known`, the earlier findings, and whatever a run that was killed left unconfirmed.
  void replay(std::vector<KnownCase> known);

  /// Starts again after each crash, until the time is up.
  void search(std::uint64_t seed, std::chrono::steady_clock::time_point deadline);

  /// Turns the failures that the searches left on disk into findings.
  void confirm();

  [[nodiscard]] check::Result result() const;

 private:
  [[nodiscard]] const subjects::Program& program() const {
    return subject_.sanitized->program_of(target_);
  }
  [[nodiscard]] bool stopped() const { return program().stopped(); }
  [[nodiscard]] std::string name() const;

  /// Keeps a few of libFuzzer's artifacts for each class of input, and removes the other files.
  [[nodiscard]] StoredCases pruned_artifacts() const;
  [[nodiscard]] StoredCases suspects() const;

  /// Adds to `judged_` and stores the findings. Only then does it remove the files `settled`.
  Replay judge(std::span<const KnownCase> cases, std::vector<std::filesystem::path> settled);
  void store(const Replay& replayed, std::vector<std::filesystem::path>& settled);

  /// Calls `write`. If the disk is full, the run notes that and goes on to report its findings.
  void save(const std::function<void()>& write);

  FuzzedSubject subject_;
  check::Target target_;
  check::Contract contract_;
  std::filesystem::path root_;
  FunctionStore store_;

  /// What replays showed, and what the searches report.
  check::Result judged_, searched_;
  bool has_searched_ = false;
  std::mutex mutex_;
};

}  // namespace plumbline::fuzz
