// The rewriter, which joins files of clang's unoptimised bitcode into that of an exact build:
//
//     rewriter OUTPUT whole|part SUPPLEMENT INPUT...
//
// With `whole`, no other file calls into the result, so only what `main` can reach is kept.
// SUPPLEMENT is the bitcode of supplement.cpp. The tool compiles this program on first use, against
// the LLVM that belongs to the user's clang.
#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <cstdio>
#include <stdexcept>

#include "exact_build/rewriter/instructions.hpp"
#include "exact_build/rewriter/modules.hpp"

namespace plumbline::exact_build {
namespace {

void run_passes(LLVMModuleRef module, const char* passes) {
  if (LLVMErrorRef error = LLVMRunPasses(module, passes, nullptr, LLVMCreatePassBuilderOptions())) {
    throw std::runtime_error(LLVMGetErrorMessage(error));
  }
}

/// The linker keeps one copy of an inline function. The exact build must get the rewritten one, and
/// the runtime and the user's other libraries must not.
void hide_inline_functions(LLVMModuleRef module) {
  for (IrValue function : functions_of(module)) {
    const LLVMLinkage linkage = LLVMGetLinkage(function);
    if (linkage == LLVMLinkOnceODRLinkage || linkage == LLVMWeakODRLinkage) {
      LLVMSetComdat(function, nullptr);
      LLVMSetLinkage(function, LLVMInternalLinkage);
    }
  }
}

/// Where the address of a function such as `sin` is taken, puts that of a wrapper in its place. The
/// wrapper's call can then be rewritten.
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

/// A sum with 1.5 * 2^23 in float, or 1.5 * 2^52 in double, has no bits for a fraction. Code uses
/// that to round to a whole number, so the exact run must do so too. Other code that means to
/// round, such as a split of a number into high and low halves, does not round in an exact run.
void keep_deliberate_rounding(LLVMModuleRef module, IrValue sum) {
  IrType type = LLVMTypeOf(sum);
  const auto is_magic = [&](unsigned place) {
    IrValue term = LLVMGetOperand(sum, place);
    LLVMBool inexact = 0;
    return LLVMIsAConstantFP(term) != nullptr &&
           LLVMConstRealGetDouble(term, &inexact) ==
               (LLVMGetTypeKind(type) == LLVMFloatTypeKind ? 0x1.8p23 : 0x1.8p52);
  };
  if (LLVMGetInstructionOpcode(sum) != LLVMFAdd || !(is_magic(0) || is_magic(1))) {
    return;
  }

  constexpr std::string_view name = "llvm.rint";
  IrValue rint = LLVMGetIntrinsicDeclaration(
      module, LLVMLookupIntrinsicID(name.data(), name.size()), &type, 1);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(sum));
  IrValue rounded = LLVMBuildCall2(builder, LLVMGlobalGetValueType(rint), rint, &sum, 1, "");
  LLVMReplaceAllUsesWith(sum, rounded);
  LLVMSetOperand(rounded, 0, sum);
  LLVMDisposeBuilder(builder);
}

/// Code from the days of a 32-bit long reads a float as `*(long*)&x`. Compilers give that the
/// float's bits in the low half, but LLVM's optimiser may drop the whole read as undefined, and the
/// exact answer would be garbage. So only the variable is read, with zeros above it.
void keep_load_within_variable(LLVMModuleRef module, IrValue load) {
  if (LLVMIsALoadInst(load) == nullptr || is_vector(LLVMTypeOf(load))) {
    return;
  }
  IrValue variable = LLVMGetOperand(load, 0);
  while (LLVMIsABitCastInst(variable) != nullptr) {
    variable = LLVMGetOperand(variable, 0);
  }
  if (integer_width(load) <= 32 || LLVMIsAAllocaInst(variable) == nullptr ||
      LLVMGetTypeKind(LLVMGetAllocatedType(variable)) != LLVMFloatTypeKind ||
      LLVMIsAConstantInt(LLVMGetOperand(variable, 0)) == nullptr ||
      LLVMConstIntGetZExtValue(LLVMGetOperand(variable, 0)) != 1) {
    return;
  }

  Emitter builder(module);
  builder.move_before(load);
  IrValue real = LLVMBuildLoad2(builder, LLVMGetAllocatedType(variable), variable, "");
  IrValue bits = LLVMBuildBitCast(builder, real, builder.integer_type(32), "");
  LLVMReplaceAllUsesWith(load, LLVMBuildZExt(builder, bits, LLVMTypeOf(load), ""));
  LLVMInstructionEraseFromParent(load);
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
  for (IrValue function : functions_of(module)) {
    for (IrValue instruction : instructions_of(function)) {
      keep_deliberate_rounding(module, instruction);
      keep_load_within_variable(module, instruction);
    }
  }
  Sites sites(module);
  run_passes(module, "always-inline,globaldce,function(dce)");

  Cursor cursor(module, sites);
  for (IrValue function : functions_of(module)) {
    if (!is_defined_here(function)) {
      continue;
    }
    LLVMSetSection(function, code_section);
    for (IrValue instruction : instructions_of(function)) {
      cursor.move_to(instruction);
      rewrite_instruction(cursor);
    }
  }
  add_table(module, sites.table());
  LLVMStripModuleDebugInfo(module);

  if (LLVMVerifyModule(module, LLVMPrintMessageAction, nullptr) != 0) {
    throw std::runtime_error("the rewritten code is not valid");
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

/// Lets LLVM drop what `main` cannot reach. The linker could not, since all the code will be in one
/// section.
void let_unused_go(LLVMModuleRef module) {
  IrValues values = functions_of(module);
  for (IrValue v = LLVMGetFirstGlobal(module); v != nullptr; v = LLVMGetNextGlobal(v)) {
    values.push_back(v);
  }
  for (IrValue v = LLVMGetFirstGlobalAlias(module); v != nullptr; v = LLVMGetNextGlobalAlias(v)) {
    values.push_back(v);
  }
  for (IrValue value : values) {
    const LLVMLinkage linkage = LLVMGetLinkage(value);
    if (LLVMIsDeclaration(value) == 0 && name_of(value) != "main" &&
        (linkage == LLVMExternalLinkage || linkage == LLVMWeakODRLinkage)) {
      LLVMSetLinkage(value, LLVMIsAGlobalAlias(value) != nullptr ? LLVMInternalLinkage
                                                                 : LLVMLinkOnceODRLinkage);
    }
  }
}

void rewrite_files(const char* output, bool is_whole, const char* supplement,
                   const std::vector<const char*>& inputs) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(context, inputs.front());
  for (std::size_t i = 1; i < inputs.size(); ++i) {
    LLVMModuleRef part = read_module(context, inputs[i]);
    hide_second_definitions(module, part);
    link_into(module, part);
  }
  link_into(module, as_inline_functions(read_module(context, supplement)));

  if (is_whole) {
    let_unused_go(module);
  }
  rewrite(module);
  if (LLVMWriteBitcodeToFile(module, output) != 0) {
    throw std::runtime_error(std::string("cannot write ") + output);
  }
}

}  // namespace
}  // namespace plumbline::exact_build

int main(int argc, char** argv) {
  try {
    if (argc < 5) {
      throw std::runtime_error("usage: rewriter OUTPUT whole|part SUPPLEMENT INPUT...");
    }
    plumbline::exact_build::rewrite_files(argv[1], argv[2] == std::string("whole"), argv[3],
                                          {argv + 4, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
