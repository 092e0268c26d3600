// Finding a Vulkan device, and opening it with the features that it has. C++17.
#pragma once

#include <vulkan/vulkan.h>

#include <cctype>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

namespace plumbline::shader::runner {

/// A driver that has failed may hang in its own clean-up.
[[noreturn]] inline void fail(const std::string& why) {
  std::fprintf(stderr, "%s\n", why.c_str());
  std::_Exit(1);
}

inline void require(VkResult result, const std::string& step) {
  if (result == VK_ERROR_DEVICE_LOST) {
    fail("the device was lost (VK_ERROR_DEVICE_LOST)");
  }
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
    fail("the driver had no memory to " + step);
  }
  if (result < 0) {
    fail("the driver failed to " + step + " (VkResult " + std::to_string(result) + ")");
  }
}

/// A Vulkan structure with nothing set but its type.
template <class Structure>
Structure blank(VkStructureType type) {
  Structure structure;
  std::memset(&structure, 0, sizeof structure);
  structure.sType = type;
  return structure;
}

struct Candidate {
  VkPhysicalDevice handle = nullptr;
  std::string name, driver;
  bool is_gpu = false;
  bool has_vulkan_1_2 = false;
  std::uint32_t queue_family = 0;

  /// The highest is the default.
  int rank = 0;
};

/// False if it cannot run compute shaders.
inline bool find_queue(Candidate& candidate) {
  std::uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(candidate.handle, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(candidate.handle, &count, families.data());
  while (candidate.queue_family < count &&
         (families[candidate.queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) {
    ++candidate.queue_family;
  }
  return candidate.queue_family < count;
}

inline Candidate described(VkPhysicalDevice handle) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(handle, &properties);
  Candidate candidate{handle, properties.deviceName,
                      "version " + std::to_string(properties.driverVersion),
                      properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU,
                      properties.apiVersion >= VK_API_VERSION_1_2};

  auto driver =
      blank<VkPhysicalDeviceDriverProperties>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
  if (candidate.has_vulkan_1_2) {
    auto all = blank<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
    all.pNext = &driver;
    vkGetPhysicalDeviceProperties2(handle, &all);

    // Mesa's driver calls itself by the name of its OpenGL sibling.
    const std::uint32_t version = properties.driverVersion;
    candidate.driver =
        driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE ? "lavapipe" : driver.driverName;
    candidate.driver +=
        " " + (driver.driverInfo[0] != '\0' ? std::string(driver.driverInfo)
                                            : std::to_string(VK_API_VERSION_MAJOR(version)) + "." +
                                                  std::to_string(VK_API_VERSION_MINOR(version)));
  }

  candidate.rank = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 3
                   : candidate.is_gpu                                            ? 2
                   : driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE               ? 1
                                                                                 : 0;
  return candidate;
}

/// Empty if no driver is installed.
inline std::vector<Candidate> candidates() {
  auto application = blank<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
  application.apiVersion = VK_API_VERSION_1_2;
  auto info = blank<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
  info.pApplicationInfo = &application;

  VkInstance instance = nullptr;
  std::uint32_t count = 0;
  if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS ||
      vkEnumeratePhysicalDevices(instance, &count, nullptr) != VK_SUCCESS) {
    return {};
  }
  std::vector<VkPhysicalDevice> handles(count);
  require(vkEnumeratePhysicalDevices(instance, &count, handles.data()), "list its devices");

  std::vector<Candidate> all;
  for (VkPhysicalDevice handle : handles) {
    if (Candidate candidate = described(handle); find_queue(candidate)) {
      all.push_back(candidate);
    }
  }
  return all;
}

inline std::string lower_case(std::string text) {
  for (char& c : text) {
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return text;
}

/// The best of those whose name, driver, "gpu" or "cpu" has `wanted` in it.
inline Candidate chosen(const std::string& wanted) {
  const std::vector<Candidate> all = candidates();
  if (all.empty()) {
    fail("no Vulkan device was found. On Debian or Ubuntu: apt-get install mesa-vulkan-drivers");
  }

  const Candidate* best = nullptr;
  std::string listed;
  for (const Candidate& candidate : all) {
    const std::string label = candidate.name + ", " + candidate.driver;
    listed += (listed.empty() ? "" : "; ") + label;
    if (lower_case(label + (candidate.is_gpu ? " gpu" : " cpu")).find(lower_case(wanted)) !=
            std::string::npos &&
        (best == nullptr || candidate.rank > best->rank)) {
      best = &candidate;
    }
  }
  if (best == nullptr) {
    fail("--device fits none of these: " + listed);
  }
  return *best;
}

struct OpenDevice {
  VkDevice handle = nullptr;

  /// By their numbers in SPIR-V, with spaces between them.
  std::string capabilities;
};

inline OpenDevice opened(const Candidate& candidate) {
  auto small = blank<VkPhysicalDeviceShaderFloat16Int8Features>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES);
  auto offered = blank<VkPhysicalDeviceFeatures2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
  offered.pNext = &small;
  if (candidate.has_vulkan_1_2) {
    vkGetPhysicalDeviceFeatures2(candidate.handle, &offered);
  } else {
    vkGetPhysicalDeviceFeatures(candidate.handle, &offered.features);
  }

  VkPhysicalDeviceFeatures features{};
  features.robustBufferAccess = offered.features.robustBufferAccess;
  features.shaderFloat64 = offered.features.shaderFloat64;
  features.shaderInt64 = offered.features.shaderInt64;
  features.shaderInt16 = offered.features.shaderInt16;

  const float priority = 1;
  auto queue = blank<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
  queue.queueFamilyIndex = candidate.queue_family;
  queue.queueCount = 1;
  queue.pQueuePriorities = &priority;

  auto info = blank<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
  info.pNext = candidate.has_vulkan_1_2 ? &small : nullptr;
  info.queueCreateInfoCount = 1;
  info.pQueueCreateInfos = &queue;
  info.pEnabledFeatures = &features;

  OpenDevice device{nullptr, "0 1"};
  require(vkCreateDevice(candidate.handle, &info, nullptr, &device.handle), "open the device");
  for (const auto& [has, number] :
       {std::pair(small.shaderFloat16, " 9"), std::pair(features.shaderFloat64, " 10"),
        std::pair(features.shaderInt64, " 11"), std::pair(features.shaderInt16, " 22"),
        std::pair(small.shaderInt8, " 39")}) {
    device.capabilities += has != VK_FALSE ? number : "";
  }
  return device;
}

}  // namespace plumbline::shader::runner
