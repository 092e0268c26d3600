// rewriter OUTPUT SUPPLEMENT INPUT...: joins files of clang's unoptimised bitcode into that of an
// exact twin. SUPPLEMENT is the bitcode of supplement.cpp.
//
// The tool compiles this on first use, against the LLVM that belongs to the user's clang.
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <cstdio>
#include <stdexcept>

#include "twin/rewriter/instructions.hpp"

namespace plumbline::twin {
namespace {

LLVMModuleRef read_module(LLVMContextRef context, const char* path) {
  LLVMMemoryBufferRef bytes = nullptr;
  LLVMModuleRef module = nullptr;
  char* message = nullptr;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &message) != 0 ||
      LLVMParseBitcodeInContext2(context, bytes, &module) != 0) {
    throw std::runtime_error(std::string("cannot read the bitcode in ") + path);
  }
  return module;
}

void run_passes(LLVMModuleRef module, const char* passes) {
  if (LLVMErrorRef error = LLVMRunPasses(module, passes, nullptr, LLVMCreatePassBuilderOptions())) {
    throw std::runtime_error(LLVMGetErrorMessage(error));
  }
}

/// The linker keeps one copy of an inline function. The twin must get the rewritten one, and the
/// runtime and the user's other libraries must not.
void hide_inline_functions(LLVMModuleRef module) {
  for (IrValue function : functions_of(module)) {
    const LLVMLinkage linkage = LLVMGetLinkage(function);
    if (linkage == LLVMLinkOnceODRLinkage || linkage == LLVMWeakODRLinkage) {
      LLVMSetComdat(function, nullptr);
      LLVMSetLinkage(function, LLVMInternalLinkage);
    }
  }
}

/// Gives a pointer to a function such as `sin` one that calls it, and that can be rewritten.
void wrap_for_pointers(LLVMModuleRef module, IrValue function) {
  const IrValues users = users_of(function);
  const auto calls_it = [function](IrValue user) { return callee_of(user) == function; };
  if (std::all_of(users.begin(), users.end(), calls_it)) {
    return;
  }
  IrValues calls;
  std::copy_if(users.begin(), users.end(), std::back_inserter(calls), calls_it);

  IrType type = LLVMGlobalGetValueType(function);
  IrValue wrapper = LLVMAddFunction(module, "plumbline_wrapper", type);
  LLVMSetLinkage(wrapper, LLVMInternalLinkage);
  LLVMReplaceAllUsesWith(function, wrapper);
  for (IrValue call : calls) {
    LLVMSetOperand(call, static_cast<unsigned>(LLVMGetNumOperands(call) - 1), function);
  }

  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, wrapper, ""));
  IrValues arguments(LLVMCountParams(wrapper));
  LLVMGetParams(wrapper, arguments.data());
  LLVMBuildRet(builder, LLVMBuildCall2(builder, type, function, arguments.data(),
                                       LLVMCountParams(wrapper), ""));
  LLVMDisposeBuilder(builder);
}

void add_constant(LLVMModuleRef module, const char* name, IrValue value) {
  IrValue global = LLVMAddGlobal(module, LLVMTypeOf(value), name);
  LLVMSetInitializer(global, value);
  LLVMSetGlobalConstant(global, 1);
}

void add_table(LLVMModuleRef module, const std::string& table) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  const auto size = static_cast<unsigned>(table.size());
  add_constant(module, "plumbline_sites", LLVMConstStringInContext(context, table.data(), size, 0));
  add_constant(module, "plumbline_sites_size",
               LLVMConstInt(LLVMInt32TypeInContext(context), size, 0));
}

void rewrite(LLVMModuleRef module) {
  hide_inline_functions(module);
  for (IrValue function : functions_of(module)) {
    if (is_known_mathematics(function)) {
      wrap_for_pointers(module, function);
    }
  }
  run_passes(module, "function(mem2reg)");
  Sites sites(module);
  run_passes(module, "always-inline,globaldce,function(dce)");

  InstructionRewriter rewriter(module, sites);
  for (IrValue function : functions_of(module)) {
    if (!is_defined_here(function)) {
      continue;
    }
    LLVMSetSection(function, code_section);
    for (IrValue instruction : instructions_of(function)) {
      rewriter.rewrite(instruction);
    }
  }
  add_table(module, sites.table());
  LLVMStripModuleDebugInfo(module);

  if (LLVMVerifyModule(module, LLVMPrintMessageAction, nullptr) != 0) {
    throw std::runtime_error("the rewritten code is not valid");
  }
}

void link_into(LLVMModuleRef module, LLVMModuleRef part) {
  if (LLVMLinkModules2(module, part) != 0) {
    throw std::runtime_error("the source files do not link");
  }
}

/// Two shared libraries may each have a function of one name, and each keeps its own.
void hide_second_definitions(LLVMModuleRef module, LLVMModuleRef part) {
  const auto is_sole = [](IrValue function) {
    return function != nullptr && LLVMIsDeclaration(function) == 0 &&
           LLVMGetLinkage(function) == LLVMExternalLinkage;
  };
  for (IrValue function : functions_of(part)) {
    if (is_sole(function) &&
        is_sole(LLVMGetNamedFunction(module, std::string(name_of(function)).c_str()))) {
      LLVMSetLinkage(function, LLVMInternalLinkage);
    }
  }
}

/// As inline functions, they are linked only where they are called and not defined.
LLVMModuleRef as_inline_functions(LLVMModuleRef module) {
  for (IrValue function : functions_of(module)) {
    if (is_defined_here(function) && LLVMGetLinkage(function) == LLVMExternalLinkage) {
      LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
    }
  }
  return module;
}

void make_twin(const char* output, const char* supplement, const std::vector<const char*>& inputs) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(context, inputs.front());
  for (std::size_t i = 1; i < inputs.size(); ++i) {
    LLVMModuleRef part = read_module(context, inputs[i]);
    hide_second_definitions(module, part);
    link_into(module, part);
  }
  link_into(module, as_inline_functions(read_module(context, supplement)));

  rewrite(module);
  if (LLVMWriteBitcodeToFile(module, output) != 0) {
    throw std::runtime_error(std::string("cannot write ") + output);
  }
}

}  // namespace
}  // namespace plumbline::twin

int main(int argc, char** argv) {
  try {
    if (argc < 4) {
      throw std::runtime_error("usage: rewriter OUTPUT SUPPLEMENT INPUT...");
    }
    plumbline::twin::make_twin(argv[1], argv[2], {argv + 3, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
