// Guards the calls of code that is not rewritten: other libraries, assembly and intrinsics. The
// exact run ends if such code gets a box, or rounds a number.
#pragma once

#include "exact_build/rewriter/bit_guards.hpp"
#include "exact_build/rewriter/x86.hpp"

namespace plumbline::exact_build {

inline bool is_static_initialiser_call(IrValue instruction) {
  IrValue callee = callee_of(instruction);
  return callee != nullptr && starts_with(name_of(callee), "__cxa_guard_");
}

inline IrValue after_return(Cursor& at) {
  IrValue next = LLVMIsACallInst(at.instruction) != nullptr
                     ? LLVMGetNextInstruction(at.instruction)
                     : LLVMGetFirstInstruction(LLVMGetNormalDest(at.instruction));
  while (LLVMIsAPHINode(next) != nullptr) {
    next = LLVMGetNextInstruction(next);
  }
  return next;
}

/// Has the runtime look at the processor's flags before and after the call. The call must not be
/// marked as free of effects, or the optimiser would move it from between the two hooks.
inline void watch_flags(Cursor& at) {
  for (const std::string_view name : {"readnone", "readonly", "memory"}) {
    if (const unsigned kind = attribute_called(name); kind != 0) {
      LLVMRemoveCallSiteEnumAttribute(at.instruction, whole_function, kind);
      if (IrValue callee = callee_of(at.instruction)) {
        LLVMRemoveEnumAttributeAtIndex(callee, whole_function, kind);
      }
    }
  }

  at.emit().hook("before_call", {});
  at.builder.move_before(after_return(at));
  at.builder.hook("after_call", {});
}

inline void guard_intrinsic(Cursor& at, std::string_view name) {
  const bool x86 = starts_with(name, "llvm.x86.");
  if (x86 && X86Call::is_move(name)) {
    if (contains(name, "blendv") || contains(name, "movmsk")) {
      at.emit().show_lanes("sign", at.operands.back());
    }
  } else if (name == "llvm.x86.sse.ldmxcsr") {
    at.emit().hook("sse_control", {at.builder.address(at.operands[0])});
  } else if (starts_with_any(name, {"llvm.memcpy", "llvm.memmove"})) {
    if (LLVMIsAConstantInt(at.operands[2]) != nullptr) {
      guard_piece(at, at.operands[1], LLVMConstIntGetZExtValue(at.operands[2]));
    }
  } else if (std::any_of(at.operands.begin(), at.operands.end(), is_real)) {
    unfollowed(at);
  } else if (!at.operands.empty() && !starts_with_any(name, {"llvm.expect", "llvm.is.constant"}) &&
             !(x86 && contains(name, ".psr") && has_constant(at, 31))) {
    guard_bits(at, BitUse::arithmetic);
  }
}

/// Allocation, exceptions and strings, which every call of the SDK needs.
inline bool is_cpp_runtime(std::string_view name) {
  return starts_with_any(name, {"_Znw", "_Zna", "_Zdl", "_Zda", "__cxa_", "_ZSt", "_ZNSt", "_ZNKSt",
                                "_ZNSa", "plumbline_"});
}

inline void guard_bytes(Cursor& at, IrValue pointer, IrValue size) {
  at.emit().hook("bytes", {at.builder.address(pointer), size});
}

/// Returns whether it is one of the few functions from outside whose work we know.
inline bool guard_known_call(Cursor& at, std::string_view name) {
  if (name == "memcmp" || name == "bcmp") {
    guard_bytes(at, at.operands[0], at.operands[2]);
    guard_bytes(at, at.operands[1], at.operands[2]);
  } else if (hashes_bytes(name)) {
    guard_bytes(at, at.operands[0], at.operands[1]);
  } else if (name == "fesetround") {
    at.emit().hook("rounding_mode", {at.operands[0]});
  } else if (starts_thread(name)) {
    at.emit().hook("thread", {});
  } else if (is_static_initialiser_call(at.instruction)) {
    at.builder.move_before(LLVMGetNextInstruction(at.instruction));
    at.emit().hook("initialising",
                   {contains(name, "acquire") ? at.instruction : at.builder.word(-1)});
  } else {
    return false;
  }
  return true;
}

/// Empty assembly is only a barrier to the optimiser. Any other may round and raise no flag, as
/// rsqrtss does.
inline void guard_assembly(Cursor& at, IrValue assembly) {
  const bool is_empty = contains(printed(assembly), R"( "", ")");
  if (!is_empty &&
      (is_real(at.instruction) || std::any_of(at.operands.begin(), at.operands.end(), is_real))) {
    unfollowed(at);
  } else if (!is_empty && !at.operands.empty()) {
    guard_bits(at, BitUse::arithmetic);
    watch_flags(at);
  }
}

inline IrValue zero_if_followed(Cursor& at, IrValue argument) {
  return LLVMBuildSelect(at.builder, at.builder.is_rewritten(LLVMGetCalledValue(at.instruction)),
                         LLVMConstNull(LLVMTypeOf(argument)), argument, "");
}

/// A call through a pointer has no name, and most often leads to code that is rewritten too.
inline void guard_foreign_call(Cursor& at, std::string_view name) {
  if (IrValue assembly = LLVMIsAInlineAsm(LLVMGetCalledValue(at.instruction))) {
    guard_assembly(at, assembly);
    return;
  }
  if (guard_known_call(at, name)) {
    return;
  }

  for (IrValue argument : at.operands) {
    if (is_real(argument)) {
      at.emit().show_lanes("refuse", name.empty() ? zero_if_followed(at, argument) : argument);
    }
  }
  if (!is_cpp_runtime(name) && at.origin() != Origin::sdk) {
    watch_flags(at);
  }
}

}  // namespace plumbline::exact_build
