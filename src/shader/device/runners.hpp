// A Vulkan device, reached through processes of the runner.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <set>

#include "check/model/device.hpp"
#include "os/child.hpp"
#include "shader/device/buffer_layout.hpp"
#include "shader/spirv/module.hpp"

namespace plumbline::shader {

/// The runner ended or fell silent. The message says which, and why if it is known.
struct DeviceLoss : std::runtime_error {
  enum class Cause : std::uint8_t { crash, hang, endless_compile };

  DeviceLoss(const std::string& what, Cause why) : std::runtime_error(what), cause(why) {}

  Cause cause;
};

/// A pool of runner processes, with one for each thread that is calling.
class Runners {
 public:
  /// `wanted` is a part of the device's name, or empty for the best. Throws RunError.
  Runners(const std::string& wanted, os::Seconds timeout, std::function<bool()> stopped);
  ~Runners();

  /// Only its names, and whether it is a GPU.
  [[nodiscard]] const check::Device& device() const { return device_; }

  [[nodiscard]] bool has_capability(std::uint32_t number) const {
    return capabilities_.contains(number);
  }

  /// Returns the output buffer. The module must stay where it is for as long as this object lives.
  /// Throws DeviceLoss, also if the run is interrupted.
  Cells dispatch(const Spirv& module, std::size_t cases, const Cells& input,
                 std::size_t output_cells);

 private:
  struct Runner;

  std::unique_ptr<Runner> start() const;
  std::unique_ptr<Runner> borrow();

  std::vector<std::string> command_;
  os::Seconds timeout_;
  std::function<bool()> stopped_;
  check::Device device_;
  std::set<std::uint32_t> capabilities_;

  std::mutex mutex_;
  std::vector<std::unique_ptr<Runner>> idle_;
};

}  // namespace plumbline::shader
