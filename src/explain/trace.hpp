// The steps of a traced run, as a graph that can be followed back and computed again.
#pragma once

#include "explain/rerun.hpp"

namespace plumbline::explain {

using exact_build::no_step;
using exact_build::Step;

class Trace {
 public:
  Trace(const Rerun& rerun, const Record& in);

  /// Empty if the run has no answer.
  [[nodiscard]] const std::vector<Step>& steps() const { return run_.steps; }
  [[nodiscard]] const Step& operator[](std::uint32_t step) const { return run_.steps[step]; }

  /// As the rounded run gave it, and the step that made each of its numbers.
  [[nodiscard]] const Record& reply() const { return reply_; }
  [[nodiscard]] const std::vector<std::uint32_t>& steps_of_out() const { return run_.steps_of_out; }

  /// Whether each step is one of these, or has a part in making one.
  [[nodiscard]] std::vector<bool> feeding(std::span<const std::uint32_t> roots) const;

  /// The reply along the same branches, without rounding.
  [[nodiscard]] Record unrounded_reply() const;

  /// The same, had one step given `value`. What follows from it is computed in long double.
  [[nodiscard]] Record reply_with(std::uint32_t changed, Number value) const;

  /// An operand without rounding.
  [[nodiscard]] Number exact_operand(const Step& step, unsigned place) const;

 private:
  /// Negation and `fabs` are no steps, so a number may be used with the other sign.
  [[nodiscard]] Number sign_in_use(std::uint32_t step, Number used) const;

  [[nodiscard]] Record reply_from(std::span<const Number> values) const;
  [[nodiscard]] std::vector<Number> exact_values() const;

  Run run_;
  Record reply_;
};

/// `reply` in the types of the function's outputs.
Record rounded_reply(const check::Target& target, Record reply);

}  // namespace plumbline::explain
