// clang computes an operation on two constants itself, and an overflow there would leave no trace.
// It keeps the operation if it is asked to check for overflow, so the proof's flags ask for that.
// This turns the checked operations back into plain ones.
#pragma once

#include "exact_build/rewriter/ir.hpp"

namespace plumbline::prove {

/// A call such as llvm.smul.with.overflow that is clang's own, and not a builtin in the source.
inline bool is_overflow_check(exact_build::IrValue instruction) {
  constexpr std::string_view mark = "nosanitize";
  exact_build::IrValue callee = exact_build::callee_of(instruction);
  if (callee == nullptr || !exact_build::starts_with(exact_build::name_of(callee), "llvm.") ||
      !exact_build::contains(exact_build::name_of(callee), ".with.overflow")) {
    return false;
  }
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
  return LLVMGetMetadata(instruction,
                         LLVMGetMDKindIDInContext(context, mark.data(), mark.size())) != nullptr;
}

/// `stand_in` is any value of the result's type that is no constant. The builder would fold those.
inline exact_build::IrValue unchecked(exact_build::IrValue check, exact_build::IrValue stand_in) {
  const std::string_view name = exact_build::name_of(exact_build::callee_of(check)).substr(5, 4);
  const auto build = name == "sadd"   ? LLVMBuildNSWAdd
                     : name == "ssub" ? LLVMBuildNSWSub
                     : name == "smul" ? LLVMBuildNSWMul
                     : name == "uadd" ? LLVMBuildAdd
                     : name == "usub" ? LLVMBuildSub
                                      : LLVMBuildMul;
  const exact_build::IrValues operands = exact_build::operands_of(check);
  exact_build::Emitter builder(LLVMGetGlobalParent(exact_build::callee_of(check)));
  builder.move_before(check);

  // -1U is a way to write a constant.
  if (name == "usub" && LLVMIsNull(operands[0]) != 0) {
    return build(builder, operands[0], operands[1], "");
  }
  exact_build::IrValue result = build(builder, stand_in, stand_in, "");
  LLVMSetOperand(result, 0, operands[0]);
  LLVMSetOperand(result, 1, operands[1]);
  return result;
}

inline void remove_overflow_checks(exact_build::IrValue function) {
  exact_build::IrValues checks = exact_build::instructions_of(function);
  checks.erase(std::partition(checks.begin(), checks.end(), is_overflow_check), checks.end());
  for (exact_build::IrValue check : checks) {
    // Its users extract the result, or the flag for overflow.
    for (exact_build::IrValue part : exact_build::users_of(check)) {
      const bool is_flag = LLVMGetIndices(part)[0] == 1;
      LLVMReplaceAllUsesWith(part,
                             is_flag ? LLVMConstNull(LLVMTypeOf(part)) : unchecked(check, part));
      LLVMInstructionEraseFromParent(part);
    }
    LLVMInstructionEraseFromParent(check);
  }
}

}  // namespace plumbline::prove
