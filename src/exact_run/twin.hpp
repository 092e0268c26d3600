// A subject's exact twin, running in processes of its own.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <plumbline/sdk/twin.hpp>
#include <set>

#include "check/model/operation.hpp"
#include "format/json.hpp"
#include "subjects/process/worker.hpp"
#include "twin/messages.hpp"

namespace plumbline::exact_run {

using check::Number;
using check::Record;
using twin::SiteId;
using twin::Status;

/// Relative to the working folder, if it is inside that.
std::string shown_path(const std::filesystem::path& path);

struct SourceLine {
  /// As it is shown.
  std::string file;
  std::uint32_t line = 0;

  auto operator<=>(const SourceLine&) const = default;

  /// Such as "engine.hpp:42".
  [[nodiscard]] std::string name() const;

  /// Without its indent. Empty if the file cannot be read.
  [[nodiscard]] std::string text() const;
};

struct Site {
  /// Where a small helper was called, and where the operation itself is.
  SourceLine shown, inner;
  std::uint32_t inner_column = 0;
};

/// Which code to run, and how.
struct Query {
  /// It is matched by its names and type, so its operation may be a copy.
  check::Target target;

  std::uint32_t part = sdk::function_part;
  twin::Mode mode = twin::Mode::exact;
  bool wants_decisions = false;

  /// Whether the branches that it takes count as reached.
  bool counts_branches = false;

  twin::Forced forced{};

  /// In a rounded run, these compute in double. Ascending.
  std::vector<SiteId> promoted{};

  /// Whether it only looks for cases. Its crashes and endless loops are then counted apart.
  bool is_probe = false;
};

struct Run {
  twin::Report report;

  /// The function's outputs, or the one number of an `assume` or an `ensure`.
  check::BasicRecord<check::Expected> out;

  std::vector<twin::Decision> decisions;

  /// In a traced run: every step, and the one that made each number of `out`.
  std::vector<twin::Step> steps;
  std::vector<std::uint32_t> steps_of_out;

  /// How the process ended, if it did.
  std::string message;

  [[nodiscard]] bool answered() const { return report.status == Status::answered; }
};

/// Safe to share among threads.
class Twin {
 public:
  /// Throws RunError if the program does not greet.
  explicit Twin(subjects::Program program);
  ~Twin();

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

  /// Each is twice the site of a branch, plus its condition.
  [[nodiscard]] std::set<std::uint32_t> sides_taken(const check::Target& target) const;

  /// Why the run has no answer, such as "it did not end, at engine.hpp:42".
  [[nodiscard]] std::string obstacle(const Run& run) const;

 private:
  class Process;

  /// A function, its part, and whether the runs are probes.
  using Account = std::tuple<std::uint32_t, std::uint32_t, bool>;
  [[nodiscard]] Account account_of(const Query& query) const;

  [[nodiscard]] twin::Request request_for(const Query& query) const;
  std::unique_ptr<Process> borrow();
  void ask(const Query& query, twin::Request request, std::span<const std::string> cases,
           std::vector<Run>& runs);

  subjects::Program program_;
  format::Json greeting_;
  std::map<std::string, std::uint32_t> places_;
  std::vector<Site> sites_;

  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Process>> idle_;
  std::map<std::uint32_t, std::set<std::uint32_t>> sides_taken_;

  /// What the runs that never finished have cost.
  std::map<Account, unsigned> waste_;
  std::map<Account, Run> first_waste_;
};

}  // namespace plumbline::exact_run
