// What a function can reach, read from the unoptimised IR of all the sources. Unlike the syntax
// tree, the IR has every implicit call, such as that of a destructor.
#pragma once

#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/Linker.h>

#include <set>

#include "scan/reader/clang.hpp"

namespace plumbline::scan::reader {

inline std::string symbol_of(LLVMValueRef value) {
  std::size_t size = 0;
  const char* name = LLVMGetValueName2(value, &size);
  return {name, size};
}

inline LLVMModuleRef linked_module(const Words& files) {
  LLVMModuleRef whole = nullptr;
  for (const std::string& file : files) {
    LLVMMemoryBufferRef bytes = nullptr;
    LLVMModuleRef module = nullptr;
    char* message = nullptr;
    if (LLVMCreateMemoryBufferWithContentsOfFile(file.c_str(), &bytes, &message) != 0 ||
        LLVMParseBitcodeInContext2(
            whole == nullptr ? LLVMContextCreate() : LLVMGetModuleContext(whole), bytes, &module) !=
            0 ||
        (whole != nullptr && LLVMLinkModules2(whole, module) != 0)) {
      throw std::runtime_error("cannot read " + file);
    }
    whole = whole == nullptr ? module : whole;
  }
  return whole;
}

class Reach {
 public:
  explicit Reach(LLVMValueRef start) {
    add(start);
    while (!open_.empty()) {
      LLVMValueRef value = open_.back();
      open_.pop_back();
      visit(value);
    }
  }

  [[nodiscard]] Object summary() const {
    Object object;
    object.texts("outside", {outside_.begin(), outside_.end()})
        .flag("computes", computes_)
        .flag("opaque", is_opaque_);
    return object;
  }

 private:
  void add(LLVMValueRef value) {
    if (value != nullptr && LLVMIsAConstant(value) != nullptr && seen_.insert(value).second) {
      open_.push_back(value);
    }
  }

  void add_operands(LLVMValueRef user) {
    for (int i = 0; i < LLVMGetNumOperands(user); ++i) {
      add(LLVMGetOperand(user, i));
    }
  }

  void visit(LLVMValueRef value) {
    if (LLVMIsAGlobalValue(value) != nullptr && LLVMIsDeclaration(value) != 0) {
      outside_.insert(symbol_of(value));
    } else if (LLVMIsAFunction(value) == nullptr) {
      add_operands(value);
    } else {
      for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(value); block != nullptr;
           block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef step = LLVMGetFirstInstruction(block); step != nullptr;
             step = LLVMGetNextInstruction(step)) {
          note(step);
          add_operands(step);
        }
      }
    }
  }

  void note(LLVMValueRef instruction) {
    const LLVMOpcode code = LLVMGetInstructionOpcode(instruction);
    computes_ = computes_ || code == LLVMFAdd || code == LLVMFSub || code == LLVMFMul ||
                code == LLVMFDiv || code == LLVMFRem || code == LLVMFCmp;
    if (code == LLVMCall || code == LLVMInvoke) {
      is_opaque_ = is_opaque_ || is_opaque(LLVMGetCalledValue(instruction));
    }
  }

  /// Assembly may be a system call, and a variable may point at any function by then.
  static bool is_opaque(LLVMValueRef callee) {
    if (LLVMIsAInlineAsm(callee) != nullptr) {
      char* printed = LLVMPrintValueToString(callee);
      const std::string text = printed;
      LLVMDisposeMessage(printed);
      return text.find("syscall") != std::string::npos || text.find("svc") != std::string::npos;
    }
    LLVMValueRef variable =
        LLVMIsALoadInst(callee) != nullptr ? LLVMGetOperand(callee, 0) : nullptr;
    return variable != nullptr && LLVMIsAGlobalVariable(variable) != nullptr &&
           LLVMIsGlobalConstant(variable) == 0;
  }

  std::set<LLVMValueRef> seen_;
  std::vector<LLVMValueRef> open_;
  std::set<std::string> outside_;
  bool computes_ = false, is_opaque_ = false;
};

/// For each function whose symbol has the prefix, and for the static constructors.
inline std::string reach_json(const std::string& prefix, const Words& files) {
  LLVMModuleRef module = linked_module(files);
  Object functions;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function != nullptr;
       function = LLVMGetNextFunction(function)) {
    if (const std::string symbol = symbol_of(function); symbol.rfind(prefix, 0) == 0) {
      functions.raw(symbol, Reach(function).summary().json());
    }
  }
  return Object()
      .raw("functions", functions.json())
      .raw("start", Reach(LLVMGetNamedGlobal(module, "llvm.global_ctors")).summary().json())
      .json();
}

}  // namespace plumbline::scan::reader
