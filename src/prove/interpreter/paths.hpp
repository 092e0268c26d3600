// Explores every path through a function, and collects the obligations that must hold on each.
#pragma once

#include <functional>

#include "prove/frontend/program.hpp"
#include "prove/giving_up.hpp"
#include "prove/solver/path_condition.hpp"

namespace plumbline::prove {

/// What goes wrong where an obligation fails.
enum class Violation : std::uint8_t {
  overflow,     ///< Signed arithmetic overflows, which is undefined.
  wrap,         ///< A value that has lost its high bits is compared, divided, widened or returned.
  rounding,     ///< A float cannot hold a value.
  stop,         ///< The code divides by zero, fails an assertion or throws.
  unsupported,  ///< The interpreter has no model of the code.
  difference,   ///< Two versions give different answers.
};

/// On the path to `node`, `value` must be in `allowed`. If no value is, the path must not be taken.
struct Obligation {
  Violation violation;
  Expr value = 1;
  Interval allowed{0, 0};

  /// The bits or the digits of the value's type.
  unsigned width = 0;

  /// Where the value was computed, and where it is used. Both are in the user's code, or null.
  const Instruction* origin = nullptr;
  const Instruction* site = nullptr;

  /// For a stop or for unsupported code: what it does, as in Unsupported.
  std::string what{};

  std::uint32_t node = 0;
};

/// A depth-first search. Each path is run from the start of the function, and repeats the branches
/// that lead to an unexplored side. So the interpreter needs no way to save its state.
class Paths {
 public:
  /// Ends the present path.
  struct End {};

  /// `watch` is called now and then, and may throw.
  explicit Paths(std::function<void()> watch = [] {}) : watch_(std::move(watch)) {}

  /// Calls `run` once for each path. Throws TooLarge.
  void explore(const std::function<void()>& run);

  // Each of these makes two paths of the present one, if both answers may be possible.
  bool is_positive(const Expr& value);
  bool is_zero(const Expr& value);
  bool is_less(const Expr& a, const Expr& b) { return is_positive(algebra.subtract(b, a)); }

  /// Makes a path for each value that it may have. Throws Unsupported with `what` if they are many.
  Int value_of(const Expr& value, const char* what);

  /// Notes what is true on every path from here, and may help to bound a value.
  void know_positive(const Expr& value);

  /// Notes the obligation. It ends the path if the value is a constant that fails.
  void require(Obligation obligation);
  [[noreturn]] void stop(Violation violation, std::string what);

  /// Notes what would be required if the present line computed in a wider type.
  void note_operand(Obligation obligation);

  /// The obligation that no input takes the present path. It is only returned, and not noted.
  [[nodiscard]] Obligation never_here() const {
    return {.violation = Violation::stop, .node = here_};
  }

  void count_steps(std::uint64_t count);

  [[nodiscard]] std::vector<Constraint> constraints_at(std::uint32_t node) const;
  [[nodiscard]] const std::vector<Obligation>& obligations() const { return obligations_; }
  [[nodiscard]] const std::vector<Obligation>& operands() const { return operands_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  void watch() const { watch_(); }

  Algebra algebra;
  std::uint64_t longest_path = most_steps_on_a_path;

  /// The latest instruction of the user's that was run, and the latest that made two paths.
  const Instruction* site = nullptr;
  const Instruction* latest_branch = nullptr;

 private:
  /// Node 0 is the start of every path.
  struct Node {
    std::uint32_t parent;
    Constraint constraint;
  };

  [[nodiscard]] Interval range_here(const Expr& value) const;
  bool branch(const Constraint& yes, const Constraint& no);
  std::uint32_t add_node(const Constraint& constraint);
  void enter(std::uint32_t node);
  void start_path_to(std::uint32_t node);

  std::function<void()> watch_;
  std::vector<Node> nodes_{Node{}};
  std::vector<std::uint32_t> pending_;
  std::vector<Obligation> obligations_, operands_;
  std::size_t count_ = 0;
  std::uint64_t steps_ = 0;

  // The present path. `ahead_` has the nodes that it is still to repeat, the next one last.
  std::vector<std::uint32_t> ahead_;
  std::uint32_t here_ = 0;
  std::size_t depth_ = 0;
  std::uint64_t steps_before_ = 0;
  PathCondition condition_;
  std::map<std::pair<const Term*, const Instruction*>, Interval> required_;
};

}  // namespace plumbline::prove
