// A subject that runs in processes of its own, so that it cannot take the run down with it.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "subjects/process/worker.hpp"

namespace plumbline::subjects {

/// The processes that one function may lose in batches before the rest of its cases are skipped.
/// A hang counts for more, so that a function's hangs take about `hang_allowance` to sit out.
inline constexpr double most_losses = 100;
inline constexpr Seconds hang_allowance{8};

/// The reason in the replies that stand in for those of the skipped cases.
inline constexpr const char* given_up = "the subject failed too often";

/// There is one process for each thread that is calling. When one crashes, hangs or breaks the
/// protocol, the case that it was on runs again alone in a new one, and that reply counts.
class InChild : public check::Subject {
 public:
  /// `arguments` are as in SubjectInfo. Throws RunError if the program does not greet.
  InChild(Program program, std::vector<std::string> arguments, const check::Catalog& catalog);
  ~InChild() override;

  /// The one that it was given, and the operations that its greeting defines.
  [[nodiscard]] const check::Catalog& catalog() const { return catalog_; }

  [[nodiscard]] const check::SubjectInfo& info() const override { return info_; }
  [[nodiscard]] std::vector<std::string> troubles() const override;
  std::vector<check::Reply> run(const check::Target& target,
                                std::span<const check::Record> inputs) override;

  /// The same, but the replies end with the first crash or hang. Throws RunError.
  std::vector<check::Reply> run_to_first_loss(const check::Target& target,
                                              std::span<const check::Record> inputs);

 private:
  /// Single cases have an account of their own, so that findings still shrink once the batches
  /// have used up theirs.
  struct Account {
    const check::Target& target;
    bool single;
  };

  void run_until_loss(const Account& account, std::span<const check::Record> inputs,
                      std::vector<check::Reply>& replies);
  check::Reply confirm(const check::Target& target, const check::Record& in,
                       const check::Reply& loss);

  std::unique_ptr<Worker> start();
  std::unique_ptr<Worker> borrow();
  void give_back(std::unique_ptr<Worker> worker);

  bool is_open(const Account& account);
  void charge(const Account& account, double losses);
  void note(const std::string& topic, const std::string& sentence);

  Program program_;
  check::Catalog catalog_;
  check::SubjectInfo info_;

  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
  std::map<std::pair<std::string, bool>, double> losses_;
  std::map<std::string, std::string> troubles_;
  bool starts_ = true;
};

}  // namespace plumbline::subjects
