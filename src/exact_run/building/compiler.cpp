#include "exact_run/building/compiler.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "exact_run/building/flags.hpp"
#include "os/files.hpp"
#include "os/self.hpp"
#include "subjects/compiling/installation.hpp"

namespace plumbline::exact_run {
namespace {

namespace fs = std::filesystem;
using namespace subjects;
using Stopped = std::function<bool()>;

[[noreturn]] void report_missing(Purpose purpose, const std::string& what,
                                 const std::string& packages) {
  throw check::RunError(
      std::string(purpose == Purpose::proof ? "reading integer code" : "the exact run") +
      " needs clang and LLVM's development files, and " + what +
      ". On Debian or Ubuntu: apt-get install " + packages);
}

/// What a program prints, as words. Empty if it does not run.
Words words_from(const Words& command, const Stopped& stopped) {
  try {
    return split_words(output_of(command, stopped, os::Child::Errors::kept).value_or(""),
                       "what " + command.front() + " printed");
  } catch (const check::RunError&) {
    if (stopped()) {
      throw;
    }
    return {};
  }
}

/// Only the LLVM of clang's own version is sure to read its bitcode.
std::string llvm_config_of(const Words& clang, const Stopped& stopped, Purpose purpose) {
  const Words version = words_from(clang + Words{"-dumpversion"}, stopped);
  if (version.empty()) {
    report_missing(purpose, clang.front() + " does not run", "clang llvm-dev");
  }

  const std::string major = version.front().substr(0, version.front().find('.'));
  for (const std::string& program :
       words_from(clang + Words{"-print-prog-name=llvm-config"}, stopped) +
           Words{"llvm-config-" + major}) {
    const Words found = words_from({program, "--version", "--includedir"}, stopped);
    if (found.size() == 2 && found[0].starts_with(major + ".") &&
        fs::exists(found[1] + "/llvm-c/Core.h")) {
      return program;
    }
  }
  report_missing(purpose, "those of LLVM " + major + " were not found", "llvm-" + major + "-dev");
}

std::string rewriter_file(const char* name) {
  return source_folder() / "src/exact_build/rewriter" / name;
}

}  // namespace

BitcodeCompiler::BitcodeCompiler(Words clang, Stopped stopped, os::Child::Errors errors,
                                 Purpose purpose)
    : clang_(std::move(clang)),
      stopped_(std::move(stopped)),
      errors_(errors),
      purpose_(purpose),
      llvm_config_(llvm_config_of(clang_, stopped_, purpose)),
      rewriter_(std::async(purpose == Purpose::proof ? std::launch::deferred : std::launch::async,
                           [this] { return built_with_llvm(rewriter_file("main.cpp")); })) {}

fs::path BitcodeCompiler::llvm_headers() const {
  return words_from({llvm_config_, "--includedir"}, stopped_).at(0);
}

std::string BitcodeCompiler::built_with_llvm(const std::string& source,
                                             const Words& libraries) const {
  const std::string src = source_folder() / "src";
  const std::string folder = words_from({llvm_config_, "--libdir"}, stopped_).at(0);
  return built(
      source, clang_ + sdk_flags() + Words{"-O0", "-w", "-I" + src, "-I" + llvm_headers().string()},
      Words{"-Wl,-rpath," + folder} +
          words_from({llvm_config_, "--ldflags", "--libs", "--system-libs"}, stopped_) + libraries,
      stopped_, errors_);
}

Words BitcodeCompiler::accepted_among(const Words& flags) const {
  // A library's many files mostly share their flags.
  static std::mutex mutex;
  static std::map<Words, bool> known;
  const auto accepts = [this](const std::string& flag) {
    const bool for_c = flag.starts_with("-std=") && flag.find("++") == std::string::npos;
    const Words command = clang_ + Words{flag, "-E", "-x", for_c ? "c" : "c++", os::null_device};
    const std::lock_guard lock(mutex);
    if (!known.contains(command)) {
      const bool accepted = output_of(command, stopped_, os::Child::Errors::kept).has_value();
      known.emplace(command, accepted);
    }
    return known.at(command);
  };

  Words accepted;
  for (const std::string& flag : that_shape_the_code(flags)) {
    const bool is_value =
        !accepted.empty() && (accepted.back() == "-Xclang" || accepted.back() == "-mllvm");
    if (is_value || flag == "-mllvm" || !has_prefix(flag, {"-f", "-m", "-std="}) || accepts(flag)) {
      accepted.push_back(flag);
    } else if (accepts(by_draft_name(flag))) {
      accepted.push_back(by_draft_name(flag));
    }
  }
  return accepted;
}

Words BitcodeCompiler::command_for(const SourceFile& source) const {
  Words flags = sdk_flags() + accepted_among(source.flags) + bitcode_flags();

  // Filling unset variables keeps the boxes of an earlier call out of padding and unused lanes.
  flags = purpose_ == Purpose::proof ? with_proof_flags(flags)
                                     : flags + Words{"-ftrivial-auto-var-init=pattern"};
  std::erase_if(flags, [&](const std::string& flag) {
    return source.is_c && has_prefix(flag, {"-std=c++", "-std=gnu++"});
  });
  return clang_ + flags + Words{"-x", source.is_c ? "c" : "c++"};
}

std::string BitcodeCompiler::bitcode_of(const SourceFile& source) const {
  return built(source.path, command_for(source), {}, stopped_, errors_);
}

std::vector<std::optional<std::string>> BitcodeCompiler::bitcode_of(
    const std::vector<SourceFile>& sources) const {
  std::vector<std::optional<std::string>> files(sources.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < sources.size(); i = next++) {
      try {
        files[i] = bitcode_of(sources[i]);
      } catch (const check::RunError&) {
        if (stopped_()) {
          throw;
        }
      }
    }
  };

  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, work);
  }
  for (std::future<void>& worker : workers) {
    worker.get();
  }
  return files;
}

std::string BitcodeCompiler::object_of(const Words& bitcode, bool is_whole) const {
  const Words inputs = Words{is_whole ? "whole" : "part",
                             bitcode_of(SourceFile{rewriter_file("supplement.cpp"), {}})} +
                       bitcode;
  const std::vector<std::string_view> names(inputs.begin(), inputs.end());
  const std::uint64_t hash = check::stable_hash(rewriter_.get() + check::join(names, " "));
  const std::string path =
      fs::path(bitcode.front()).parent_path() / ("exact-" + std::to_string(hash) + ".bc");

  if (!fs::exists(path)) {
    // Another run may be writing the same file.
    const std::string unfinished = path + "." + std::to_string(os::process_id());
    if (!output_of(Words{rewriter_.get(), unfinished} + inputs, stopped_, errors_)) {
      throw check::RunError("the code could not be rewritten for the exact run");
    }
    fs::rename(unfinished, path);
  }
  return built(path, clang_ + Words{"-O1", "-fPIC", "-c", "-w", "-Qunused-arguments"}, {}, stopped_,
               errors_);
}

}  // namespace plumbline::exact_run
