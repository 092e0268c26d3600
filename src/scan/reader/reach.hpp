// What a function can reach, read from the unoptimised IR of all the sources. Unlike the syntax
// tree, the IR has every implicit call, such as that of a destructor.
#pragma once

#include <set>

#include "exact_build/rewriter/ir.hpp"
#include "exact_build/rewriter/modules.hpp"
#include "scan/reader/clang.hpp"

namespace plumbline::scan::reader {

inline std::string symbol_of(LLVMValueRef value) {
  return std::string(exact_build::name_of(value));
}

/// The global variable that an address points into, or null.
inline LLVMValueRef variable_at(LLVMValueRef address) {
  while (LLVMIsAConstantExpr(address) != nullptr || LLVMIsAGetElementPtrInst(address) != nullptr ||
         LLVMIsABitCastInst(address) != nullptr) {
    address = LLVMGetOperand(address, 0);
  }
  return LLVMIsAGlobalVariable(address);
}

class Reach {
 public:
  /// With `calls_only`, a function whose address is merely stored is not reached.
  Reach(LLVMValueRef start, bool calls_only) : calls_only_(calls_only) {
    add(start);
    while (!open_.empty()) {
      LLVMValueRef value = open_.back();
      open_.pop_back();
      visit(value);
    }
  }

  /// Assembly may be a system call, and a variable may point at any function by the time of a call.
  [[nodiscard]] Object summary() const {
    Object object;
    object.texts("outside", {outside_.begin(), outside_.end()})
        .flag("computes", computes_)
        .flag("stores", stores_)
        .flag("opaque", has_system_call_ || (calls_indirectly_ && has_variable_));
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
      has_variable_ = has_variable_ ||
                      (LLVMIsAGlobalVariable(value) != nullptr && LLVMIsGlobalConstant(value) == 0);
      add_operands(value);
    } else {
      for (LLVMValueRef instruction : exact_build::instructions_of(value)) {
        visit_instruction(instruction);
      }
    }
  }

  void visit_instruction(LLVMValueRef instruction) {
    const LLVMOpcode code = LLVMGetInstructionOpcode(instruction);
    computes_ = computes_ || code == LLVMFAdd || code == LLVMFSub || code == LLVMFMul ||
                code == LLVMFDiv || code == LLVMFRem || code == LLVMFCmp;
    if (code == LLVMStore) {
      note_store(LLVMGetOperand(instruction, 1));
    } else if (code == LLVMCall || code == LLVMInvoke) {
      visit_call(instruction);
    }
    if (!calls_only_) {
      add_operands(instruction);
    }
  }

  void visit_call(LLVMValueRef call) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    add(callee);
    if (LLVMIsAInlineAsm(callee) != nullptr) {
      const std::string text = exact_build::printed(callee);
      has_system_call_ = has_system_call_ || text.find("syscall") != std::string::npos ||
                         text.find("svc") != std::string::npos;
    } else if (LLVMIsAConstant(callee) == nullptr) {
      calls_indirectly_ = true;
    } else if (symbol_of(callee).rfind("llvm.mem", 0) == 0) {
      note_store(LLVMGetOperand(call, 0));
    }
  }

  /// A function's own static variable affects no other function. Its mangled name starts so.
  void note_store(LLVMValueRef address) {
    LLVMValueRef variable = variable_at(address);
    stores_ = stores_ || (variable != nullptr && symbol_of(variable).rfind("_ZZ", 0) != 0);
  }

  bool calls_only_;
  std::set<LLVMValueRef> seen_;
  std::vector<LLVMValueRef> open_;
  std::set<std::string> outside_;
  bool computes_ = false, stores_ = false;
  bool has_system_call_ = false, calls_indirectly_ = false, has_variable_ = false;
};

/// For each function whose symbol has the prefix, and for the static constructors.
inline std::string reach_json(const std::string& prefix, const Words& files) {
  LLVMModuleRef module = exact_build::linked_module(files);
  Object functions;
  for (LLVMValueRef function : exact_build::functions_of(module)) {
    if (const std::string symbol = symbol_of(function); symbol.rfind(prefix, 0) == 0) {
      functions.raw(symbol, Reach(function, false).summary().json());
    }
  }
  return Object()
      .raw("functions", functions.json())
      .raw("start", Reach(LLVMGetNamedGlobal(module, "llvm.global_ctors"), true).summary().json())
      .flag("has_main", LLVMGetNamedFunction(module, "main") != nullptr)
      .json();
}

}  // namespace plumbline::scan::reader
