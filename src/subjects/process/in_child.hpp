// A subject that runs in processes of its own, so that its crashes and hangs cannot end the run.
// This is no sandbox: the subject can do all that the user can.
//
// A process is "lost" when it crashes, hangs or breaks the protocol. The case that it was on then
// runs again, alone in a new process, and that reply counts. If the case is answered this time it
// is not blamed, and the run gets a note that keeps it from passing.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "subjects/process/worker.hpp"

namespace plumbline::subjects {

/// How many processes one function and type may lose before the rest of its cases are skipped. A
/// hang counts for more, so that a function's hangs take about `hang_allowance` in all: four are
/// allowed at the default timeout, and never fewer than two.
///
/// The case at which this limit is reached is the same for any --jobs if the first batch shows the
/// fault. For a rarer fault, or an --input file longer than a batch, it can vary.
inline constexpr double most_losses = 100;
inline constexpr Seconds hang_allowance{8};

/// The reason that is given for each case that is skipped so.
inline constexpr const char* given_up = "the subject failed too often";

/// There is one process for each thread that is calling.
class InChild : public check::Subject {
 public:
  /// `arguments` are as in SubjectInfo. Throws RunError if the program does not greet.
  InChild(Program program, std::vector<std::string> arguments, const check::Catalog& catalog);
  ~InChild() override;

  /// The catalog that it was given, plus the operations that its greeting defines.
  [[nodiscard]] const check::Catalog& catalog() const { return catalog_; }

  [[nodiscard]] const check::SubjectInfo& info() const override { return info_; }
  [[nodiscard]] std::vector<std::string> troubles() const override;
  std::vector<check::Reply> run(const check::Target& target,
                                std::span<const check::Record> inputs) override;

  /// The same, but the replies end with the first crash or hang. Throws RunError.
  std::vector<check::Reply> run_to_first_loss(const check::Target& target,
                                              std::span<const check::Record> inputs);

 private:
  /// What a lost process counts against. Calls with a single case have a budget of their own, so
  /// that findings can still be shrunk once the batches have used up theirs.
  struct Budget {
    const check::Target& target;
    bool single;
  };

  void run_until_loss(const Budget& budget, std::span<const check::Record> inputs,
                      std::vector<check::Reply>& replies);
  check::Reply retry_alone(const check::Target& target, const check::Record& in,
                           const check::Reply& loss);

  std::unique_ptr<Worker> start();
  std::unique_ptr<Worker> borrow();
  void give_back(std::unique_ptr<Worker> worker);

  bool may_run(const Budget& budget);
  void charge(const Budget& budget, double losses);
  void note(const std::string& topic, const std::string& sentence);

  Program program_;
  check::Catalog catalog_;
  check::SubjectInfo info_;

  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
  std::map<std::pair<std::string, bool>, double> losses_;
  std::map<std::string, std::string> troubles_;
  bool can_start_ = true;
};

}  // namespace plumbline::subjects
