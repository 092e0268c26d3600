// Replaces each floating-point instruction with calls of the runtime. Any other instruction stays,
// and gets a guard if it could take a box for a number.
#pragma once

#include "exact_build/rewriter/call_guards.hpp"

namespace plumbline::exact_build {

/// `make` gets a lane of the first operand and of the last, and returns that lane of the result.
template <class Make>
IrValue each_lane(Cursor& at, const Make& make) {
  return at.emit().by_lane(LLVMTypeOf(at.instruction), [&](unsigned i) {
    return make(at.builder.lane(at.operands.front(), i), at.builder.lane(at.operands.back(), i));
  });
}

inline IrValue rewrite_arithmetic(Cursor& at, Op op) {
  return is_real(at.instruction)
             ? each_lane(at, [&](IrValue a, IrValue b) { return at.builder.operate(op, a, b); })
             : unfollowed(at, "other_type");
}

inline IrValue rewrite_comparison(Cursor& at) {
  const auto orders = static_cast<std::uint32_t>(LLVMGetFCmpPredicate(at.instruction));
  return is_real(at.operands[0])
             ? each_lane(at, [&](IrValue a, IrValue b) { return at.builder.compare(orders, a, b); })
             : nullptr;
}

inline IrValue rewrite_conversion(Cursor& at, LLVMOpcode code) {
  IrType to = lane_type(LLVMTypeOf(at.instruction));
  if (is_real(at.operands[0]) && is_real(at.instruction)) {
    return each_lane(at, [&](IrValue x, IrValue) { return at.builder.convert(x, to); });
  }
  if (is_real(at.operands[0]) && integer_width(at.instruction) != 0) {
    return each_lane(at, [&](IrValue x, IrValue) {
      return at.builder.to_integer(Op::trunc, x, to, code == LLVMFPToSI);
    });
  }
  if (is_real(at.instruction) && integer_width(at.operands[0]) != 0) {
    guard_bits(at, BitUse::arithmetic);
    return each_lane(
        at, [&](IrValue x, IrValue) { return at.builder.from_integer(x, to, code == LLVMSIToFP); });
  }

  // To or from a type such as _Float16, which has no room for a box.
  return unfollowed(at, "other_type");
}

/// Whether the block belongs to the compiler's test of whether a static variable is ready.
inline bool is_initialiser(Cursor& at, LLVMBasicBlockRef block) {
  for (LLVMBasicBlockRef part : {block, LLVMGetInstructionParent(at.instruction)}) {
    for (IrValue i = LLVMGetFirstInstruction(part); i != nullptr; i = LLVMGetNextInstruction(i)) {
      if (is_static_initialiser_call(i)) {
        return true;
      }
    }
  }
  return false;
}

/// Reports each side that a branch of the user's takes. The failure of an assertion is no side
/// that a case should reach, nor is the first use of a static variable.
inline void watch_branch(Cursor& at) {
  if (LLVMIsConditional(at.instruction) == 0 || at.origin() != Origin::user) {
    return;
  }
  for (unsigned side = 0; side < 2; ++side) {
    IrValue end = LLVMGetBasicBlockTerminator(LLVMGetSuccessor(at.instruction, side));
    if (LLVMIsAUnreachableInst(end) != nullptr ||
        is_initialiser(at, LLVMGetSuccessor(at.instruction, side))) {
      return;
    }
  }
  at.emit().hook("branch", {LLVMBuildZExt(at.builder, LLVMGetCondition(at.instruction),
                                          at.builder.integer_type(32), "")});
}

/// This and `rewrite_call` return what replaces the instruction, or null if it stays.
inline IrValue rewrite_operation(Cursor& at) {
  static const std::map<LLVMOpcode, Op> operations{{LLVMFAdd, Op::add},
                                                   {LLVMFSub, Op::subtract},
                                                   {LLVMFMul, Op::multiply},
                                                   {LLVMFDiv, Op::divide},
                                                   {LLVMFRem, Op::fmod}};
  const LLVMOpcode code = LLVMGetInstructionOpcode(at.instruction);
  if (const auto op = operations.find(code); op != operations.end()) {
    return rewrite_arithmetic(at, op->second);
  }
  if (code == LLVMFCmp) {
    return rewrite_comparison(at);
  }
  if (code >= LLVMFPToUI && code <= LLVMFPExt) {
    return rewrite_conversion(at, code);
  }

  if (code == LLVMAtomicRMW && is_real(at.instruction) &&
      LLVMGetAtomicRMWBinOp(at.instruction) != LLVMAtomicRMWBinOpXchg) {
    return unfollowed(at);
  }

  if (LLVMIsABranchInst(at.instruction) != nullptr) {
    watch_branch(at);
  } else if (code == LLVMLoad) {
    guard_load(at);
  } else {
    guard_integers(at, code);
  }
  return nullptr;
}

inline IrValue rewrite_call(Cursor& at) {
  IrValue callee = callee_of(at.instruction);
  if (callee != nullptr && is_defined_here(callee)) {
    return nullptr;
  }

  if (const std::uint32_t order = order_of_assembly(at.instruction)) {
    return each_lane(at, [&](IrValue second, IrValue first) {
      return LLVMBuildSelect(at.builder, at.builder.compare(order, first, second), first, second,
                             "");
    });
  }

  const std::string_view name = callee != nullptr ? name_of(callee) : "";
  if (may_be_mathematics(at.instruction) && LLVMIsACallInst(at.instruction) != nullptr) {
    const std::string_view family = family_of(at.instruction);
    if (family == "copysign") {
      at.emit().show_lanes("sign", at.operands[1]);
    }
    if (family == "fabs" || family == "copysign") {
      return nullptr;
    }
    const bool x86 = family == "x86" && !contains(name, "avx512");
    if (IrValue known = x86 ? X86Call(at.emit(), at.instruction).rewritten()
                            : rewrite_library_call(at.emit(), at.instruction)) {
      return known;
    }
  }

  if (starts_with(name, "llvm.")) {
    guard_intrinsic(at, name);
  } else {
    guard_foreign_call(at, name);
  }
  return nullptr;
}

inline void rewrite_instruction(Cursor& at) {
  IrValue replacement = is_call(at.instruction) ? rewrite_call(at) : rewrite_operation(at);
  if (replacement == nullptr) {
    return;
  }
  if (LLVMGetTypeKind(LLVMTypeOf(at.instruction)) != LLVMVoidTypeKind) {
    LLVMReplaceAllUsesWith(at.instruction, replacement);
  }
  LLVMInstructionEraseFromParent(at.instruction);
}

}  // namespace plumbline::exact_build
