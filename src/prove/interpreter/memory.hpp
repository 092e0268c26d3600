// The values of a running program, and the memory that holds them.
#pragma once

#include <span>

#include "prove/algebra/terms.hpp"
#include "prove/frontend/program.hpp"

namespace plumbline::prove {

struct Object;
struct Value;

/// One byte of a value, or an unset one. Copying bytes keeps values whole, so a struct may travel
/// in an integer of its size, and a 128-bit integer in two halves.
struct Byte {
  const Value* value = nullptr;
  std::uint32_t place = 0;
};

/// A float, exactly. The denominator is positive.
struct Fraction {
  Expr numerator = 0;
  Expr denominator = 1;

  /// Not 0 for a quotient that the processor has rounded to this many digits.
  unsigned rounded_to = 0;
};

struct Value {
  enum class Kind : std::uint8_t { integer, real, infinity, pointer, function, bytes, unknown };

  Kind kind;
  std::uint32_t size;

  /// An integer is the numerator. It is what unbounded arithmetic would have given, and the
  /// processor has its low bits.
  Fraction number{};

  /// A constant of the code. Bitcode does not say whether it is signed, so each use decides.
  bool is_literal = false;

  /// The instruction in the user's code that computed it.
  const Instruction* origin = nullptr;

  /// A pointer, or in `offset` the index of a function or the sign of an infinity.
  Object* object = nullptr;
  std::int64_t offset = 0;

  std::vector<Byte> bytes{};
};

struct Object {
  enum class Storage : std::uint8_t { stack, heap, global };

  Storage storage;
  std::vector<Byte> bytes;

  /// Of a global.
  std::string name{};

  bool is_live = true;

  /// False if its contents are not known.
  bool is_known = true;

  /// A shared object outlives a call of a bound function. A constant one is the same at every call.
  bool is_shared = false;
  bool is_constant = false;
};

/// Owns values and objects. Each function throws Unsupported at an invalid or unknown access.
class Memory {
 public:
  Memory() = default;
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  const Value* make(Value value) { return &values_.emplace_back(std::move(value)); }
  const Value* pointer(Object* object, std::int64_t offset = 0);
  Object* allocate(Object::Storage storage, const Int& size);

  /// If these are all the bytes of one value, that value. Otherwise a new one of the kind `bytes`.
  const Value* joined(std::span<const Byte> bytes);

  /// From now on, its objects can be read only if they are constant, and never written.
  void share();

  /// The globals that are not constant can no longer be read.
  void forget_variables();

  static std::span<const Byte> to_read(const Value& pointer, const Int& size);
  static std::span<Byte> to_write(const Value& pointer, const Int& size);

  /// `release` is for any object of its own, and `free` for one that the program gives back.
  void release(Object& object);
  void free(Object& object);

 private:
  std::deque<Value> values_;
  std::deque<Object> objects_;
  std::size_t allocated_ = 0;
};

std::vector<Byte> bytes_of(const Value& value);

/// The bytes as an unsigned number. Throws Unsupported unless each is part of a constant integer.
Int constant_in(std::span<const Byte> bytes);

}  // namespace plumbline::prove
