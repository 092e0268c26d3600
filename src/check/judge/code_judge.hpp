// The interface through which the exact run judges a user's own operation, whose oracle is that
// user's code and not a definition.
#pragma once

#include "check/judge/result.hpp"

namespace plumbline::check {

/// Safe to share among threads.
class CodeJudge {
 public:
  virtual ~CodeJudge() = default;

  /// Under `stable`, for replies that have an answer, to valid input, from one function.
  virtual std::vector<Verdict> judge(std::span<const Submission> submissions, Number tolerance) = 0;

  /// Adds what was learned of the row's function, and the branches that its cases did not reach.
  virtual void describe(Row& row) = 0;

  /// Why some of the function's replies could not be judged, a sentence each.
  virtual std::vector<std::string> troubles(Type type) = 0;
};

}  // namespace plumbline::check
