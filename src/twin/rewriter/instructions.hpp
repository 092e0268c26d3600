// Replaces each floating-point instruction with calls of the runtime, and guards every other way
// in which a box could be taken for a number.
#pragma once

#include <llvm-c/Target.h>

#include "twin/rewriter/sites.hpp"
#include "twin/rewriter/x86.hpp"

namespace plumbline::twin {

class InstructionRewriter {
 public:
  InstructionRewriter(LLVMModuleRef module, Sites& sites) : emit_(module), sites_(sites) {}

  void rewrite(IrValue instruction) {
    at_ = instruction;
    x_ = operands_of(instruction);
    emit_.move_before(instruction);

    IrValue replacement = is_call(instruction) ? rewrite_call() : rewrite_operation();
    if (replacement == nullptr) {
      return;
    }
    if (LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMVoidTypeKind) {
      LLVMReplaceAllUsesWith(instruction, replacement);
    }
    LLVMInstructionEraseFromParent(instruction);
  }

 private:
  /// Only an instruction that calls a hook gets an entry in the table of sites.
  Emitter& emit() {
    emit_.set_site(sites_.site_of(at_));
    return emit_;
  }

  template <class Make>
  IrValue each_lane(const Make& make) {
    return emit().by_lane(LLVMTypeOf(at_), [&](unsigned i) {
      return make(emit_.lane(x_.front(), i), emit_.lane(x_.back(), i));
    });
  }

  IrValue arithmetic(Op op) {
    return is_real(at_) ? each_lane([&](IrValue a, IrValue b) { return emit_.operate(op, a, b); })
                        : unfollowed("other_type");
  }

  /// The instruction stays, and an exact run ends when it gets there.
  IrValue unfollowed(const char* hook = "unfollowed") {
    emit().hook(hook, {});
    return nullptr;
  }

  IrValue comparison() {
    const auto orders = static_cast<std::uint32_t>(LLVMGetFCmpPredicate(at_));
    return is_real(x_[0])
               ? each_lane([&](IrValue a, IrValue b) { return emit_.compare(orders, a, b); })
               : nullptr;
  }

  IrValue conversion(LLVMOpcode code) {
    IrType to = lane_type(LLVMTypeOf(at_));
    if (is_real(x_[0]) && is_real(at_)) {
      return each_lane([&](IrValue x, IrValue) { return emit_.convert(x, to); });
    }
    if (is_real(x_[0]) && integer_width(at_) != 0) {
      return each_lane([&](IrValue x, IrValue) {
        return emit_.to_integer(Op::trunc, x, to, code == LLVMFPToSI);
      });
    }
    if (is_real(at_) && integer_width(x_[0]) != 0) {
      guard_bits(BitUse::arithmetic);
      return each_lane(
          [&](IrValue x, IrValue) { return emit_.from_integer(x, to, code == LLVMSIToFP); });
    }

    // To or from a type such as _Float16, which has no room for a box.
    return unfollowed("other_type");
  }

  IrValue rewrite_operation() {
    static const std::map<LLVMOpcode, Op> operations{{LLVMFAdd, Op::add},
                                                     {LLVMFSub, Op::subtract},
                                                     {LLVMFMul, Op::multiply},
                                                     {LLVMFDiv, Op::divide},
                                                     {LLVMFRem, Op::fmod}};
    const LLVMOpcode code = LLVMGetInstructionOpcode(at_);
    if (const auto op = operations.find(code); op != operations.end()) {
      return arithmetic(op->second);
    }
    if (code == LLVMFCmp) {
      return comparison();
    }
    if (code >= LLVMFPToUI && code <= LLVMFPExt) {
      return conversion(code);
    }

    if (code == LLVMAtomicRMW && is_real(at_) &&
        LLVMGetAtomicRMWBinOp(at_) != LLVMAtomicRMWBinOpXchg) {
      return unfollowed();
    }

    if (LLVMIsABranchInst(at_) != nullptr) {
      watch_branch();
    } else if (code == LLVMLoad) {
      guard_load();
    } else {
      guard_integers(code);
    }
    return nullptr;
  }

  /// An assertion's failure is no branch that a case should reach.
  void watch_branch() {
    if (LLVMIsConditional(at_) == 0 || sites_.origin_of(at_) != Origin::user) {
      return;
    }
    for (unsigned side = 0; side < 2; ++side) {
      IrValue end = LLVMGetBasicBlockTerminator(LLVMGetSuccessor(at_, side));
      if (LLVMIsAUnreachableInst(end) != nullptr || is_initialiser(LLVMGetSuccessor(at_, side))) {
        return;
      }
    }
    emit().hook("branch",
                {LLVMBuildZExt(emit_, LLVMGetCondition(at_), emit_.integer_type(32), "")});
  }

  static bool is_guard_call(IrValue instruction) {
    IrValue callee = callee_of(instruction);
    return callee != nullptr && starts_with(name_of(callee), "__cxa_guard_");
  }

  /// Whether the block belongs to the compiler's test of whether a static variable is ready.
  bool is_initialiser(LLVMBasicBlockRef block) const {
    for (LLVMBasicBlockRef part : {block, LLVMGetInstructionParent(at_)}) {
      for (IrValue i = LLVMGetFirstInstruction(part); i != nullptr; i = LLVMGetNextInstruction(i)) {
        if (is_guard_call(i)) {
          return true;
        }
      }
    }
    return false;
  }

  /// Whether the second operand is this constant, in every lane.
  bool has_constant(long long value) {
    IrValue first = LLVMIsAConstant(x_.back()) != nullptr ? emit_.lane(x_.back(), 0) : x_.back();
    return LLVMIsAConstantInt(first) != nullptr && LLVMConstIntGetSExtValue(first) == value;
  }

  /// Whether the instruction keeps the top bit alone, which is right in a box.
  bool reads_sign(LLVMOpcode code) {
    if (code != LLVMICmp) {
      return (code == LLVMLShr || code == LLVMAShr) && has_constant(integer_width(at_) - 1LL);
    }
    const LLVMIntPredicate test = LLVMGetICmpPredicate(at_);
    return ((test == LLVMIntSLT || test == LLVMIntSGE) && has_constant(0)) ||
           (test == LLVMIntSGT && has_constant(-1));
  }

  void guard_integers(LLVMOpcode code) {
    const bool computes = LLVMIsABinaryOperator(at_) != nullptr || code == LLVMICmp ||
                          code == LLVMTrunc || code == LLVMZExt || code == LLVMSExt ||
                          code == LLVMSwitch;
    if (!computes || integer_width(x_[0]) == 0) {
      return;
    }
    if (code == LLVMSwitch) {
      x_.resize(1);
    }
    if (!reads_sign(code)) {
      guard_bits(code == LLVMAnd   ? BitUse::conjunction
                 : code == LLVMOr  ? BitUse::disjunction
                 : code == LLVMXor ? BitUse::exclusive
                                   : BitUse::arithmetic);
    } else if (LLVMIsABitCastInst(x_[0]) != nullptr) {
      emit().show_lanes("sign", LLVMGetOperand(x_[0], 0));
    }
  }

  /// Around a variable that is too small for a box, such as the result of <=>, lie old boxes.
  static bool is_in_small_variable(IrValue pointer) {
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
  void guard_piece(IrValue pointer, unsigned long long size) {
    if (size >= 1 && size <= 4 && sites_.origin_of(at_) == Origin::user &&
        !is_in_small_variable(pointer)) {
      emit().hook("piece", {emit_.address(pointer), emit_.word(size)});
    }
  }

  void guard_load() {
    const IrValues users = users_of(at_);
    const auto only_copies = [](IrValue user) { return LLVMIsAStoreInst(user) != nullptr; };
    if (!is_vector(LLVMTypeOf(at_)) && !std::all_of(users.begin(), users.end(), only_copies)) {
      guard_piece(x_[0], integer_width(at_) / 8);
    }
  }

  /// What integer arithmetic has made is no box, since a box would have stopped the run there.
  static bool may_be_box(IrValue value) {
    if (LLVMIsAInstruction(value) == nullptr) {
      return LLVMIsAConstant(value) == nullptr;
    }
    const LLVMOpcode code = LLVMGetInstructionOpcode(value);
    const bool masks = code == LLVMAnd || code == LLVMOr || code == LLVMXor;
    return (LLVMIsABinaryOperator(value) == nullptr || masks) && code != LLVMZExt &&
           code != LLVMSExt && code != LLVMPtrToInt;
  }

  /// The `or` that is the only use of a value, and its other operand. Null if there is none.
  static std::pair<IrValue, IrValue> sole_or_of(IrValue value) {
    const IrValues users = users_of(value);
    const LLVMOpcode code = users.size() == 1 ? LLVMGetInstructionOpcode(users[0]) : LLVMRet;
    if (code == LLVMOr) {
      return {users[0], LLVMGetOperand(users[0], LLVMGetOperand(users[0], 0) == value ? 1 : 0)};
    }
    return code == LLVMBitCast ? sole_or_of(users[0]) : std::pair<IrValue, IrValue>();
  }

  void guard_bits(BitUse use) {
    IrValue a = x_.front();
    IrValue b = LLVMTypeOf(x_.back()) == LLVMTypeOf(a) ? x_.back() : a;
    const Origin origin = sites_.origin_of(at_);
    const unsigned total = integer_width(a) * lanes_of(LLVMTypeOf(a));
    if (total == 0 || origin == Origin::sdk || !(may_be_box(a) || may_be_box(b))) {
      return;
    }

    // The standard library's 64-bit integers are sizes, unless it compares two keys.
    const bool compares_keys = LLVMIsAICmpInst(at_) != nullptr && LLVMIsALoadInst(a) != nullptr &&
                               LLVMIsALoadInst(b) != nullptr;
    if (origin == Origin::system && total == 64 && !compares_keys) {
      return;
    }

    // (x & -1.0f) | 1.0f is the sign of x: the bits that the `or` then sets do not count.
    std::vector<std::pair<IrValue, IrValue>> pairs{{a, b}};
    if (const auto [next, set] = sole_or_of(at_); use == BitUse::conjunction && next != nullptr) {
      emit_.move_before(next);
      IrValue rest = LLVMBuildNot(emit_, LLVMBuildBitCast(emit_, set, LLVMTypeOf(a), ""), "");
      pairs = {{a, LLVMBuildAnd(emit_, b, rest, "")}, {LLVMBuildAnd(emit_, a, rest, ""), b}};
    }

    // A wide integer may hold several floats, and SSE's vectors are typed alike whatever they hold.
    for (const unsigned width : {32U, 64U}) {
      for (const auto& [left, right] : pairs) {
        if (total % width == 0 && integer_width(a) > 1) {
          guard_lanes(use, left, right, width, total / width);
        }
      }
    }
  }

  void guard_lanes(BitUse use, IrValue a, IrValue b, unsigned width, unsigned lanes) {
    IrType type = LLVMVectorType(emit_.integer_type(width), lanes);
    IrValue left = LLVMBuildBitCast(emit_, a, type, "");
    IrValue right = LLVMBuildBitCast(emit_, b, type, "");
    for (unsigned i = 0; i < lanes; ++i) {
      emit().hook("bits_" + std::to_string(width),
                  {emit_.word(use), emit_.lane(left, i), emit_.lane(right, i)});
    }
  }

  IrValue rewrite_call() {
    IrValue callee = callee_of(at_);
    if (callee != nullptr && is_defined_here(callee)) {
      return nullptr;
    }

    if (const std::uint32_t order = order_of_assembly(at_)) {
      return each_lane([&](IrValue second, IrValue first) {
        return LLVMBuildSelect(emit_, emit_.compare(order, first, second), first, second, "");
      });
    }

    const std::string_view name = callee != nullptr ? name_of(callee) : "";
    if (may_be_mathematics(at_) && LLVMIsACallInst(at_) != nullptr) {
      const std::string_view family = family_of(at_);
      if (family == "copysign") {
        emit().show_lanes("sign", x_[1]);
      }
      if (family == "fabs" || family == "copysign") {
        return nullptr;
      }
      const bool x86 = family == "x86" && !contains(name, "avx512");
      if (IrValue known =
              x86 ? X86Call(emit(), at_).rewritten() : rewrite_library_call(emit(), at_)) {
        return known;
      }
    }

    if (starts_with(name, "llvm.")) {
      guard_intrinsic(name);
    } else {
      guard_foreign_call(name);
    }
    return nullptr;
  }

  void guard_intrinsic(std::string_view name) {
    const bool x86 = starts_with(name, "llvm.x86.");
    if (x86 && X86Call::is_move(name)) {
      if (contains(name, "blendv") || contains(name, "movmsk")) {
        emit().show_lanes("sign", x_.back());
      }
    } else if (name == "llvm.x86.sse.ldmxcsr") {
      emit().hook("sse_control", {emit_.address(x_[0])});
    } else if (starts_with_any(name, {"llvm.memcpy", "llvm.memmove"})) {
      if (LLVMIsAConstantInt(x_[2]) != nullptr) {
        guard_piece(x_[1], LLVMConstIntGetZExtValue(x_[2]));
      }
    } else if (std::any_of(x_.begin(), x_.end(), is_real)) {
      unfollowed();
    } else if (!x_.empty() && !starts_with_any(name, {"llvm.expect", "llvm.is.constant"}) &&
               !(x86 && contains(name, ".psr") && has_constant(31))) {
      guard_bits(BitUse::arithmetic);
    }
  }

  /// Allocation, exceptions and strings, which every call of the SDK needs.
  static bool is_plumbing(std::string_view name) {
    return starts_with_any(name, {"_Znw", "_Zna", "_Zdl", "_Zda", "__cxa_", "_ZSt", "_ZNSt",
                                  "_ZNKSt", "_ZNSa", "plumbline_"});
  }

  void guard_bytes(IrValue pointer, IrValue size) {
    emit().hook("bytes", {emit_.address(pointer), size});
  }

  /// Returns whether it is one of the few functions from outside whose work we know.
  bool guard_known_call(std::string_view name) {
    if (name == "memcmp" || name == "bcmp") {
      guard_bytes(x_[0], x_[2]);
      guard_bytes(x_[1], x_[2]);
    } else if (hashes_bytes(name)) {
      guard_bytes(x_[0], x_[1]);
    } else if (name == "fesetround") {
      emit().hook("rounding_mode", {x_[0]});
    } else if (starts_thread(name)) {
      emit().hook("thread", {});
    } else if (is_guard_call(at_)) {
      emit_.move_before(LLVMGetNextInstruction(at_));
      emit().hook("initialising", {contains(name, "acquire") ? at_ : emit_.word(-1)});
    } else {
      return false;
    }
    return true;
  }

  /// With no instructions, it is only a barrier to the optimiser. Others, such as rsqrtss, may
  /// round and raise no flag.
  void guard_assembly(IrValue assembly) {
    const bool is_empty = contains(printed(assembly), R"( "", ")");
    if (!is_empty && (is_real(at_) || std::any_of(x_.begin(), x_.end(), is_real))) {
      unfollowed();
    } else if (!is_empty && !x_.empty()) {
      guard_bits(BitUse::arithmetic);
      watch_flags();
    }
  }

  IrValue zero_if_followed(IrValue argument) {
    return LLVMBuildSelect(emit_, emit_.is_rewritten(LLVMGetCalledValue(at_)),
                           LLVMConstNull(LLVMTypeOf(argument)), argument, "");
  }

  /// A call through a pointer has no name, and most often leads to code that is rewritten too.
  void guard_foreign_call(std::string_view name) {
    if (IrValue assembly = LLVMIsAInlineAsm(LLVMGetCalledValue(at_))) {
      guard_assembly(assembly);
      return;
    }
    if (guard_known_call(name)) {
      return;
    }

    for (IrValue argument : x_) {
      if (is_real(argument)) {
        emit().show_lanes("refuse", name.empty() ? zero_if_followed(argument) : argument);
      }
    }
    if (!is_plumbing(name) && sites_.origin_of(at_) != Origin::sdk) {
      watch_flags();
    }
  }

  /// The optimiser would move a call that is said to have no effects from between the two hooks.
  void watch_flags() {
    for (const std::string_view name : {"readnone", "readonly", "memory"}) {
      if (const unsigned kind = attribute_called(name); kind != 0) {
        LLVMRemoveCallSiteEnumAttribute(at_, whole_function, kind);
        if (IrValue callee = callee_of(at_)) {
          LLVMRemoveEnumAttributeAtIndex(callee, whole_function, kind);
        }
      }
    }

    emit().hook("before_call", {});
    emit_.move_before(after_return());
    emit_.hook("after_call", {});
  }

  [[nodiscard]] IrValue after_return() const {
    IrValue next = LLVMIsACallInst(at_) != nullptr
                       ? LLVMGetNextInstruction(at_)
                       : LLVMGetFirstInstruction(LLVMGetNormalDest(at_));
    while (LLVMIsAPHINode(next) != nullptr) {
      next = LLVMGetNextInstruction(next);
    }
    return next;
  }

  Emitter emit_;
  Sites& sites_;
  IrValue at_ = nullptr;
  IrValues x_;
};

}  // namespace plumbline::twin
