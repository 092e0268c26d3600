// Rewrites the calls of the C library's mathematics, and of LLVM's intrinsics for the same.
#pragma once

#include <algorithm>
#include <optional>

#include "exact_build/rewriter/ir.hpp"

namespace plumbline::exact_build {

/// The C library's name of the function for doubles: "sqrt" for sqrtf and for llvm.sqrt.v4f32.
inline std::string_view family_of_function(IrValue function) {
  std::string_view name = name_of(function);
  if (starts_with(name, "llvm.")) {
    name.remove_prefix(std::string_view("llvm.").size());
    return starts_with(name, "is.fpclass") ? "is.fpclass" : name.substr(0, name.find('.'));
  }
  const std::string letter = real_letter(LLVMTypeOf(LLVMGetParam(function, 0)));
  return letter != "d" && name.back() == letter[0] ? name.substr(0, name.size() - 1) : name;
}

inline std::string_view family_of(IrValue call) { return family_of_function(callee_of(call)); }

inline bool starts_thread(std::string_view name) {
  return name == "pthread_create" || name == "thrd_create" ||
         starts_with(name, "_ZNSt6thread15_M_start_thread");
}

inline bool hashes_bytes(std::string_view name) {
  return starts_with_any(name, {"_ZSt11_Hash_bytes", "_ZSt15_Fnv_hash_bytes"});
}

inline std::optional<Op> op_called(std::string_view family) {
  static const std::map<std::string_view, Op> synonyms{
      {"fmuladd", Op::fma},  {"nearbyint", Op::rint}, {"roundeven", Op::rint},
      {"scalbn", Op::ldexp}, {"scalbln", Op::ldexp},  {"powi", Op::pow},
      {"lround", Op::round}, {"llround", Op::round},  {"lrint", Op::rint},
      {"llrint", Op::rint}};
  if (const auto synonym = synonyms.find(family); synonym != synonyms.end()) {
    return synonym->second;
  }
  const auto* name = std::find(std::begin(op_names), std::end(op_names), family);
  return name == std::end(op_names) ? std::nullopt
                                    : std::optional(static_cast<Op>(name - std::begin(op_names)));
}

inline bool is_known_mathematics(IrValue function) {
  if (is_defined_here(function) || LLVMCountParams(function) == 0 ||
      !is_real(LLVMGetParam(function, 0))) {
    return false;
  }
  const std::string_view family = family_of_function(function);
  return op_called(family) || family == "fabs" || family == "copysign" || family == "fmin" ||
         family == "fmax";
}

/// The first of the two if they stand in one of these orders, or if the second is a NaN.
inline IrValue chosen_of(Emitter& emit, std::uint32_t orders, IrValue a, IrValue b) {
  IrValue first = LLVMBuildOr(emit, emit.compare(orders, a, b), emit.compare(unordered, b, b), "");
  return LLVMBuildSelect(emit, first, a, b, "");
}

/// One lane of a function with one result. Null if it is none that we know.
inline IrValue library_lane(Emitter& emit, std::string_view family, IrValues x, IrType result) {
  IrType real = LLVMTypeOf(x[0]);
  if (family == "is.fpclass") {
    return emit.has_class(x[0], x[1]);
  }
  if (family == "fmin" || family == "minnum" || family == "fmax" || family == "maxnum") {
    return chosen_of(emit, contains(family, "min") ? less : greater, x[0], x[1]);
  }

  const std::optional<Op> op = op_called(family);
  if (!op || x.size() != arity_of(*op)) {
    return nullptr;
  }
  if (real_letter(result).empty()) {
    return emit.to_integer(*op, x[0], result);
  }
  for (IrValue& operand : x) {
    operand = integer_width(operand) != 0 ? emit.from_integer(operand, real) : operand;
  }
  x.resize(3);
  return emit.operate(*op, x[0], x[1], x[2]);
}

/// frexp, modf and sincos, as the C library has them or as intrinsics that return a pair.
inline IrValue two_results(Emitter& emit, std::string_view family, IrValue call) {
  const IrValues x = operands_of(call);
  IrValues results;
  if (family == "sincos") {
    results = {emit.operate(Op::sin, x[0]), emit.operate(Op::cos, x[0])};
  } else if (family == "modf") {
    IrType type = LLVMTypeOf(x[0]);
    IrValue whole = emit.operate(Op::trunc, x[0]);
    IrValue part = emit.operate(Op::fmod, x[0], LLVMConstReal(type, 1));

    // An infinity has no remainder, and its fraction is a zero of its sign.
    IrValue is_infinite = emit.has_class(x[0], emit.word(0x204));
    IrValue zero = emit.operate(Op::divide, LLVMConstNull(type), x[0]);
    results = {LLVMBuildSelect(emit, is_infinite, zero, part, ""), whole};
  } else {
    IrValue down = LLVMBuildFNeg(emit, emit.operate(Op::exponent, x[0]), "");
    results = {emit.operate(Op::ldexp, x[0], down),
               emit.to_integer(Op::exponent, x[0], emit.integer_type(32))};
  }

  if (x.size() == 1) {
    IrValue half = LLVMBuildInsertValue(emit, LLVMConstNull(LLVMTypeOf(call)), results[0], 0, "");
    return LLVMBuildInsertValue(emit, half, results[1], 1, "");
  }
  for (std::size_t i = 1; i < x.size(); ++i) {
    LLVMBuildStore(emit, results[i + results.size() - x.size()], x[i]);
  }
  return results[0];
}

/// Whether this calls a function from outside whose first argument is real.
inline bool may_be_mathematics(IrValue call) {
  IrValue callee = callee_of(call);
  return callee != nullptr && !is_defined_here(callee) && LLVMCountParams(callee) != 0 &&
         is_real(LLVMGetOperand(call, 0));
}

/// What replaces such a call, or null.
inline IrValue rewrite_library_call(Emitter& emit, IrValue call) {
  const std::string_view family = family_of(call);
  const IrValues operands = operands_of(call);
  if ((family == "sincos" || family == "modf" || family == "frexp") &&
      !is_vector(LLVMTypeOf(operands[0]))) {
    return two_results(emit, family, call);
  }

  const auto lane = [&](unsigned i) {
    IrValues x;
    for (IrValue operand : operands) {
      x.push_back(emit.lane(operand, i));
    }
    return library_lane(emit, family, x, lane_type(LLVMTypeOf(call)));
  };
  IrValue first = lane(0);
  return first == nullptr
             ? nullptr
             : emit.by_lane(LLVMTypeOf(call), [&](unsigned i) { return i == 0 ? first : lane(i); });
}

}  // namespace plumbline::exact_build
