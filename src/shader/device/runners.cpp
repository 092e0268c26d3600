#include "shader/device/runners.hpp"

#include <fmt/format.h>

#include <cstring>
#include <sstream>

#include "check/model/errors.hpp"
#include "os/files.hpp"
#include "shader/runner/messages.hpp"
#include "subjects/compiling/compile.hpp"
#include "subjects/compiling/installation.hpp"

namespace plumbline::shader {
namespace {

/// Beyond --timeout. Loops have a limit of their own, so only a driver that is stuck takes longer.
constexpr os::Seconds time_for_batch{10};
constexpr os::Seconds time_to_compile{120};

/// Browsers carry SwiftShader, but do not register it as a driver.
constexpr std::array browser_folders{"/usr/lib/chromium", "/usr/lib64/chromium-browser",
                                     "/opt/google/chrome", "/opt/microsoft/msedge"};

/// Whether $CXX can read an empty file with these options.
bool preprocesses(const subjects::Words& options, const std::function<bool()>& stopped) {
  using subjects::operator+;
  const subjects::Words empty_file{"-E", "-x", "c++", os::null_device};
  try {
    return subjects::output_of(subjects::cxx_command() + options + empty_file, stopped,
                               os::Child::Errors::kept)
        .has_value();
  } catch (const check::RunError&) {
    return false;
  }
}

std::string built_runner(const std::function<bool()>& stopped) {
  using subjects::operator+;
  const std::string src = subjects::source_folder() / "src";
  try {
    return subjects::built(src + "/shader/runner/main.cpp",
                           subjects::cxx_command() + subjects::Words{"-std=c++17", "-I" + src},
                           {"-lvulkan"}, stopped);
  } catch (const check::RunError& error) {
    const std::string missing = !preprocesses({}, stopped) ? "a C++ compiler, and $CXX does not run"
                                : !preprocesses({"-include", "vulkan/vulkan.h"}, stopped)
                                    ? "Vulkan's development files, which were not found"
                                    : "";
    if (stopped()) {
      throw;
    }
    throw check::RunError(
        missing.empty()
            ? std::string("cannot build the program that runs shaders: ") + error.what()
            : "shaders need " + missing +
                  ". On Debian or Ubuntu: apt-get install g++ libvulkan-dev mesa-vulkan-drivers");
  }
}

std::vector<std::string> runner_command(const std::string& wanted,
                                        const std::function<bool()>& stopped) {
  std::vector<std::string> command{built_runner(stopped), wanted};
  for (const std::filesystem::path folder : browser_folders) {
    if (const auto driver = folder / "vk_swiftshader_icd.json";
        check::is_same_name(wanted, "swiftshader") && std::filesystem::exists(driver)) {
      command.push_back(driver);
      break;
    }
  }
  return command;
}

template <class Items>
void append_bytes(std::string& bytes, const Items& items) {
  bytes.append(reinterpret_cast<const char*>(items.data()), std::span(items).size_bytes());
}

}  // namespace

struct Runners::Runner {
  explicit Runner(const std::vector<std::string>& command) : child(command) {}

  /// Sends the bytes, and reads until `is_whole`. Throws DeviceLoss, with the cause `silence` if
  /// that takes too long.
  template <class IsWhole>
  std::string ask(std::string_view bytes, os::Seconds patience, DeviceLoss::Cause silence,
                  const std::function<bool()>& stopped, const IsWhole& is_whole) {
    const auto start = std::chrono::steady_clock::now();
    std::string received;
    while (!is_whole(received)) {
      if (!child.pump(bytes, received) && !is_whole(received)) {
        throw DeviceLoss(cause_of_end(), DeviceLoss::Cause::crash);
      }
      if (stopped() || std::chrono::steady_clock::now() - start > patience) {
        throw DeviceLoss(fmt::format("the driver did not {} within {} s",
                                     silence == DeviceLoss::Cause::hang ? "answer" : "compile it",
                                     patience.count()),
                         silence);
      }
    }
    return received;
  }

  [[nodiscard]] std::string cause_of_end() const {
    const std::string ending = child.ending().value_or("ended");
    std::string words = child.last_words();
    if (ending.starts_with("exited") && !words.empty()) {
      return words;
    }
    return "the driver " + ending + (words.empty() ? "" : "; its last words: " + words);
  }

  os::Child child;
  std::string greeting;
  std::set<const Spirv*> modules;
};

Runners::Runners(const std::string& wanted, os::Seconds timeout, std::function<bool()> stopped)
    : command_(runner_command(wanted, stopped)), timeout_(timeout), stopped_(std::move(stopped)) {
  try {
    idle_.push_back(start());
  } catch (const DeviceLoss& loss) {
    throw check::RunError(stopped_() ? "interrupted"
                                     : std::string("cannot run shaders: ") + loss.what());
  }

  std::istringstream lines(idle_.back()->greeting);
  std::string sort;
  std::getline(std::getline(lines, device_.name), device_.driver) >> sort;
  device_.is_gpu = sort == "gpu";
  for (std::uint32_t number = 0; lines >> number;) {
    capabilities_.insert(number);
  }
}

Runners::~Runners() = default;

std::unique_ptr<Runners::Runner> Runners::start() const {
  auto runner = std::make_unique<Runner>(command_);
  runner->greeting = runner->ask(
      {}, timeout_ + time_to_compile, DeviceLoss::Cause::hang, stopped_,
      [](const auto& text) { return std::ranges::count(text, '\n') >= greeting_lines; });

  // Once a GPU is lost, the best device may be another.
  if (!device_.name.empty() && !runner->greeting.starts_with(device_.name + "\n")) {
    throw DeviceLoss("the device " + device_.name + " is gone", DeviceLoss::Cause::crash);
  }
  return runner;
}

std::unique_ptr<Runners::Runner> Runners::borrow() {
  {
    const std::lock_guard lock(mutex_);
    if (!idle_.empty()) {
      std::unique_ptr<Runner> runner = std::move(idle_.back());
      idle_.pop_back();
      return runner;
    }
  }
  return start();
}

Cells Runners::dispatch(const Spirv& module, std::size_t cases, const Cells& input,
                        std::size_t output_cells) {
  std::unique_ptr<Runner> runner = borrow();
  const bool is_new = runner->modules.insert(&module).second;
  const std::span code = is_new ? std::span(module) : std::span<const std::uint32_t>();
  const Request request{reinterpret_cast<std::uintptr_t>(&module), code.size_bytes(),
                        (cases + cases_in_group - 1) / cases_in_group, input.size() * sizeof(Cell),
                        output_cells * sizeof(Cell)};

  std::string bytes;
  append_bytes(bytes, std::span(&request, 1));
  append_bytes(bytes, code);
  append_bytes(bytes, input);
  const std::string received =
      runner->ask(bytes, timeout_ + (is_new ? time_to_compile : time_for_batch),
                  is_new ? DeviceLoss::Cause::endless_compile : DeviceLoss::Cause::hang, stopped_,
                  [&](const std::string& text) { return text.size() >= request.output_bytes; });

  Cells output(output_cells);
  std::memcpy(output.data(), received.data(), request.output_bytes);
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(runner));
  return output;
}

}  // namespace plumbline::shader
