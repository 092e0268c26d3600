// Calls a subject's functions in the interpreter, with symbolic inputs or with concrete ones.
#pragma once

#include "prove/interpreter/interpreter.hpp"
#include "prove/prover.hpp"
#include "prove/solver/witness.hpp"

namespace plumbline::prove {

/// Runs the static constructors and `main`. Throws Obstacle.
void set_up(LoadedProgram& loaded);

/// Makes several calls with the same inputs. It keeps references to its arguments.
class FunctionRunner {
 public:
  FunctionRunner(const LoadedProgram& loaded, Paths& paths, const Record& shape, const Scale& scale)
      : loaded_(loaded), paths_(paths), shape_(shape), scale_(scale) {}

  /// Without this call, the inputs are variables.
  void set_inputs(const Point& point) { inputs_.assign(point.begin(), point.end()); }

  /// Whether the inputs meet each `assume` of the function.
  bool is_assumed(const check::Target& target);

  /// Empty if it declines.
  std::optional<Answer> answer(const Version& version, Interpreter::Mode mode);

 private:
  [[nodiscard]] std::vector<const Offer*> offers_for(const check::Target& target,
                                                     std::uint32_t part) const;
  void run(const Offer& offer, Interpreter::Mode mode, Call& call);

  const LoadedProgram& loaded_;
  Paths& paths_;
  const Record& shape_;
  const Scale& scale_;
  std::vector<Expr> inputs_;
};

ConcreteRun interpret(const LoadedProgram& loaded, const Version& version, const Record& in,
                      const Scale& scale, Interpreter::Mode mode);

/// The input as the function receives it. `shape` is all zeros.
Record input_at(const check::Target& target, Record shape, const Scale& scale, const Point& point);

/// Such as a.x and polygon[2].y, for each number of the input.
std::vector<std::string> input_names(const check::Operation& op, const Record& shape);

}  // namespace plumbline::prove
