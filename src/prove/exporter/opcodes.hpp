// What the exporter writes and the prover reads: the instructions and constants of a program.
#pragma once

#include <cstdint>

namespace plumbline::prove {

/// Most are LLVM's instructions of the same name. The comments say what an instruction has in its
/// list of numbers. A place in the code is the index of an instruction in its function.
enum class Opcode : std::uint8_t {
  add,  ///< Also for sub, mul and shl: the Signedness under which it must not overflow.
  sub,
  mul,
  udiv,
  sdiv,
  urem,
  srem,
  shl,
  lshr,
  ashr,
  bit_and,
  bit_or,
  bit_xor,
  icmp,           ///< The orders in which it is true, and a Signedness.
  in_case_range,  ///< GNU's `case a ... b`. Its operands are the value, a, and b - a.
  trunc,
  zext,
  sext,

  fneg,
  fadd,
  fsub,
  fmul,
  fdiv,
  fcmp,  ///< The orders in which it is true.
  fconvert,
  sitofp,
  uitofp,
  fptosi,
  fptoui,

  copy,
  allocate,  ///< The size of an item.
  load,
  store,    ///< The size of the value.
  address,  ///< A fixed offset. Then for each index, its stride and its largest value or -1.
  extract,  ///< The offset of the member.
  insert,   ///< The offset and the size of the member.
  select,
  phi,     ///< For each operand, the place of the jump that brings it.
  branch,  ///< The place to go to. With a condition, that for true and that for false.
  choose,  ///< A switch: the place for any other value, and then that for each case.
  ret,
  call,  ///< For an invoke, the place to go to afterwards. The last operand is the function.
  unreachable,
  unknown,
};

/// The outcomes of a comparison, as bits.
enum Order : std::uint8_t { equal_order = 1, greater_order = 2, less_order = 4 };

/// How an instruction takes an integer's bits. A test for equality takes them either way.
enum class Signedness : std::uint8_t { as_signed, as_unsigned, either };

enum class ConstantKind : std::uint8_t {
  integer,   ///< Its text is the signed value.
  real,      ///< Its numbers are m and e, for m 2^e.
  infinity,  ///< Its number is its sign.
  global,    ///< The index of a global, and an offset.
  function,  ///< The index of a function.
  zeros,
  unset,
  parts,  ///< An offset and the index of a constant, for each part.
  unknown,
};

}  // namespace plumbline::prove
