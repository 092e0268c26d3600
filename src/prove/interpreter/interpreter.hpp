// Runs a program's instructions on symbolic values, along one path.
//
// Every integer is the value that unbounded arithmetic would give, and the processor has the low
// bits of that. Unsigned arithmetic, << and narrowing keep this true whether they wrap or not, so
// wraps may cancel. A comparison, a division, a widening or a return needs the full value, and so
// adds the obligation that the value fits its type. Hence a wrap that the code relies on, as in
// (unsigned)(x - low) < size, counts as a failure. The bits that /, >> and & drop do not.
#pragma once

#include "prove/interpreter/call.hpp"

namespace plumbline::prove {

/// A function, `reference` or `assume` that `main` has offered. See <plumbline/sdk/proof.hpp>.
struct Offer {
  std::string op, name;
  check::Type type;
  std::uint32_t part;
  const Value* caller;
  const Value* function;
};

/// A program, and its memory after the static constructors and `main` have run.
struct LoadedProgram {
  Program program;
  Memory memory{};
  std::vector<const Value*> constants{};
  std::vector<Offer> offers{};
};

/// For one path. Each function throws Unsupported where it has no model of the code.
class Interpreter {
 public:
  enum class Mode : std::uint8_t {
    setup,      ///< On constants, which wrap as on the processor.
    checked,    ///< With obligations.
    unbounded,  ///< With none, as if no type had a limit.

    /// As `unbounded`, for a `reference` or an `assume`. Its author may mean a cast to change a
    /// value, so a path on which one does is unsupported.
    specification,
  };

  /// For running the static constructors and `main`.
  Interpreter(LoadedProgram& loaded, Paths& paths);

  /// For a call, which cannot change the loaded program.
  Interpreter(const LoadedProgram& loaded, Paths& paths, Mode mode, Call& call);

  void load_constants();
  void start(std::size_t routine);
  void run(const Offer& offer);

 private:
  using Values = std::vector<const Value*>;

  struct Frame {
    const Routine& routine;
    Values values;
    std::vector<Object*> objects{};
  };

  // interpreter.cpp
  const Value* call(const Value& function, Values arguments, const Instruction* at);
  const Value* run_body(Frame& frame);
  [[nodiscard]] const Value& operand(const Frame& frame, const Instruction& at,
                                     std::size_t place) const;
  std::size_t jump(Frame& frame, std::size_t from, std::size_t to) const;
  std::size_t successor(const Frame& frame, const Instruction& at);
  const Value* compute(Frame& frame, const Instruction& at);
  const Value* address(const Frame& frame, const Instruction& at);
  Object* allocate(Object::Storage storage, const Int& size);
  void store(const Value& pointer, const Value& value);
  const Value* constant(const Constant& stored, const std::vector<Object*>& globals);
  std::vector<Byte> filled(const Int& byte, std::size_t count);

  // integers.cpp
  const Value* integer(Expr value, unsigned width);
  Expr low_bits(const Value& value);
  Expr full_value(const Value& value, unsigned width, Signedness signedness);
  void require_unchanged(const Value& value, unsigned width, Signedness signedness);
  Int count(const Value& value, const char* what);
  bool truth(const Value& value);
  void require_fit(Violation violation, const Expr& value, unsigned width, Signedness signedness,
                   const Instruction* origin);
  const Value* polynomial_operation(Operator op, Signedness rule, const Value& a, const Value& b,
                                    unsigned width);
  const Value* division(const Instruction& at, const Value& a, const Value& b);
  const Value* shift(const Instruction& at, const Value& a, const Value& b);
  const Value* binary(const Instruction& at, const Value& a, const Value& b);
  const Value* resized(const Instruction& at, const Value& a);
  bool is_within(const Value& a, const Value& b, const Int& span, unsigned width);
  bool is_in_order(const Expr& difference, std::int64_t orders);
  bool compare(const Instruction& at, const Value& a, const Value& b);
  bool compare_addresses(const Instruction& at, const Value& a, const Value& b);

  // floats.cpp
  Fraction fraction(const Value& value);
  Fraction unrounded(const Value& value);
  const Value* real(Fraction value, const Instruction& at);
  void require_within(const Expr& value, const Int& most, unsigned digits);
  Fraction quotient(const Fraction& a, const Fraction& b, unsigned digits);
  const Value* real_arithmetic(const Instruction& at, const Value& a, const Value& b);
  const Value* real_conversion(const Instruction& at, const Value& a);
  bool compare_reals(const Instruction& at, const Value& a, const Value& b);

  // external_calls.cpp. Those that model a group of functions give null for any other.
  const Value* call_external(const std::string& name, const Values& arguments,
                             const Instruction& at);
  const Value* call_sdk(std::string_view name, const Values& arguments, const Instruction& at);
  const Value* call_memory(std::string_view name, const Values& arguments);
  const Value* call_strings(std::string_view name, const Values& arguments);
  const Value* call_integers(std::string_view name, const Values& arguments, const Instruction& at);
  const Value* call_reals(std::string_view name, const Values& arguments, const Instruction& at);
  const Value* nothing();
  std::string text_at(const Value& pointer, const Value& size);

  const LoadedProgram& loaded_;
  LoadedProgram* unfinished_ = nullptr;
  Paths& paths_;
  Algebra& algebra_;
  Mode mode_;  ///< `specification` is kept as `unbounded` and `is_specification_`.
  bool is_specification_ = false;
  Call* call_ = nullptr;
  Memory own_memory_;
  Memory& memory_;
  std::size_t depth_ = 0;
};

}  // namespace plumbline::prove
