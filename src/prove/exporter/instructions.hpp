// Translates one of LLVM's instructions into one of the prover's.
#pragma once

#include <algorithm>
#include <map>

#include "exact_build/rewriter/ir.hpp"
#include "prove/exporter/layout.hpp"
#include "prove/exporter/opcodes.hpp"

namespace plumbline::prove {

using namespace exact_build;
using Numbers = std::vector<long long>;

/// The index of each instruction of one function. Its parameters have the indices below 0.
using Places = std::map<IrValue, long long>;

/// An instruction as it is printed. opcodes.hpp says what its numbers mean.
struct Line {
  Opcode opcode;
  IrValues operands;
  Numbers numbers{};
  std::string text{};
};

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
  // clang-format off
  static const std::map<LLVMOpcode, Opcode> known{
      {LLVMAdd, Opcode::add}, {LLVMSub, Opcode::sub}, {LLVMMul, Opcode::mul},
      {LLVMUDiv, Opcode::udiv}, {LLVMSDiv, Opcode::sdiv}, {LLVMURem, Opcode::urem},
      {LLVMSRem, Opcode::srem}, {LLVMShl, Opcode::shl}, {LLVMLShr, Opcode::lshr},
      {LLVMAShr, Opcode::ashr}, {LLVMAnd, Opcode::bit_and}, {LLVMOr, Opcode::bit_or},
      {LLVMXor, Opcode::bit_xor}, {LLVMICmp, Opcode::icmp}, {LLVMTrunc, Opcode::trunc},
      {LLVMZExt, Opcode::zext}, {LLVMSExt, Opcode::sext}, {LLVMFNeg, Opcode::fneg},
      {LLVMFAdd, Opcode::fadd}, {LLVMFSub, Opcode::fsub}, {LLVMFMul, Opcode::fmul},
      {LLVMFDiv, Opcode::fdiv}, {LLVMFCmp, Opcode::fcmp}, {LLVMFPExt, Opcode::fconvert},
      {LLVMFPTrunc, Opcode::fconvert}, {LLVMSIToFP, Opcode::sitofp}, {LLVMUIToFP, Opcode::uitofp},
      {LLVMFPToSI, Opcode::fptosi}, {LLVMFPToUI, Opcode::fptoui}, {LLVMBitCast, Opcode::copy},
      {LLVMPtrToInt, Opcode::copy}, {LLVMIntToPtr, Opcode::copy}, {LLVMAlloca, Opcode::allocate},
      {LLVMLoad, Opcode::load}, {LLVMStore, Opcode::store}, {LLVMGetElementPtr, Opcode::address},
      {LLVMExtractValue, Opcode::extract}, {LLVMInsertValue, Opcode::insert},
      {LLVMSelect, Opcode::select}, {LLVMPHI, Opcode::phi}, {LLVMBr, Opcode::branch},
      {LLVMSwitch, Opcode::choose}, {LLVMRet, Opcode::ret}, {LLVMCall, Opcode::call},
      {LLVMInvoke, Opcode::call}, {LLVMUnreachable, Opcode::unreachable}};
  // clang-format on
  const auto found = known.find(opcode);
  return found == known.end() ? Opcode::unknown : found->second;
}

inline Numbers orders_of(LLVMIntPredicate predicate) {
  const auto pair = [](int orders, Signedness signedness) {
    return Numbers{orders, static_cast<int>(signedness)};
  };
  if (predicate == LLVMIntEQ || predicate == LLVMIntNE) {
    return pair(predicate == LLVMIntEQ ? equal_order : less_order | greater_order,
                Signedness::either);
  }

  // The predicates are >, >=, < and <=, first unsigned and then signed.
  const int place = predicate - LLVMIntUGT;
  return pair((place % 4 < 2 ? greater_order : less_order) | (place % 2 == 1 ? equal_order : 0),
              place < 4 ? Signedness::as_unsigned : Signedness::as_signed);
}

/// clang tests a wide `case a ... b` as (unsigned)(x - a) <= b - a. That wrap is not the user's, so
/// it must not limit the range or change the right answer.
inline bool tests_case_range(IrValue comparison) {
  IrValue left = LLVMGetOperand(comparison, 0);
  return starts_with(LLVMGetBasicBlockName(LLVMGetInstructionParent(comparison)), "sw.caserange") &&
         LLVMGetICmpPredicate(comparison) == LLVMIntULE && LLVMIsAInstruction(left) != nullptr &&
         LLVMGetInstructionOpcode(left) == LLVMSub;
}

/// Older versions of LLVM's C interface cannot ask for `nsw`, so it is read from the printed
/// instruction. A copy outside the module prints quickly.
inline Signedness overflow_rule_of(IrValue instruction) {
  const std::string text = printed(LLVMInstructionClone(instruction));
  return contains(text, " nsw ")   ? Signedness::as_signed
         : contains(text, " nuw ") ? Signedness::as_unsigned
                                   : Signedness::either;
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

/// Why the prover cannot interpret it, or nothing. A bit-field, known by clang's name for its
/// loads, is refused because its masks would hide an overflow.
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

/// A pointer may lead just past an array, unless it is then used for an access.
inline Line address_of(IrValue gep, Layout layout) {
  const IrValues operands = operands_of(gep), users = users_of(gep);
  const bool is_accessed = std::any_of(users.begin(), users.end(), [gep](IrValue user) {
    return LLVMIsALoadInst(user) != nullptr ||
           (LLVMIsAStoreInst(user) != nullptr && LLVMGetOperand(user, 1) == gep);
  });

  Line line{Opcode::address, {operands[0]}, {0}};
  IrType type = LLVMGetGEPSourceElementType(gep);
  for (std::size_t i = 1; i < operands.size(); ++i) {
    if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
      line.numbers[0] += layout.enter(type, LLVMConstIntGetSExtValue(operands[i]));
      continue;
    }
    const bool is_array = i > 1 && LLVMGetTypeKind(type) == LLVMArrayTypeKind;
    const long long length = is_array ? LLVMGetArrayLength(type) : 0;
    line.operands.push_back(operands[i]);
    line.numbers.push_back(i == 1 ? layout.stride_of(type) : layout.enter(type, 1));
    line.numbers.push_back(length == 0 ? -1 : length - (is_accessed ? 1 : 0));
  }
  return line;
}

inline long long start_of(LLVMBasicBlockRef block, const Places& places) {
  return places.at(LLVMGetFirstInstruction(block));
}

inline Line member_access(Line line, IrValue instruction, Layout layout) {
  IrType type = LLVMTypeOf(line.operands[0]);
  long long offset = 0;
  for (unsigned i = 0; i < LLVMGetNumIndices(instruction); ++i) {
    offset += layout.enter(type, LLVMGetIndices(instruction)[i]);
  }
  line.numbers = {offset, layout.size_of(type)};
  return line;
}

/// Replaces the blocks among the operands by the places of their first instructions.
inline Line jump(Line line, IrValue instruction, const Places& places) {
  const auto is_block = [](IrValue operand) { return LLVMValueIsBasicBlock(operand) != 0; };
  line.operands.erase(std::remove_if(line.operands.begin(), line.operands.end(), is_block),
                      line.operands.end());
  for (unsigned i = 0; i < LLVMGetNumSuccessors(instruction); ++i) {
    line.numbers.push_back(start_of(LLVMGetSuccessor(instruction, i), places));
  }
  return line;
}

inline Line line_of(IrValue instruction, const Places& places, Layout layout) {
  Line line{opcode_of(LLVMGetInstructionOpcode(instruction)), {}};
  if (std::string why = obstacle_in(instruction, line.opcode); !why.empty()) {
    return {Opcode::unknown, {}, {}, std::move(why)};
  }

  line.operands = operands_of(instruction);
  line.text =
      line.opcode < Opcode::copy || line.opcode == Opcode::call ? variable_of(instruction) : "";
  switch (line.opcode) {
    case Opcode::add:
    case Opcode::sub:
    case Opcode::mul:
    case Opcode::shl:
      line.numbers = {static_cast<int>(overflow_rule_of(instruction))};
      return line;
    case Opcode::icmp:
      if (tests_case_range(instruction)) {
        const IrValues difference = operands_of(line.operands[0]);
        return {Opcode::in_case_range, {difference[0], difference[1], line.operands[1]}};
      }
      line.numbers = orders_of(LLVMGetICmpPredicate(instruction));
      return line;
    case Opcode::fcmp:
      // No value that the prover models is a NaN, so the bit for `unordered` does not count.
      line.numbers = {LLVMGetFCmpPredicate(instruction) & LLVMRealORD};
      return line;
    case Opcode::allocate:
      line.numbers = {layout.stride_of(LLVMGetAllocatedType(instruction))};
      return line;
    case Opcode::store:
      line.numbers = {layout.size_of(LLVMTypeOf(line.operands[0]))};
      return line;
    case Opcode::address:
      return address_of(instruction, layout);
    case Opcode::extract:
    case Opcode::insert:
      return member_access(line, instruction, layout);
    case Opcode::phi:
      for (unsigned i = 0; i < LLVMCountIncoming(instruction); ++i) {
        line.numbers.push_back(
            places.at(LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(instruction, i))));
      }
      return line;
    case Opcode::branch:
    case Opcode::choose:
      return jump(line, instruction, places);
    case Opcode::call:
      line.operands.push_back(LLVMGetCalledValue(instruction));
      if (LLVMIsAInvokeInst(instruction) != nullptr) {
        line.numbers = {start_of(LLVMGetNormalDest(instruction), places)};
      }
      return line;
    default:
      return line;
  }
}

}  // namespace plumbline::prove
