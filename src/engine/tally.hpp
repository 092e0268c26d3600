// Counts the verdicts on one function and groups its failures into findings, in memory that does
// not grow with the number of cases.
#pragma once

#include <map>
#include <string>

#include "check/judge/result.hpp"

namespace plumbline::engine {

/// The outcome does not depend on the order of `add`, so any number of threads gives the same.
class Tally {
 public:
  /// If the cases are `drawn`, the first regime is plain random input.
  Tally(std::string subject, check::Target target, check::Names regimes, bool drawn = false);

  /// `order` is the case's place in the run, and breaks ties between examples. The trial
  /// stands for `times` cases with the same verdict.
  void add(check::Trial trial, std::size_t regime, std::uint64_t order, std::string_view origin,
           std::uint64_t times = 1);

  void remark(check::Topic topic, std::uint64_t order, std::string text);

  [[nodiscard]] const check::Row& row() const { return row_; }

  /// Not yet shrunk.
  [[nodiscard]] std::vector<check::Finding> findings() const;

  [[nodiscard]] std::vector<check::BuiltInRemark> built_ins() const;

  [[nodiscard]] bool crashed_or_hung() const;

 private:
  void note_fields(const check::Trial& trial, std::uint64_t times);
  void note_built_in(check::Example example, std::uint64_t times);

  bool drawn_;
  check::Row row_;
  std::map<std::string, check::Finding> findings_;
  std::map<std::string, check::BuiltInRemark> built_ins_;
};

}  // namespace plumbline::engine
