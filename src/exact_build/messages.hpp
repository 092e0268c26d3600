// The exact build of a subject is a second program from the same source, in which floats behave as
// real numbers. This header has what the tool and that program say to each other.
//
// 1. clang compiles each source file to unoptimised bitcode, with PLUMBLINE_EXACT_BUILD defined.
// 2. rewriter/ joins the files, and replaces every floating-point instruction with a call of a
//    hook.
// 3. runtime/ is linked in. It has the hooks and their arithmetic, and serves the tool's requests.
//
// Integers and constants are as in the ordinary build, so 0.1f is not one tenth. A number that its
// type cannot hold is boxed in a NaN, so the code's own layouts and copies work untouched.
//
// The exact build sends its subject's greeting, then the size of its table of sites, then the
// table. A Request is followed by its promoted sites, and by a size and the records for each case.
// The records are those of <plumbline/sdk/frames.hpp>, with a long double for each number. The
// reply to each case is a Report, and then the parts whose sizes that gives, in order. Structs are
// sent as their bytes, since both sides are built for one machine.
#pragma once

#include <array>
#include <plumbline/ops/fields.hpp>

#include "exact_build/operations.hpp"

namespace plumbline::exact_build {

/// The limits of one run: the numbers that no float can hold, and the operations and branches.
inline constexpr std::uint32_t most_boxes = 1U << 20;
inline constexpr std::uint64_t most_work = 20'000'000;
inline constexpr long most_bits = 8192;

/// A longer run reports only this many of its decisions or steps.
inline constexpr std::uint32_t most_decisions = 20'000;
inline constexpr std::uint32_t most_steps = 100'000;

enum class Mode : std::uint8_t {
  exact,    ///< Branches follow the exact values. This is the oracle.
  rounded,  ///< Each result is rounded to its type, or to double at the sites that are promoted.
  traced,   ///< Branches follow the rounded values, and each Step has the exact one beside it.
};

/// How an input is made exactly what its role says.
enum class Unit : std::uint8_t { none, vector, plane, rotation_matrix };

struct FieldForm {
  ops::Type type = ops::Type::i32;
  Unit unit = Unit::none;

  /// The numbers in one value, such as one direction of a list.
  std::uint16_t width = 1;
};

using RecordForm = std::array<FieldForm, ops::max_fields>;

/// In an exact run, the comparisons among these decisions give `outcome` whatever their operands.
struct Forced {
  std::uint32_t first = 0, count = 0;
  bool outcome = false;
};

struct Request {
  /// The function's place in the greeting and which of its parts to run, then two counts.
  std::uint32_t place = 0, part = 0, cases = 0, promoted = 0;

  Forced forced;

  Mode mode = Mode::exact;
  bool wants_decisions = false;
  bool wants_branches = false;

  /// Whether each report goes at once, so that the first one missing names the case that crashed.
  bool one_by_one = false;

  /// The second is that of a reply, for an `ensure`.
  std::array<RecordForm, 2> inputs{};
  RecordForm outputs{};
};

enum class Status : std::uint8_t {
  answered,
  declined,
  threw,
  escaped,     ///< A number reached code that the exact build cannot follow.
  bits_read,   ///< Integer arithmetic was done on a number's bits.
  stale,       ///< A number was kept from an earlier call.
  other_type,  ///< A type such as _Float16 has no room for a box.
  threaded,
  rounding_changed,
  too_many_numbers,
  too_much_work,
  imprecise,  ///< `most_bits` did not settle the answer.
  crashed,    ///< The tool adds this one and the rest.
  hung,
  interrupted,
};

struct Report {
  Status status = Status::answered;

  /// Whether every result fitted its type, so that the ordinary build did not round either.
  bool unrounded = false;

  /// Where an output is infinite: whether that comes from finite numbers, as a quotient by zero or
  /// a result beyond its type does.
  bool met_pole = false;

  /// A hash of each decision's site and outcome, and of whether it was a tie. 0 if there was none.
  std::uint64_t path = 0;

  /// The operations and branches of all its tries, each weighed by its bits.
  std::uint64_t work = 0;

  /// Where the run stopped, or else where it first made a NaN.
  SiteId site = no_site;

  /// The bytes of the reply before its numbers, then counts of Value, Decision, Step and
  /// std::uint32_t. The last are the sides of branches that this process had not yet taken for
  /// this function, each as twice its site plus the condition.
  std::uint32_t shapes = 0, values = 0, decisions = 0, steps = 0, branches = 0;
};

inline constexpr std::uint32_t no_step = UINT32_MAX;

/// One number of the reply. `nearest` is a value of its type.
struct Value {
  double nearest, remainder;
  std::uint32_t step;
};

/// A place where the answer may jump: a comparison, a rounding to an integer, or a look at a sign.
/// It does so where `margin` is zero.
struct Decision {
  SiteId site;
  bool is_comparison, outcome;
  double margin, left, right;
};

/// One operation of a traced run. For a comparison, the three numbers are of the difference.
struct Step {
  SiteId site;
  Op op;

  /// The steps that made the operands. One that does not depend on the input has none.
  std::array<std::uint32_t, 3> from;

  /// The bits of the result's type.
  std::uint8_t digits;

  /// For a comparison: the Orders for which it is true, and what it gave each way.
  std::uint8_t predicate;
  bool outcome, exact_outcome;

  std::array<long double, 3> operands;
  long double rounded, exact, error;
};

}  // namespace plumbline::exact_build
