// Reading and joining files of bitcode. Each function throws std::runtime_error if it fails.
#pragma once

#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/Linker.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace plumbline::exact_build {

inline LLVMModuleRef read_module(LLVMContextRef context, const char* path) {
  LLVMMemoryBufferRef bytes = nullptr;
  LLVMModuleRef module = nullptr;
  char* message = nullptr;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &message) != 0 ||
      LLVMParseBitcodeInContext2(context, bytes, &module) != 0) {
    throw std::runtime_error(std::string("cannot read the bitcode in ") + path);
  }
  return module;
}

inline void link_into(LLVMModuleRef module, LLVMModuleRef part) {
  if (LLVMLinkModules2(module, part) != 0) {
    throw std::runtime_error("the source files do not link");
  }
}

/// All the files as one module.
inline LLVMModuleRef linked_module(const std::vector<std::string>& paths) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(context, paths.at(0).c_str());
  for (std::size_t i = 1; i < paths.size(); ++i) {
    link_into(module, read_module(context, paths[i].c_str()));
  }
  return module;
}

}  // namespace plumbline::exact_build
