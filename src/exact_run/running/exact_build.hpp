// Runs the functions of an exact build in child processes, which it starts again after a crash or a
// hang.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "exact_run/running/query.hpp"
#include "format/json.hpp"
#include "subjects/process/worker.hpp"

namespace plumbline::exact_run {

/// Safe to share among threads. Each thread that is asking has a process to itself.
class ExactBuild {
 public:
  /// Throws RunError if the program does not greet.
  explicit ExactBuild(subjects::Program program);
  ~ExactBuild();

  [[nodiscard]] const format::Json& greeting() const { return greeting_; }
  [[nodiscard]] const std::string& path() const { return program_.command.front(); }
  [[nodiscard]] bool offers(const check::Target& target) const;

  /// One run for each input. An `ensure` also needs the reply to each.
  std::vector<Run> run(const Query& query, std::span<const Record> inputs,
                       std::span<const Record> replies = {});
  Run run_one(const Query& query, const Record& in);

  /// Whether the code has crashed or run too long so often that it is no longer run.
  [[nodiscard]] bool has_given_up(const Query& query) const;

  /// Empty for `no_site`.
  [[nodiscard]] const Site& site(SiteId id) const;
  [[nodiscard]] std::size_t site_count() const { return sites_.size(); }

  /// The sides of branches that the function's cases have taken. Each is twice the branch's site,
  /// plus 1 if its condition was true.
  [[nodiscard]] std::set<std::uint32_t> sides_taken(const check::Target& target) const;

  /// Why the run has no answer, as the end of a sentence: ", because of engine.hpp:42: it starts a
  /// thread".
  [[nodiscard]] std::string obstacle(const Run& run) const;

 private:
  class Process;

  /// Failed runs are counted for each function, part and value of `is_search`.
  using CostKey = std::tuple<std::uint32_t, std::uint32_t, bool>;
  [[nodiscard]] CostKey cost_key(const Query& query) const;

  std::unique_ptr<Process> borrow();
  void ask(const Query& query, exact_build::Request request, std::span<const std::string> cases,
           std::vector<Run>& runs);

  subjects::Program program_;
  format::Json greeting_;
  std::map<std::string, std::uint32_t> places_;
  std::vector<Site> sites_;

  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Process>> idle_;
  std::map<std::uint32_t, std::set<std::uint32_t>> sides_taken_;

  /// What the runs that gave no answer have cost, and the first such run.
  std::map<CostKey, unsigned> failure_costs_;
  std::map<CostKey, Run> first_failures_;
};

}  // namespace plumbline::exact_run
