// Decides which source line each operation is blamed on. Inside a small helper such as `dot`, that
// is the caller's line. Helpers are inlined so that their debug locations name the caller.
#pragma once

#include <llvm-c/DebugInfo.h>

#include <filesystem>
#include <set>

#include "exact_build/rewriter/library.hpp"

namespace plumbline::exact_build {

enum class Origin : std::uint8_t { user, system, sdk };

class Sites {
 public:
  /// Marks the functions that are to be inlined.
  explicit Sites(LLVMModuleRef module) : context_(LLVMGetModuleContext(module)) {
    for (IrValue function : functions_of(module)) {
      adopt_if_users(function);
    }
    for (IrValue function : functions_of(module)) {
      if (is_defined_here(function) && is_to_be_inlined(function)) {
        for (const std::string_view name : {"noinline", "optnone"}) {
          LLVMRemoveEnumAttributeAtIndex(function, whole_function, attribute_called(name));
        }
        LLVMAddAttributeAtIndex(
            function, whole_function,
            LLVMCreateEnumAttribute(context_, attribute_called("alwaysinline"), 0));
      }
    }
  }

  /// Of the instruction's own line.
  Origin origin_of(IrValue instruction) {
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    return location == nullptr ? Origin::system : file_of(LLVMDILocationGetScope(location)).origin;
  }

  SiteId site_of(IrValue instruction) {
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    if (location == nullptr) {
      return no_site;
    }

    std::vector<LLVMMetadataRef> frames = users_frames(location);
    frames.push_back(location);
    const std::string entry = place_of(blamed_among(frames)) + place_of(frames.front()) +
                              std::to_string(LLVMDILocationGetColumn(frames.front())) + '\0';
    const auto [found, added] = ids_.emplace(entry, ids_.size());
    table_ += added ? entry : "";
    return found->second;
  }

  /// Its entries are as SiteField says.
  [[nodiscard]] const std::string& table() const { return table_; }

 private:
  /// A 4x4 matrix times a vector has 28 operations.
  static constexpr std::size_t helper_operations = 32;
  static constexpr std::size_t helper_lines = 4;
  static constexpr std::size_t inlined_system_instructions = 200;

  struct File {
    std::string path;
    Origin origin;
  };

  /// A function's floating-point work, with that of all that it calls.
  struct Work {
    std::size_t operations = 0;
    std::size_t lines = 0;

    /// Whether it only adds, multiplies, divides and takes roots.
    bool plain = true;

    [[nodiscard]] bool is_helper() const {
      return plain && operations <= helper_operations && lines <= helper_lines;
    }
  };

  static unsigned size_of_features(IrValue function) {
    constexpr std::string_view name = "target-features";
    unsigned size = 0;
    if (LLVMAttributeRef features =
            LLVMGetStringAttributeAtIndex(function, whole_function, name.data(), name.size())) {
      LLVMGetStringAttributeValue(features, &size);
    }
    return size;
  }

  /// As one with target("avx2") has, whose instructions its callers may not hold.
  static bool has_more_features_than_a_caller(IrValue function) {
    const IrValues users = users_of(function);
    return std::any_of(users.begin(), users.end(), [function](IrValue user) {
      return is_call(user) &&
             size_of_features(LLVMGetBasicBlockParent(LLVMGetInstructionParent(user))) <
                 size_of_features(function);
    });
  }

  /// An `extern template` or a C `inline` comes with its code, though a library has a copy too.
  void adopt_if_users(IrValue function) {
    if (LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage) {
      return;
    }
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    const IrValues body = instructions_of(function);
    if (subprogram != nullptr && file_of(subprogram).origin == Origin::user &&
        (starts_with(name_of(function), "_Z") || std::any_of(body.begin(), body.end(), is_real))) {
      LLVMSetLinkage(function, LLVMInternalLinkage);
    }
  }

  const File& file_of(LLVMMetadataRef scope) {
    LLVMMetadataRef file = LLVMDIScopeGetFile(scope);
    if (files_.count(file) == 0) {
      const auto text = [file](auto read) {
        unsigned size = 0;
        const char* start = file != nullptr ? read(file, &size) : "";
        return std::filesystem::path(std::string(start, size));
      };
      const std::string path =
          (text(LLVMDIFileGetDirectory) / text(LLVMDIFileGetFilename)).lexically_normal();
      const bool system = contains(path, "/include/c++/") || contains(path, "/lib/clang/") ||
                          (contains(path, "/usr/include/") && contains(path, "/bits/")) ||
                          contains(path, "/exact_build/rewriter/supplement.cpp");
      const bool sdk =
          contains(path, "/include/plumbline/sdk") || contains(path, "/include/plumbline/ops");
      files_[file] = {path, sdk ? Origin::sdk : system ? Origin::system : Origin::user};
    }
    return files_[file];
  }

  Work work_of_instruction(IrValue instruction) {
    IrValue callee = callee_of(instruction);
    // The conversions that a scan writes must not earn its binding the blame.
    if (callee != nullptr && is_defined_here(callee)) {
      return starts_with(name_of(callee), "_ZN2pl11conversions") ? Work{} : work_of(callee);
    }
    // Counting these brings them out of the standard library, to a line of the user's.
    if (callee != nullptr && (starts_thread(name_of(callee)) || hashes_bytes(name_of(callee)))) {
      return {1, 1, false};
    }
    if (may_be_mathematics(instruction)) {
      const std::string_view family = family_of(instruction);
      return {1, 1, family == "sqrt" || family == "fma" || family == "fabs" || family == "x86"};
    }

    const LLVMOpcode code = LLVMGetInstructionOpcode(instruction);
    const bool arithmetic =
        code == LLVMFAdd || code == LLVMFSub || code == LLVMFMul || code == LLVMFDiv;
    return {arithmetic || code == LLVMFCmp ? 1U : 0U, 1, code != LLVMFCmp};
  }

  Work work_of(IrValue function) {
    // A function that calls itself meets this first entry, and so is no helper.
    const auto [known, added] = functions_.emplace(function, Work{0, 0, false});
    if (!added) {
      return known->second;
    }

    Work work;
    std::set<unsigned> lines;
    for (IrValue instruction : instructions_of(function)) {
      if (const Work part = work_of_instruction(instruction); part.operations != 0) {
        work.operations = std::min<std::size_t>(work.operations + part.operations, UINT32_MAX);
        work.plain = work.plain && part.plain;
        lines.insert(LLVMGetDebugLocLine(instruction));
      }
    }
    work.lines = lines.size();
    return subprograms_[LLVMGetSubprogram(function)] = known->second = work;
  }

  bool is_to_be_inlined(IrValue function) {
    const Work work = work_of(function);
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    if (work.operations == 0 || subprogram == nullptr ||
        has_more_features_than_a_caller(function)) {
      return false;
    }
    const Origin origin = file_of(subprogram).origin;
    return origin == Origin::system
               ? instructions_of(function).size() <= inlined_system_instructions
               : origin == Origin::user && work.is_helper();
  }

  /// Innermost first.
  std::vector<LLVMMetadataRef> users_frames(LLVMMetadataRef location) {
    std::vector<LLVMMetadataRef> frames;
    for (; location != nullptr; location = LLVMDILocationGetInlinedAt(location)) {
      if (file_of(LLVMDILocationGetScope(location)).origin == Origin::user) {
        frames.push_back(location);
      }
    }
    return frames;
  }

  /// LLVM's C interface has no getters for a scope's parent or name.
  IrValue part_of(LLVMMetadataRef scope, unsigned place) {
    return LLVMGetOperand(LLVMMetadataAsValue(context_, scope), place);
  }

  /// After a default initialiser from another file, a line is in a block within its function.
  LLVMMetadataRef subprogram_of(LLVMMetadataRef frame) {
    LLVMMetadataRef scope = LLVMDILocationGetScope(frame);
    while (LLVMGetMetadataKind(scope) != LLVMDISubprogramMetadataKind) {
      scope = LLVMValueAsMetadata(part_of(scope, 1));
    }
    return scope;
  }

  /// A lambda that is used as a plain function is called by an `__invoke`.
  bool is_in_lambda(LLVMMetadataRef frame) {
    unsigned size = 0;
    IrValue name = part_of(subprogram_of(frame), 2);
    return name == nullptr || contains(LLVMGetMDString(name, &size), "operator()") ||
           contains(LLVMGetMDString(name, &size), "__invoke");
  }

  /// A caller that only forwards takes the blame from a helper in another file, such as a library
  /// of vectors. A binding's lambda never does.
  LLVMMetadataRef blamed_among(const std::vector<LLVMMetadataRef>& frames) {
    const auto work_at = [this](LLVMMetadataRef frame) {
      return subprograms_[subprogram_of(frame)];
    };
    LLVMMetadataRef blamed = frames.front();
    for (std::size_t i = 1; i + 1 < frames.size() && work_at(blamed).is_helper(); ++i) {
      const bool does_more = work_at(frames[i]).operations > work_at(blamed).operations;
      const bool is_elsewhere =
          file_of(subprogram_of(frames[i])).path != file_of(subprogram_of(blamed)).path;
      blamed = does_more || (is_elsewhere && !is_in_lambda(frames[i])) ? frames[i] : blamed;
    }
    return blamed;
  }

  std::string place_of(LLVMMetadataRef location) {
    return file_of(LLVMDILocationGetScope(location)).path + '\0' +
           std::to_string(LLVMDILocationGetLine(location)) + '\0';
  }

  LLVMContextRef context_;
  std::map<LLVMMetadataRef, File> files_;
  std::map<IrValue, Work> functions_;
  std::map<LLVMMetadataRef, Work> subprograms_;
  std::map<std::string, SiteId> ids_;
  std::string table_;
};

}  // namespace plumbline::exact_build
