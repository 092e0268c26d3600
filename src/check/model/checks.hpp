// The checks that an operation can state beside its exact answer: invariants, which look at one
// reply, and relations, which compare it with the replies to further inputs.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "check/model/convention.hpp"
#include "check/model/precision.hpp"

namespace plumbline::check {

/// How far a reply is from meeting an invariant. It may be `ulps` ulps of `scale` away.
struct Residual {
  Number error;
  Number scale;
  Number ulps;

  /// The largest input term, where `scale` is a result that can be far smaller. `stable` uses it.
  Number input_scale = 0;
};

/// What `stable` makes of an invariant where the input's rounding moves the answer far.
enum class Strength : std::uint8_t {
  conditioned,  ///< It gets as much more room as the numbers do.
  defining,     ///< The same, and it judges a reply that cannot be compared with the truth.
  universal,    ///< It holds for every input, and so conditioning never relaxes it.
};

/// A reply, with all that an invariant may look at. `right` is the oracle's answer, rounded.
struct Evidence {
  const Record& in;
  const Record& got;
  const Record& right;
  Precision precision;
  Conventions conventions = 0;
};

struct Invariant {
  std::string_view name;
  std::string_view complaint;
  Strength strength;

  /// Empty if the reply lacks what it needs. The reply's numbers are finite.
  std::function<std::optional<Residual>(const Evidence&)> measure;

  /// Whether the usual algorithms find the outputs apart, as two quotients, so that near a
  /// singularity each may meet the equation while they disagree with each other.
  bool separable = false;
};

/// How far an input is from having some decision, as lists of quantities. Where all the quantities
/// of one list are zero, the input has that decision or borders on inputs that do. For lines that
/// are called coincident, {{sine, distance}} says that both must vanish; {{a}, {b}} asks for
/// either.
using Margins = std::vector<std::vector<Number>>;

/// Lets a relation call the subject with further inputs.
class Caller {
 public:
  Caller(Type type, Conventions conventions) : type_(type), conventions_(conventions) {}
  virtual ~Caller() = default;

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] Conventions conventions() const { return conventions_; }

  /// Empty, so that the relation does not apply, if the type does not hold the input exactly, if
  /// the subject has no answer, or if the answer is out of range.
  virtual std::optional<Record> call(std::string_view op, const Record& in) = 0;

  template <class Op>
  std::optional<typename Op::template Out<Number>> run(typename Op::template In<Number> in) {
    const std::optional<Record> out = call(Op::name, pack(std::move(in)));
    if (!out) {
      return std::nullopt;
    }
    return unpack<typename Op::template Out<Number>>(*out);
  }

 private:
  Type type_;
  Conventions conventions_;
};

/// Whether a relation holds. Empty where it does not apply.
using Holds = std::optional<bool>;

struct Relation {
  std::string_view name;
  std::string_view complaint;
  std::function<Holds(const Record& in, const Record& out, Caller&)> holds;

  /// Whether it says that there is no gap between neighbouring shapes. Rounding never excuses such
  /// a gap, so every subject is held to it, under either contract. Its calls are collected and sent
  /// in one batch: they must be of the same operation, and not depend on each other's replies.
  bool seam = false;
};

}  // namespace plumbline::check
