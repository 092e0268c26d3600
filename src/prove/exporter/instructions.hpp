// What one of LLVM's instructions means, in the prover's terms.
#pragma once

#include "prove/exporter/opcodes.hpp"
#include "twin/rewriter/ir.hpp"

namespace plumbline::prove {

using namespace twin;
using Numbers = std::vector<long long>;

/// An integer's bits, or a float's digits. 0 for any other type.
inline unsigned width_of(IrType type) {
  switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
      return LLVMGetIntTypeWidth(type);
    case LLVMFloatTypeKind:
      return 24;
    case LLVMDoubleTypeKind:
      return 53;
    case LLVMX86_FP80TypeKind:
      return 64;
    case LLVMFP128TypeKind:
      return 113;
    default:
      return 0;
  }
}

inline Opcode opcode_of(LLVMOpcode opcode) {
  static const std::map<LLVMOpcode, Opcode> known{{LLVMAdd, Opcode::add},
                                                  {LLVMSub, Opcode::sub},
                                                  {LLVMMul, Opcode::mul},
                                                  {LLVMUDiv, Opcode::udiv},
                                                  {LLVMSDiv, Opcode::sdiv},
                                                  {LLVMURem, Opcode::urem},
                                                  {LLVMSRem, Opcode::srem},
                                                  {LLVMShl, Opcode::shl},
                                                  {LLVMLShr, Opcode::lshr},
                                                  {LLVMAShr, Opcode::ashr},
                                                  {LLVMAnd, Opcode::bit_and},
                                                  {LLVMOr, Opcode::bit_or},
                                                  {LLVMXor, Opcode::bit_xor},
                                                  {LLVMICmp, Opcode::icmp},
                                                  {LLVMTrunc, Opcode::trunc},
                                                  {LLVMZExt, Opcode::zext},
                                                  {LLVMSExt, Opcode::sext},
                                                  {LLVMFNeg, Opcode::fneg},
                                                  {LLVMFAdd, Opcode::fadd},
                                                  {LLVMFSub, Opcode::fsub},
                                                  {LLVMFMul, Opcode::fmul},
                                                  {LLVMFDiv, Opcode::fdiv},
                                                  {LLVMFCmp, Opcode::fcmp},
                                                  {LLVMFPExt, Opcode::fconvert},
                                                  {LLVMFPTrunc, Opcode::fconvert},
                                                  {LLVMSIToFP, Opcode::sitofp},
                                                  {LLVMUIToFP, Opcode::uitofp},
                                                  {LLVMFPToSI, Opcode::fptosi},
                                                  {LLVMFPToUI, Opcode::fptoui},
                                                  {LLVMBitCast, Opcode::copy},
                                                  {LLVMPtrToInt, Opcode::copy},
                                                  {LLVMIntToPtr, Opcode::copy},
                                                  {LLVMAlloca, Opcode::allocate},
                                                  {LLVMLoad, Opcode::load},
                                                  {LLVMStore, Opcode::store},
                                                  {LLVMGetElementPtr, Opcode::address},
                                                  {LLVMExtractValue, Opcode::extract},
                                                  {LLVMInsertValue, Opcode::insert},
                                                  {LLVMSelect, Opcode::select},
                                                  {LLVMPHI, Opcode::phi},
                                                  {LLVMBr, Opcode::branch},
                                                  {LLVMSwitch, Opcode::choose},
                                                  {LLVMRet, Opcode::ret},
                                                  {LLVMCall, Opcode::call},
                                                  {LLVMInvoke, Opcode::call},
                                                  {LLVMUnreachable, Opcode::unreachable}};
  const auto found = known.find(opcode);
  return found == known.end() ? Opcode::unknown : found->second;
}

inline Numbers orders_of(LLVMIntPredicate predicate) {
  const auto pair = [](int orders, Reading reading) {
    return Numbers{orders, static_cast<int>(reading)};
  };
  if (predicate == LLVMIntEQ || predicate == LLVMIntNE) {
    return pair(predicate == LLVMIntEQ ? equal_order : less_order | greater_order, Reading::either);
  }

  // The predicates are >, >=, < and <=, first unsigned and then signed.
  const int place = predicate - LLVMIntUGT;
  return pair((place % 4 < 2 ? greater_order : less_order) | (place % 2 == 1 ? equal_order : 0),
              place < 4 ? Reading::as_unsigned : Reading::as_signed);
}

/// clang tests a wide `case a ... b` as (unsigned)(x - a) <= b - a. That wrap is not the user's, so
/// it must not limit the range or change the right answer.
inline bool tests_case_range(IrValue comparison) {
  IrValue left = LLVMGetOperand(comparison, 0);
  return starts_with(LLVMGetBasicBlockName(LLVMGetInstructionParent(comparison)), "sw.caserange") &&
         LLVMGetICmpPredicate(comparison) == LLVMIntULE && LLVMIsAInstruction(left) != nullptr &&
         LLVMGetInstructionOpcode(left) == LLVMSub;
}

/// Older versions have no call that asks for `nsw`. A copy outside the module prints quickly.
inline Reading overflow_rule_of(IrValue instruction) {
  const std::string text = printed(LLVMInstructionClone(instruction));
  return contains(text, " nsw ")   ? Reading::as_signed
         : contains(text, " nuw ") ? Reading::as_unsigned
                                   : Reading::either;
}

/// The name of the variable in which the value's statement ends, "return", or nothing.
inline std::string variable_of(IrValue value) {
  for (LLVMUseRef use = nullptr; (use = LLVMGetFirstUse(value)) != nullptr;) {
    value = LLVMGetUser(use);
    if (LLVMIsAStoreInst(value) != nullptr) {
      const std::string_view name = name_of(LLVMGetOperand(value, 1));
      return name == "retval" ? "return" : std::string(name.substr(0, name.find('.')));
    }
    if (LLVMIsAReturnInst(value) != nullptr) {
      return "return";
    }
    if (LLVMIsABinaryOperator(value) == nullptr && LLVMIsACastInst(value) == nullptr) {
      break;
    }
  }
  return "";
}

/// Why the prover cannot follow it, or nothing. clang's names give a bit-field away, whose masks
/// would pass for the function's meaning.
inline std::string obstacle_in(IrValue instruction, Opcode opcode) {
  if (starts_with(name_of(instruction), "bf.")) {
    return "uses a bit-field";
  }
  if (opcode == Opcode::call && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) != nullptr) {
    return "has assembly code";
  }
  const bool computes = opcode < Opcode::copy || opcode == Opcode::select;
  if ((computes || opcode == Opcode::unknown) && is_vector(LLVMTypeOf(instruction))) {
    return "computes with SIMD vectors";
  }
  if (opcode == Opcode::unknown) {
    return "has an instruction that the prover does not know";
  }
  const bool has_width = width_of(LLVMTypeOf(instruction)) != 0;
  return opcode < Opcode::copy && !has_width ? "computes in an unknown type" : "";
}

}  // namespace plumbline::prove
