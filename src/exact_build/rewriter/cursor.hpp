// The instruction that is being rewritten, and the means to write code beside it.
#pragma once

#include "exact_build/rewriter/sites.hpp"

namespace plumbline::exact_build {

struct Cursor {
  Cursor(LLVMModuleRef module, Sites& all_sites) : builder(module), sites(all_sites) {}

  void move_to(IrValue next) {
    instruction = next;
    operands = operands_of(next);
    builder.move_before(next);
  }

  /// The builder, set to the instruction's site. So only an instruction that calls a hook gets an
  /// entry in the table of sites.
  Emitter& emit() {
    builder.set_site(sites.site_of(instruction));
    return builder;
  }

  Origin origin() { return sites.origin_of(instruction); }

  Emitter builder;
  Sites& sites;
  IrValue instruction = nullptr;
  IrValues operands;
};

/// For what cannot be rewritten. The instruction stays, and an exact run ends when it gets there.
inline IrValue unfollowed(Cursor& at, const char* hook = "unfollowed") {
  at.emit().hook(hook, {});
  return nullptr;
}

/// Whether the second operand is this constant, in every lane.
inline bool has_constant(Cursor& at, long long value) {
  IrValue first = LLVMIsAConstant(at.operands.back()) != nullptr
                      ? at.builder.lane(at.operands.back(), 0)
                      : at.operands.back();
  return LLVMIsAConstantInt(first) != nullptr && LLVMConstIntGetSExtValue(first) == value;
}

}  // namespace plumbline::exact_build
