// LLVM's C interface, made easier to read. It changes far less between versions than the C++ one.
#pragma once

#include <llvm-c/Core.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "exact_build/operations.hpp"

namespace plumbline::exact_build {

using IrValue = LLVMValueRef;
using IrType = LLVMTypeRef;
using IrValues = std::vector<IrValue>;

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

inline bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [text](std::string_view start) { return starts_with(text, start); });
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline std::string_view name_of(IrValue value) {
  std::size_t size = 0;
  const char* name = LLVMGetValueName2(value, &size);
  return {name, size};
}

inline std::string printed(IrValue value) {
  char* text = LLVMPrintValueToString(value);
  std::string copy = text;
  LLVMDisposeMessage(text);
  return copy;
}

inline IrValues functions_of(LLVMModuleRef module) {
  IrValues functions;
  for (IrValue f = LLVMGetFirstFunction(module); f != nullptr; f = LLVMGetNextFunction(f)) {
    functions.push_back(f);
  }
  return functions;
}

inline IrValues instructions_of(IrValue function) {
  IrValues instructions;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block != nullptr;
       block = LLVMGetNextBasicBlock(block)) {
    for (IrValue i = LLVMGetFirstInstruction(block); i != nullptr; i = LLVMGetNextInstruction(i)) {
      instructions.push_back(i);
    }
  }
  return instructions;
}

inline IrValues users_of(IrValue value) {
  IrValues users;
  for (LLVMUseRef use = LLVMGetFirstUse(value); use != nullptr; use = LLVMGetNextUse(use)) {
    users.push_back(LLVMGetUser(use));
  }
  return users;
}

inline constexpr auto whole_function = static_cast<unsigned>(LLVMAttributeFunctionIndex);

/// 0 if this version of LLVM has none such.
inline unsigned attribute_called(std::string_view name) {
  return LLVMGetEnumAttributeKindForName(name.data(), name.size());
}

inline bool is_call(IrValue instruction) {
  return LLVMIsACallInst(instruction) != nullptr || LLVMIsAInvokeInst(instruction) != nullptr;
}

/// Null unless it is a direct call.
inline IrValue callee_of(IrValue instruction) {
  return is_call(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : nullptr;
}

/// Whether the program will run this module's code for it.
inline bool is_defined_here(IrValue function) {
  return LLVMIsDeclaration(function) == 0 &&
         LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage;
}

/// A call's arguments, or another instruction's operands.
inline IrValues operands_of(IrValue instruction) {
  IrValues operands(is_call(instruction) ? LLVMGetNumArgOperands(instruction)
                                         : static_cast<unsigned>(LLVMGetNumOperands(instruction)));
  for (unsigned i = 0; i < operands.size(); ++i) {
    operands[i] = LLVMGetOperand(instruction, i);
  }
  return operands;
}

inline bool is_vector(IrType type) { return LLVMGetTypeKind(type) == LLVMVectorTypeKind; }
inline unsigned lanes_of(IrType type) { return is_vector(type) ? LLVMGetVectorSize(type) : 1; }
inline IrType lane_type(IrType type) { return is_vector(type) ? LLVMGetElementType(type) : type; }

#ifdef __x86_64__
inline constexpr LLVMTypeKind long_double_kind = LLVMX86_FP80TypeKind;
#else
inline constexpr LLVMTypeKind long_double_kind = LLVMFP128TypeKind;
#endif

/// The letter that ends the name of a hook for lanes of this type. Empty if they hold no boxes.
inline std::string real_letter(IrType type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(lane_type(type));
  return kind == LLVMFloatTypeKind    ? "f"
         : kind == LLVMDoubleTypeKind ? "d"
         : kind == long_double_kind   ? "l"
                                      : "";
}

inline bool is_real(IrValue value) { return !real_letter(LLVMTypeOf(value)).empty(); }

/// 0 unless its lanes are integers.
inline unsigned integer_width(IrValue value) {
  IrType type = lane_type(LLVMTypeOf(value));
  return LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
}

/// Where the rewritten functions go.
inline constexpr const char* code_section = "plumbline_rewritten";

/// Writes calls of the runtime's hooks, all for one site.
class Emitter {
 public:
  explicit Emitter(LLVMModuleRef module)
      : module_(module),
        context_(LLVMGetModuleContext(module)),
        builder_(LLVMCreateBuilderInContext(context_)) {}
  Emitter(const Emitter&) = delete;
  Emitter& operator=(const Emitter&) = delete;
  ~Emitter() { LLVMDisposeBuilder(builder_); }

  void move_before(IrValue instruction) { LLVMPositionBuilderBefore(builder_, instruction); }
  void set_site(SiteId site) { site_ = site; }

  operator LLVMBuilderRef() const { return builder_; }

  [[nodiscard]] IrType integer_type(unsigned bits) const {
    return LLVMIntTypeInContext(context_, bits);
  }
  [[nodiscard]] IrType long_double_type() const {
    return long_double_kind == LLVMFP128TypeKind ? LLVMFP128TypeInContext(context_)
                                                 : LLVMX86FP80TypeInContext(context_);
  }

  template <class Integer>
  [[nodiscard]] IrValue word(Integer value) const {
    return LLVMConstInt(integer_type(32), static_cast<std::uint32_t>(value), 0);
  }

  /// With no `result`, it returns nothing.
  IrValue hook(const std::string& name, IrValues arguments, IrType result = nullptr) {
    arguments.insert(arguments.begin(), word(site_));
    std::vector<IrType> types;
    for (IrValue argument : arguments) {
      types.push_back(LLVMTypeOf(argument));
    }

    const auto count = static_cast<unsigned>(types.size());
    IrType type = LLVMFunctionType(result != nullptr ? result : LLVMVoidTypeInContext(context_),
                                   types.data(), count, 0);
    IrValue& function = hooks_[name];
    function = function != nullptr ? function
                                   : LLVMAddFunction(module_, ("plumbline_" + name).c_str(), type);
    return LLVMBuildCall2(builder_, type, function, arguments.data(), count, "");
  }

  /// A scalar is the same in every lane.
  IrValue lane(IrValue value, unsigned i) {
    return is_vector(LLVMTypeOf(value)) ? LLVMBuildExtractElement(builder_, value, word(i), "")
                                        : value;
  }

  /// A value of `type` whose lane i is `make(i)`.
  template <class Make>
  IrValue by_lane(IrType type, const Make& make) {
    if (!is_vector(type)) {
      return make(0U);
    }
    IrValue whole = LLVMConstNull(type);
    for (unsigned i = 0; i < lanes_of(type); ++i) {
      whole = LLVMBuildInsertElement(builder_, whole, make(i), word(i), "");
    }
    return whole;
  }

  /// The rest take scalars.
  IrValue operate(Op op, IrValue a, IrValue b = nullptr, IrValue c = nullptr) {
    IrType type = LLVMTypeOf(a);
    IrValue zero = LLVMConstNull(type);
    return hook("operate_" + real_letter(type),
                {word(op), a, b != nullptr ? b : zero, c != nullptr ? c : zero}, type);
  }

  IrValue compare(std::uint32_t orders, IrValue a, IrValue b) {
    return is_not_zero(
        hook("compare_" + real_letter(LLVMTypeOf(a)), {word(orders), a, b}, integer_type(32)));
  }

  /// `classes` are the bits of llvm.is.fpclass.
  IrValue has_class(IrValue x, IrValue classes) {
    IrValue found = hook("class_" + real_letter(LLVMTypeOf(x)), {x}, integer_type(32));
    return is_not_zero(LLVMBuildAnd(builder_, found, classes, ""));
  }

  IrValue address(IrValue pointer) {
    return LLVMBuildPointerCast(builder_, pointer, LLVMPointerType(integer_type(8), 0), "");
  }

  /// Whether the pointer leads into `code_section`, whose ends the linker names.
  IrValue is_rewritten(IrValue function) {
    const auto is_past = [&](const std::string& end) {
      const std::string name = end + code_section;
      IrValue mark = LLVMGetNamedGlobal(module_, name.c_str());
      mark = mark != nullptr ? mark : LLVMAddGlobal(module_, integer_type(8), name.c_str());
      return LLVMBuildICmp(builder_, LLVMIntUGE, address(function), mark, "");
    };
    return LLVMBuildXor(builder_, is_past("__start_"), is_past("__stop_"), "");
  }

  IrValue is_not_zero(IrValue x) {
    return LLVMBuildICmp(builder_, LLVMIntNE, x, LLVMConstNull(LLVMTypeOf(x)), "");
  }

  IrValue convert(IrValue x, IrType to) {
    return hook("convert_" + real_letter(LLVMTypeOf(x)) + real_letter(to), {x}, to);
  }

  /// By way of a long double, which holds any 64-bit integer.
  IrValue from_integer(IrValue x, IrType to, bool is_signed = true) {
    const auto widen = is_signed ? LLVMBuildSIToFP : LLVMBuildUIToFP;
    return convert(widen(builder_, x, long_double_type(), ""), to);
  }

  IrValue to_integer(Op rounding, IrValue x, IrType to, bool is_signed = true) {
    IrValue whole =
        hook("value_" + real_letter(LLVMTypeOf(x)), {operate(rounding, x)}, long_double_type());
    const unsigned bits = LLVMGetIntTypeWidth(to);
    if (bits > 64) {
      const auto narrow = is_signed ? LLVMBuildFPToSI : LLVMBuildFPToUI;
      return LLVMBuildFreeze(builder_, narrow(builder_, whole, to, ""), "");
    }

    // As x86 does it: an unsigned integer by way of a wider signed one.
    const unsigned signed_bits = bits + (is_signed ? 0 : 1);
    IrValue wide = hook("integer", {whole, word(signed_bits)}, integer_type(64));
    return LLVMBuildTruncOrBitCast(builder_, wide, to, "");
  }

  /// Calls this hook on each lane, if they are real.
  void show_lanes(const std::string& name, IrValue value) {
    for (unsigned i = 0; is_real(value) && i < lanes_of(LLVMTypeOf(value)); ++i) {
      hook(name + "_" + real_letter(LLVMTypeOf(value)), {lane(value, i)});
    }
  }

 private:
  LLVMModuleRef module_;
  LLVMContextRef context_;
  LLVMBuilderRef builder_;
  SiteId site_ = no_site;
  std::map<std::string, IrValue> hooks_;
};

}  // namespace plumbline::exact_build
