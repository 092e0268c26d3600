// Runs a subject's functions, on variables or at one input.
#pragma once

#include "prove/machine.hpp"
#include "prove/prover.hpp"
#include "prove/witness.hpp"

namespace plumbline::prove {

/// Runs the static constructors and `main`. Throws Obstacle.
void set_up(Image& image);

/// The inputs that several calls share. It keeps references to its arguments.
class Runner {
 public:
  /// On variables.
  Runner(const Image& image, Paths& paths, const Record& shape, const Units& units)
      : image_(image), paths_(paths), shape_(shape), units_(units) {}

  void set_inputs(const Point& point) { inputs_.assign(point.begin(), point.end()); }

  /// Whether the inputs meet each `assume` of the function.
  bool is_assumed(const check::Target& target);

  /// Empty if it declines.
  std::optional<Answer> answer(const Version& version, Machine::Mode mode);

 private:
  [[nodiscard]] std::vector<const Offer*> offers_for(const check::Target& target,
                                                     std::uint32_t part) const;
  void run(const Offer& offer, Machine::Mode mode, Call& call);

  const Image& image_;
  Paths& paths_;
  const Record& shape_;
  const Units& units_;
  std::vector<Whole> inputs_;
};

Interpreted interpret(const Image& image, const Version& version, const Record& in,
                      const Units& units, Machine::Mode mode);

/// The input as the function receives it. `shape` is all zeros.
Record input_at(const check::Target& target, Record shape, const Units& units, const Point& point);

/// Such as a.x and polygon[2].y, for each number of the input.
std::vector<std::string> input_names(const check::Operation& op, const Record& shape);

}  // namespace plumbline::prove
