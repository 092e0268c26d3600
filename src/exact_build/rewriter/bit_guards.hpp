// Guards the integer instructions and loads that may be given the bits of a box. Sign masks work on
// a box, and any other use of its bits ends the exact run.
#pragma once

#include <llvm-c/Target.h>

#include "exact_build/rewriter/cursor.hpp"

namespace plumbline::exact_build {

/// What integer arithmetic has made is no box, since a box would have stopped the run there.
inline bool may_be_box(IrValue value) {
  if (LLVMIsAInstruction(value) == nullptr) {
    return LLVMIsAConstant(value) == nullptr;
  }
  const LLVMOpcode code = LLVMGetInstructionOpcode(value);
  const bool masks = code == LLVMAnd || code == LLVMOr || code == LLVMXor;
  return (LLVMIsABinaryOperator(value) == nullptr || masks) && code != LLVMZExt &&
         code != LLVMSExt && code != LLVMPtrToInt;
}

/// The `or` that is the only use of a value, and its other operand. Null if there is none.
inline std::pair<IrValue, IrValue> sole_or_of(IrValue value) {
  const IrValues users = users_of(value);
  const LLVMOpcode code = users.size() == 1 ? LLVMGetInstructionOpcode(users[0]) : LLVMRet;
  if (code == LLVMOr) {
    return {users[0], LLVMGetOperand(users[0], LLVMGetOperand(users[0], 0) == value ? 1 : 0)};
  }
  return code == LLVMBitCast ? sole_or_of(users[0]) : std::pair<IrValue, IrValue>();
}

inline void guard_lanes(Cursor& at, BitUse use, IrValue a, IrValue b, unsigned width,
                        unsigned lanes) {
  IrType type = LLVMVectorType(at.builder.integer_type(width), lanes);
  IrValue left = LLVMBuildBitCast(at.builder, a, type, "");
  IrValue right = LLVMBuildBitCast(at.builder, b, type, "");
  for (unsigned i = 0; i < lanes; ++i) {
    at.emit().hook("bits_" + std::to_string(width),
                   {at.builder.word(use), at.builder.lane(left, i), at.builder.lane(right, i)});
  }
}

inline void guard_bits(Cursor& at, BitUse use) {
  IrValue a = at.operands.front();
  IrValue b = LLVMTypeOf(at.operands.back()) == LLVMTypeOf(a) ? at.operands.back() : a;
  const Origin origin = at.origin();
  const unsigned total = integer_width(a) * lanes_of(LLVMTypeOf(a));
  if (total == 0 || origin == Origin::sdk || !(may_be_box(a) || may_be_box(b))) {
    return;
  }

  // The standard library's 64-bit integers are sizes, unless it compares two keys.
  const bool compares_keys = LLVMIsAICmpInst(at.instruction) != nullptr &&
                             LLVMIsALoadInst(a) != nullptr && LLVMIsALoadInst(b) != nullptr;
  if (origin == Origin::system && total == 64 && !compares_keys) {
    return;
  }

  // (x & -1.0f) | 1.0f is the sign of x: the bits that the `or` then sets do not count.
  std::vector<std::pair<IrValue, IrValue>> pairs{{a, b}};
  if (const auto [next, set] = sole_or_of(at.instruction);
      use == BitUse::conjunction && next != nullptr) {
    at.builder.move_before(next);
    IrValue rest =
        LLVMBuildNot(at.builder, LLVMBuildBitCast(at.builder, set, LLVMTypeOf(a), ""), "");
    pairs = {{a, LLVMBuildAnd(at.builder, b, rest, "")},
             {LLVMBuildAnd(at.builder, a, rest, ""), b}};
  }

  // A wide integer may hold several floats, and SSE's vectors are typed alike whatever they hold.
  for (const unsigned width : {32U, 64U}) {
    for (const auto& [left, right] : pairs) {
      if (total % width == 0 && integer_width(a) > 1) {
        guard_lanes(at, use, left, right, width, total / width);
      }
    }
  }
}

/// Whether the instruction keeps the top bit alone, which is right in a box.
inline bool reads_sign(Cursor& at, LLVMOpcode code) {
  if (code != LLVMICmp) {
    return (code == LLVMLShr || code == LLVMAShr) &&
           has_constant(at, integer_width(at.instruction) - 1LL);
  }
  const LLVMIntPredicate test = LLVMGetICmpPredicate(at.instruction);
  return ((test == LLVMIntSLT || test == LLVMIntSGE) && has_constant(at, 0)) ||
         (test == LLVMIntSGT && has_constant(at, -1));
}

inline void guard_integers(Cursor& at, LLVMOpcode code) {
  const bool computes = LLVMIsABinaryOperator(at.instruction) != nullptr || code == LLVMICmp ||
                        code == LLVMTrunc || code == LLVMZExt || code == LLVMSExt ||
                        code == LLVMSwitch;
  if (!computes || integer_width(at.operands[0]) == 0) {
    return;
  }
  if (code == LLVMSwitch) {
    at.operands.resize(1);
  }
  if (!reads_sign(at, code)) {
    guard_bits(at, code == LLVMAnd   ? BitUse::conjunction
                   : code == LLVMOr  ? BitUse::disjunction
                   : code == LLVMXor ? BitUse::exclusive
                                     : BitUse::arithmetic);
  } else if (LLVMIsABitCastInst(at.operands[0]) != nullptr) {
    at.emit().show_lanes("sign", LLVMGetOperand(at.operands[0], 0));
  }
}

/// A variable that is too small for a box, such as the result of <=>, may lie among old boxes,
/// and must not be taken for a piece of one.
inline bool is_in_small_variable(IrValue pointer) {
  while (LLVMIsAGetElementPtrInst(pointer) != nullptr || LLVMIsABitCastInst(pointer) != nullptr) {
    pointer = LLVMGetOperand(pointer, 0);
  }
  if (LLVMIsAAllocaInst(pointer) == nullptr ||
      LLVMIsAConstant(LLVMGetOperand(pointer, 0)) == nullptr) {
    return false;
  }
  IrValue function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(pointer));
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
  return LLVMABISizeOfType(layout, LLVMGetAllocatedType(pointer)) *
             LLVMConstIntGetZExtValue(LLVMGetOperand(pointer, 0)) <
         sizeof(float);
}

/// A piece of a box, such as one byte or half a double, is known only by what lies around it.
inline void guard_piece(Cursor& at, IrValue pointer, unsigned long long size) {
  if (size >= 1 && size <= 4 && at.origin() == Origin::user && !is_in_small_variable(pointer)) {
    at.emit().hook("piece", {at.builder.address(pointer), at.builder.word(size)});
  }
}

inline void guard_load(Cursor& at) {
  const IrValues users = users_of(at.instruction);
  const auto only_copies = [](IrValue user) { return LLVMIsAStoreInst(user) != nullptr; };
  if (!is_vector(LLVMTypeOf(at.instruction)) &&
      !std::all_of(users.begin(), users.end(), only_copies)) {
    guard_piece(at, at.operands[0], integer_width(at.instruction) / 8);
  }
}

}  // namespace plumbline::exact_build
