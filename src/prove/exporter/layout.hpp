// The sizes of LLVM's types, and the offsets of their members, in bytes.
#pragma once

#include <llvm-c/Target.h>

#include "exact_build/rewriter/ir.hpp"

namespace plumbline::prove {

struct Layout {
  LLVMTargetDataRef data;

  [[nodiscard]] long long size_of(exact_build::IrType type) const {
    return LLVMTypeIsSized(type) != 0 ? LLVMStoreSizeOfType(data, type) : 0;
  }

  /// With the padding that it has in an array.
  [[nodiscard]] long long stride_of(exact_build::IrType type) const {
    return LLVMABISizeOfType(data, type);
  }

  /// Moves from a struct or an array to one of its members, and gives that member's offset.
  long long enter(exact_build::IrType& type, long long index) const {
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
      const auto offset = LLVMOffsetOfElement(data, type, index);
      type = LLVMStructGetTypeAtIndex(type, index);
      return offset;
    }
    type = LLVMGetElementType(type);
    return index * stride_of(type);
  }
};

}  // namespace plumbline::prove
