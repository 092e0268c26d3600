// Rewrites, lane by lane, the SSE and AVX instructions that clang does not write as plain
// operations on vectors.
#pragma once

#include <array>

#include "exact_build/rewriter/ir.hpp"

namespace plumbline::exact_build {

/// Under clang, Eigen writes a minimum or a maximum of two vectors in assembly, with the operands
/// in reverse. For such a call this is `less` or `greater`, and else 0.
inline std::uint32_t order_of_assembly(IrValue call) {
  IrValue assembly = LLVMIsAInlineAsm(LLVMGetCalledValue(call));
  const std::string text = assembly != nullptr ? printed(assembly) : "";
  for (const std::string name : {"minps", "minpd", "maxps", "maxpd"}) {
    if (contains(text, '"' + name + R"( $1, $0", "=x,x,0,)") ||
        contains(text, "\"v" + name + R"( $1, $2, $0", "=x,x,x,)")) {
      return starts_with(name, "min") ? less : greater;
    }
  }
  return 0;
}

class X86Call {
 public:
  X86Call(Emitter& emit, IrValue call)
      : emit_(emit),
        name_(name_of(callee_of(call))),
        x_(operands_of(call)),
        type_(LLVMTypeOf(call)) {}

  /// What replaces the call, or null.
  IrValue rewritten() {
    if (has(".min.") || has(".max.")) {
      return each_lane([&](IrValue a, IrValue b) {
        return LLVMBuildSelect(emit_, emit_.compare(has(".min.") ? less : greater, a, b), a, b, "");
      });
    }
    if (has(".rcp.") || has(".rsqrt.")) {
      return each_lane([&](IrValue a, IrValue) { return reciprocal(a); });
    }
    if (has(".round.")) {
      return each_lane([&](IrValue, IrValue last) { return emit_.operate(rounding(), last); });
    }
    if (has(".cmp.")) {
      return each_lane([&](IrValue a, IrValue b) { return mask(a, b); });
    }
    if (has(".hadd.") || has(".hsub.") || has(".addsub.")) {
      return emit_.by_lane(type_, [&](unsigned i) { return mixed_sum(i); });
    }
    if (has(".vfmaddsub.")) {
      return emit_.by_lane(type_, [&](unsigned i) {
        IrValue last = emit_.lane(x_[2], i);
        return emit_.operate(Op::fma, emit_.lane(x_[0], i), emit_.lane(x_[1], i),
                             i % 2 == 0 ? LLVMBuildFNeg(emit_, last, "") : last);
      });
    }
    if (has(".dpp") || has(".dp.")) {
      return dot_product();
    }
    return has("comi") ? ordered_test() : has(".cvt") ? conversion() : nullptr;
  }

  /// Whether it only moves lanes about, or reads their signs.
  static bool is_move(std::string_view name) {
    constexpr std::array<std::string_view, 9> moves{
        "blendv", "movmsk", "vtest", "perm", "shuf", "insertps", "maskload", "maskstore", "gather"};
    return std::any_of(moves.begin(), moves.end(),
                       [name](std::string_view move) { return contains(name, move); });
  }

 private:
  [[nodiscard]] bool has(std::string_view part) const { return contains(name_, part); }
  [[nodiscard]] unsigned immediate() const {
    return static_cast<unsigned>(LLVMConstIntGetZExtValue(x_.back()));
  }

  /// The lanes in 128 bits, within which the horizontal instructions work.
  [[nodiscard]] unsigned half_lanes() const { return real_letter(type_) == "f" ? 4 : 2; }

  /// `make` gets the lane of the first vector and of the last. A scalar form changes lane 0 alone.
  template <class Make>
  IrValue each_lane(const Make& make) {
    const bool scalar = name_.substr(name_.size() - 3, 2) == ".s";
    IrValue last = x_.size() > 1 && is_real(x_[1]) ? x_[1] : x_[0];
    return emit_.by_lane(type_, [&](unsigned i) {
      IrValue first = emit_.lane(x_[0], i);
      return scalar && i != 0 ? first : make(first, emit_.lane(last, i));
    });
  }

  IrValue reciprocal(IrValue x) {
    IrValue divisor = has(".rsqrt.") ? emit_.operate(Op::sqrt, x) : x;
    IrValue one = LLVMConstReal(LLVMTypeOf(x), 1);
    return emit_.operate(Op::estimate, emit_.operate(Op::divide, one, divisor));
  }

  [[nodiscard]] Op rounding() const {
    constexpr std::array modes{Op::rint, Op::floor, Op::ceil, Op::trunc};
    return (immediate() & 4) != 0 ? Op::rint : modes[immediate() & 3];
  }

  IrValue mask(IrValue a, IrValue b) {
    constexpr std::array<std::uint32_t, 4> firsts{equal, less, less | equal, unordered};
    const unsigned code = immediate();
    const std::uint32_t orders =
        firsts[code & 3] ^ ((code & 4) != 0 ? 15 : 0) ^ ((code & 8) != 0 ? 8 : 0);
    IrType bits = emit_.integer_type(128 / half_lanes());
    return LLVMBuildBitCast(emit_, LLVMBuildSExt(emit_, emit_.compare(orders, a, b), bits, ""),
                            LLVMTypeOf(a), "");
  }

  IrValue mixed_sum(unsigned i) {
    if (has(".addsub.")) {
      return emit_.operate(i % 2 == 0 ? Op::subtract : Op::add, emit_.lane(x_[0], i),
                           emit_.lane(x_[1], i));
    }
    const unsigned within = i % half_lanes();
    IrValue source = x_[2 * within / half_lanes()];
    const unsigned first = i - within + 2 * within % half_lanes();
    return emit_.operate(has(".hadd.") ? Op::add : Op::subtract, emit_.lane(source, first),
                         emit_.lane(source, first + 1));
  }

  IrValue dot_product() {
    IrValue zero = LLVMConstNull(lane_type(type_));
    IrValues sums;
    for (unsigned i = 0; i < lanes_of(type_); ++i) {
      const bool chosen = (immediate() >> (4 + i % half_lanes()) & 1) != 0;
      sums.push_back(
          chosen ? emit_.operate(Op::multiply, emit_.lane(x_[0], i), emit_.lane(x_[1], i)) : zero);
    }
    for (unsigned step = 1; step < half_lanes(); step *= 2) {
      for (unsigned i = 0; i < sums.size(); i += 2 * step) {
        sums[i] = emit_.operate(Op::add, sums[i], sums[i + step]);
      }
    }
    return emit_.by_lane(type_, [&](unsigned i) {
      return (immediate() >> i % half_lanes() & 1) != 0 ? sums[i - i % half_lanes()] : zero;
    });
  }

  IrValue ordered_test() {
    static const std::map<std::string_view, std::uint32_t> tests{
        {"comieq", equal},           {"comilt", less},
        {"comile", less | equal},    {"comigt", greater},
        {"comige", greater | equal}, {"comineq", less | greater | unordered}};
    for (const auto& [test, orders] : tests) {
      if (has(test)) {
        IrValue holds = emit_.compare(orders, emit_.lane(x_[0], 0), emit_.lane(x_[1], 0));
        return LLVMBuildZExt(emit_, holds, type_, "");
      }
    }
    return nullptr;
  }

  IrValue conversion() {
    IrType to = lane_type(type_);
    if (has("2ph") || has("2pi") || has("pi2") || has("2bf") || has("cvtne")) {
      return nullptr;
    }
    if (has("cvtsd2ss")) {
      IrValue narrow = emit_.convert(emit_.lane(x_[1], 0), to);
      return LLVMBuildInsertElement(emit_, x_[0], narrow, emit_.word(0), "");
    }
    return emit_.by_lane(type_, [&](unsigned i) {
      if (i >= lanes_of(LLVMTypeOf(x_[0]))) {
        return LLVMConstNull(to);
      }
      IrValue x = emit_.lane(x_[0], i);
      return real_letter(to).empty() ? emit_.to_integer(has("cvtt") ? Op::trunc : Op::rint, x, to)
                                     : emit_.convert(x, to);
    });
  }

  Emitter& emit_;
  std::string_view name_;
  IrValues x_;
  IrType type_;
};

}  // namespace plumbline::exact_build
