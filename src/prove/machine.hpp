// Runs a program's instructions on polynomials.
//
// Every integer is the value that unbounded arithmetic would give, and the real machine has the low
// bits of that. Adding, multiplying and narrowing keep this true, whether they wrap or not. Any
// other use needs the whole value, and so adds an obligation: that the value fits its type.
#pragma once

#include "prove/call.hpp"

namespace plumbline::prove {

/// A piece of code that `main` has offered. See <plumbline/sdk/proof.hpp>.
struct Offer {
  std::string op, name;
  check::Type type;
  std::uint32_t part;
  const Value* caller;
  const Value* function;
};

/// A program, and its memory after the static constructors and `main` have run.
struct Image {
  Program program;
  Memory memory{};
  std::vector<const Value*> constants{};
  std::vector<Offer> offers{};
};

/// For one path. Each function throws Unfollowed where it has no model of the code.
class Machine {
 public:
  enum class Mode : std::uint8_t {
    setup,      ///< As the real machine, on constants.
    checked,    ///< With obligations.
    unbounded,  ///< With none, as if no type had a limit.

    /// As `unbounded`, for a `reference` or an `assume`. Its author may mean a cast to change a
    /// value, so code is not followed where one does.
    stated,
  };

  /// For setting the image up.
  Machine(Image& image, Paths& paths);

  /// For a call, which cannot change the image.
  Machine(const Image& image, Paths& paths, Mode mode, Call& call);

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

  // machine.cpp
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

  // arithmetic.cpp
  const Value* integer(Whole value, unsigned width);
  Whole low_bits(const Value& value);
  Whole whole(const Value& value, unsigned width, Reading reading);
  void require_unchanged(const Value& value, unsigned width, Reading reading);
  Int count(const Value& value, const char* what);
  bool truth(const Value& value);
  void require_fit(Concern concern, const Whole& value, unsigned width, Reading reading,
                   const Instruction* origin);
  const Value* ring_operation(Operator op, Reading rule, const Value& a, const Value& b,
                              unsigned width);
  const Value* division(const Instruction& at, const Value& a, const Value& b);
  const Value* shift(const Instruction& at, const Value& a, const Value& b);
  const Value* binary(const Instruction& at, const Value& a, const Value& b);
  const Value* resized(const Instruction& at, const Value& a);
  bool is_within(const Value& a, const Value& b, const Int& span, unsigned width);
  bool is_in_order(const Whole& difference, std::int64_t orders);
  bool compare(const Instruction& at, const Value& a, const Value& b);
  bool compare_addresses(const Instruction& at, const Value& a, const Value& b);

  // reals.cpp
  Fraction fraction(const Value& value);
  Fraction unrounded(const Value& value);
  const Value* real(Fraction value, const Instruction& at);
  void require_within(const Whole& value, const Int& most, unsigned digits);
  Fraction quotient(const Fraction& a, const Fraction& b, unsigned digits);
  const Value* real_arithmetic(const Instruction& at, const Value& a, const Value& b);
  const Value* real_conversion(const Instruction& at, const Value& a);
  bool compare_reals(const Instruction& at, const Value& a, const Value& b);

  // library.cpp. Each gives null if the function is not one of its own.
  const Value* call_library(const std::string& name, const Values& arguments,
                            const Instruction& at);
  const Value* call_sdk(std::string_view name, const Values& arguments, const Instruction& at);
  const Value* call_memory(std::string_view name, const Values& arguments);
  const Value* call_strings(std::string_view name, const Values& arguments);
  const Value* call_integers(std::string_view name, const Values& arguments, const Instruction& at);
  const Value* call_reals(std::string_view name, const Values& arguments, const Instruction& at);
  const Value* nothing();
  std::string text_at(const Value& pointer, const Value& size);

  const Image& image_;
  Image* unfinished_ = nullptr;
  Paths& paths_;
  Algebra& algebra_;
  Mode mode_;  ///< `stated` is kept as `unbounded` and `is_stated_`.
  bool is_stated_ = false;
  Call* call_ = nullptr;
  Memory own_memory_;
  Memory& memory_;
  std::size_t depth_ = 0;
};

}  // namespace plumbline::prove
