// The inputs and outputs of one call of a bound function. The SDK's hooks take and give them one
// number at a time.
#pragma once

#include "check/model/operation.hpp"
#include "prove/interpreter/memory.hpp"
#include "prove/interpreter/paths.hpp"
#include "prove/scale.hpp"

namespace plumbline::prove {

struct Output {
  Fraction value;
  bool is_real;
};

/// The outputs that a call gave, by their place among the operation's.
using Answer = std::map<std::size_t, std::vector<Output>>;

/// It keeps references to its arguments.
class Call {
 public:
  /// `shape` is any input with lists of the right lengths. `inputs` are in steps. Where they run
  /// out, the call adds variables.
  Call(Paths& paths, const check::Target& target, const check::Record& shape, const Scale& scale,
       std::vector<Expr>& inputs)
      : paths_(paths), target_(target), shape_(shape), scale_(scale), inputs_(inputs) {}

  // These end the path where the function's type or the input's role does not allow the number.
  Expr take_integer(const Interval& of_type);
  Fraction take_real();
  std::size_t take_count();

  void give(Output output);
  void give_field(std::size_t field);
  void give_count(std::size_t count);

  [[nodiscard]] const Answer& answer() const { return answer_; }

  /// Whether the function declined the case, or gave nothing.
  [[nodiscard]] bool is_declined() const { return declined || answer_.empty(); }

  bool declined = false;

 private:
  [[nodiscard]] const check::Field& next_field() const;
  Expr take(Interval allowed, int fraction_bits);

  Paths& paths_;
  const check::Target& target_;
  const check::Record& shape_;
  const Scale& scale_;
  std::vector<Expr>& inputs_;
  std::size_t taken_ = 0;
  std::size_t next_list_ = 0;

  /// An own operation's outputs come in order, and `due_` numbers are missing in the latest.
  Answer answer_;
  std::size_t due_ = 0;
};

}  // namespace plumbline::prove
