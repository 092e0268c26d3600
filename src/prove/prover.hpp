// Proves up to which coordinate M a subject's integer functions are safe, by symbolic execution.
//
//   frontend/     clang compiles the source with PLUMBLINE_PROOF, which replaces the SDK's server
//                 by a few hooks. exporter/ prints the unoptimised bitcode as text.
//   interpreter/  runs `main`, which offers the functions, and then runs a function with a variable
//                 for each input, once for each path. Where the code needs a value to fit its
//                 type, the path gets an obligation, such as "this fits in 32 bits".
//   algebra/      holds each value as a polynomial with no limit on its size.
//   solver/       finds the largest M at which every obligation holds. It then searches for a
//                 witness at M + 1, and running the code on that input confirms it.
//
// Two versions are compared by running both on each path, with the obligation that their outputs
// differ by 0. Code that the interpreter has no model of gives the obligation that its path is
// never taken. So an omission can lose a proof, but cannot give a false one.
// tests/prove/soundness_test.py holds the proofs against exhaustive runs.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "check/model/operation.hpp"
#include "exact_run/building/from_sources.hpp"
#include "exact_run/running/exact_build.hpp"
#include "prove/scale.hpp"

namespace plumbline::prove {

using check::Number;
using check::Record;
using exact_run::SourceLine;

/// Why there is no proof. `what` is a clause such as "it has assembly code". The line may be 0.
struct Obstacle {
  std::string what;
  SourceLine place{};
};

/// What keeps a range from being larger.
struct Limit {
  /// `overflow`, `wrap`, `rounding` or `stop`. For a stop, `what` is such as "divides by zero".
  std::string cause, what;

  /// Where the value is computed, and where its high bits are needed.
  SourceLine place, use;

  /// In the names of the inputs. Empty if it is long.
  std::string expression{};

  /// The bits of the type, or a float's digits. Then those that the value may need one step beyond
  /// the range, and for any input at all.
  unsigned bits = 0, bits_beyond = 0, bits_for_all = 0;

  /// Whether the value may be negative where it is taken as unsigned.
  bool is_negative = false;
};

/// The statements to compute in a type of `bits` bits, and the range that would follow.
struct Widening {
  /// The variable of the first line. It may be "return", or empty.
  std::string variable;
  std::vector<SourceLine> lines;
  unsigned bits;
  Number range;
};

/// Its sizes are in steps; see Scale.
struct RangeProof {
  /// Empty if there is an obstacle, or if even the smallest input may fail.
  std::optional<Number> range{};
  std::optional<Obstacle> obstacle{};

  /// Empty if every input is safe.
  std::optional<Limit> limit{};
  std::optional<Widening> widening{};

  /// An input that fails when the code is run on it. Its size is `witness_size`.
  std::optional<Record> witness{};
  Number witness_size = 0;

  /// What each number of an input can be.
  std::vector<check::Interval> domain{};
  std::size_t paths = 0;

  /// Whether an output may be a float quotient, which is rounded even within the range.
  bool rounds_quotient = false;

  /// Whether the subject's compiler may evaluate arguments and operands in another order than clang
  /// does. The IR does not show which of its steps the language leaves unordered, so the prover
  /// cannot tell if that matters, and the report must state the assumption.
  bool assumes_order = false;
};

struct Comparison {
  /// They give the same answer on the whole range if there is neither of these.
  std::optional<Obstacle> obstacle{};

  /// An input at which they differ, as each of the two receives it.
  std::optional<std::array<Record, 2>> witness{};

  /// Whether one of them may decline an input. Such inputs are not compared.
  bool may_decline = false;
};

/// The function, or the `reference` that `check` was given for it.
struct Version {
  check::Target target;
  bool is_reference = false;
};

/// What interpreting the code at one concrete input gave.
struct ConcreteRun {
  enum class Status : std::uint8_t { answered, declined, not_assumed, failed, unsupported };

  Status status;
  Record out{};

  /// Whether every number of `out` fits its field's type, and whether any is a float quotient,
  /// which the processor rounds and the interpreter does not.
  bool fits = true;
  bool has_quotient = false;
};

struct LoadedProgram;

/// Safe to share among threads. A `shape` is an input of zeros that gives the lengths of the lists.
class Prover {
 public:
  /// Whether the user's compiler builds the subject from the recipe. If so, the prover checks that
  /// clang reads the same code.
  enum class Built : bool { elsewhere, from_the_recipe };

  /// Throws Obstacle, or RunError if `stopped` comes true.
  Prover(const exact_run::BuildRecipe& recipe, Built built, std::function<bool()> stopped);
  ~Prover();

  /// `is_wrong` says whether the subject's answer is wrong. Such a witness is preferred.
  [[nodiscard]] RangeProof range_of(const check::Target& target, const Record& shape,
                                    const Scale& scale,
                                    const std::function<bool(const Record&)>& is_wrong) const;

  /// On the inputs up to `size`, which must be within the proved range of each that is a function.
  [[nodiscard]] Comparison compare(const Version& one, const Version& other, const Record& shape,
                                   const Scale& scale, Number size) const;

  /// With the types that the code has. It has `failed` at the first overflow.
  [[nodiscard]] ConcreteRun run_checked(const check::Target& target, const Record& in,
                                        const Scale& scale) const;

  /// With integers that have no limit.
  [[nodiscard]] ConcreteRun run_unbounded(const Version& version, const Record& in) const;

 private:
  std::unique_ptr<LoadedProgram> loaded_;
  std::function<bool()> stopped_;
};

/// An input whose numbers are in steps, as the function receives it.
Record from_steps(const check::Target& target, Record in, const Scale& scale);

/// The source of the textbook's integer versions and of their float versions.
exact_run::BuildRecipe textbook_recipe();

}  // namespace plumbline::prove
