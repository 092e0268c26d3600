// Every path through a function, and what must hold on each.
#pragma once

#include <functional>

#include "prove/facts.hpp"
#include "prove/failures.hpp"
#include "prove/program.hpp"

namespace plumbline::prove {

/// What goes wrong where an obligation fails.
enum class Concern : std::uint8_t {
  overflow,    ///< Signed arithmetic overflows, which is undefined.
  wrap,        ///< A value that has lost its high bits is compared, divided, widened or returned.
  rounding,    ///< A float cannot hold a value.
  stop,        ///< The code divides by zero, fails an assertion or throws.
  unfollowed,  ///< The analysis cannot go on.
  difference,  ///< Two versions give different answers.
};

/// On the path to `node`, `value` must be in `allowed`. If no value is, the path must not be taken.
struct Obligation {
  Concern concern;
  Whole value = 1;
  Interval allowed{0, 0};

  /// The bits or the digits of the value's type.
  unsigned width = 0;

  /// Where the value was computed, and where it is used. Both are in the user's code, or null.
  const Instruction* origin = nullptr;
  const Instruction* site = nullptr;

  /// For a stop or for code that is not followed, as in Unfollowed.
  std::string what{};

  std::uint32_t node = 0;
};

/// A path is run again from the start, with the branches of the path before it up to the last one
/// that has another side. So the code that is run needs no way to save its state.
class Paths {
 public:
  /// Ends the present path.
  struct End {};

  /// `watch` is called now and then, and may throw.
  explicit Paths(std::function<void()> watch = [] {}) : watch_(std::move(watch)) {}

  /// Calls `run` once for each path. Throws TooLarge.
  void explore(const std::function<void()>& run);

  // Each of these makes two paths of the present one, if both answers may be possible.
  bool is_positive(const Whole& value);
  bool is_zero(const Whole& value);
  bool is_less(const Whole& a, const Whole& b) { return is_positive(algebra.subtract(b, a)); }

  /// Makes a path for each value that it may have. Throws Unfollowed with `what` if they are many.
  Int value_of(const Whole& value, const char* what);

  /// Notes what is true on every path from here, and may help to bound a value.
  void know_positive(const Whole& value);

  /// Ends the path if the value is a constant that fails.
  void require(Obligation obligation);
  [[noreturn]] void stop(Concern concern, std::string what);

  /// Notes what would be required if the present line computed in a wider type.
  void note_operand(Obligation obligation);

  /// One that holds where no input takes the present path. It is not noted.
  [[nodiscard]] Obligation never_here() const { return {.concern = Concern::stop, .node = here_}; }

  void count_steps(std::uint64_t count);

  [[nodiscard]] std::vector<Fact> facts_at(std::uint32_t node) const;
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
    Fact fact;
  };

  [[nodiscard]] Interval range_here(const Whole& value) const;
  bool branch(const Fact& yes, const Fact& no);
  std::uint32_t add_node(const Fact& fact);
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
  Facts facts_;
  std::map<std::pair<const Term*, const Instruction*>, Interval> required_;
};

}  // namespace plumbline::prove
