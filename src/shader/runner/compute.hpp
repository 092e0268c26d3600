// Runs compute shaders on an input and an output buffer. C++17.
//
// The process ends without freeing anything, so only what is replaced gets destroyed.
#pragma once

#include "shader/runner/devices.hpp"

namespace plumbline::shader::runner {

struct Buffer {
  VkBuffer handle = VK_NULL_HANDLE;
  VkDeviceMemory memory = VK_NULL_HANDLE;
  void* bytes = nullptr;
  std::uint64_t size = 0;
};

class Compute {
 public:
  Compute(const Candidate& candidate, VkDevice device) : device_(device) {
    vkGetDeviceQueue(device_, candidate.queue_family, 0, &queue_);
    vkGetPhysicalDeviceMemoryProperties(candidate.handle, &memories_);
    make_layout();
    make_set();
    make_commands(candidate.queue_family);
  }

  [[nodiscard]] VkPipeline pipeline_of(const std::vector<std::uint32_t>& code) const {
    auto module = blank<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    module.codeSize = code.size() * sizeof(std::uint32_t);
    module.pCode = code.data();

    auto info = blank<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
    info.layout = layout_;
    info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    info.stage.pName = "main";
    require(vkCreateShaderModule(device_, &module, nullptr, &info.stage.module), "load the shader");

    VkPipeline pipeline = VK_NULL_HANDLE;
    require(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
            "compile the shader");
    return pipeline;
  }

  void* input(std::uint64_t size) { return reserve(input_, 0, size); }
  void* output(std::uint64_t size) { return reserve(output_, 1, size); }

  /// Returns once the output can be read.
  void dispatch(VkPipeline pipeline, std::uint32_t groups) {
    auto begin = blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    auto barrier = blank<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
    barrier.srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT;
    barrier.dstAccessMask = VK_ACCESS_HOST_READ_BIT;

    require(vkBeginCommandBuffer(commands_, &begin), "record commands");
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0,
                            nullptr);
    vkCmdDispatch(commands_, groups, 1, 1);
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0, nullptr);
    require(vkEndCommandBuffer(commands_), "record commands");

    auto submit = blank<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    submit.commandBufferCount = 1;
    submit.pCommandBuffers = &commands_;
    require(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE), "start the shader");
    require(vkQueueWaitIdle(queue_), "finish the shader");
  }

 private:
  /// The input is at 0 and 2, and the output at 1 and 3.
  static constexpr std::uint32_t bindings = 4;

  void make_layout() {
    std::vector<VkDescriptorSetLayoutBinding> each(bindings);
    for (std::uint32_t i = 0; i < bindings; ++i) {
      each[i] = {i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
    }
    auto set =
        blank<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
    set.bindingCount = bindings;
    set.pBindings = each.data();
    require(vkCreateDescriptorSetLayout(device_, &set, nullptr, &set_layout_), "make a layout");

    auto info = blank<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
    info.setLayoutCount = 1;
    info.pSetLayouts = &set_layout_;
    require(vkCreatePipelineLayout(device_, &info, nullptr, &layout_), "make a layout");
  }

  void make_set() {
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, bindings};
    auto pool = blank<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
    pool.maxSets = 1;
    pool.poolSizeCount = 1;
    pool.pPoolSizes = &size;

    auto info = blank<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
    info.descriptorSetCount = 1;
    info.pSetLayouts = &set_layout_;
    require(vkCreateDescriptorPool(device_, &pool, nullptr, &info.descriptorPool), "make a pool");
    require(vkAllocateDescriptorSets(device_, &info, &set_), "make descriptors");
  }

  void make_commands(std::uint32_t queue_family) {
    auto pool = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool.flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT;
    pool.queueFamilyIndex = queue_family;

    auto info = blank<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    info.commandBufferCount = 1;
    require(vkCreateCommandPool(device_, &pool, nullptr, &info.commandPool), "make a pool");
    require(vkAllocateCommandBuffers(device_, &info, &commands_), "make a command buffer");
  }

  /// Memory that the host does not cache is very slow to read back from a GPU.
  [[nodiscard]] std::uint32_t memory_type_among(std::uint32_t allowed) const {
    constexpr VkMemoryPropertyFlags shared =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    for (const VkMemoryPropertyFlags wanted :
         {shared | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, shared}) {
      for (std::uint32_t i = 0; i < memories_.memoryTypeCount; ++i) {
        if ((allowed >> i & 1U) != 0 &&
            (memories_.memoryTypes[i].propertyFlags & wanted) == wanted) {
          return i;
        }
      }
    }
    fail("the device shares no memory with the host");
  }

  [[nodiscard]] Buffer buffer_of(std::uint64_t size) const {
    Buffer buffer;
    auto info = blank<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = buffer.size = size;
    info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    require(vkCreateBuffer(device_, &info, nullptr, &buffer.handle), "make a buffer");

    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device_, buffer.handle, &needs);
    auto memory = blank<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
    memory.allocationSize = needs.size;
    memory.memoryTypeIndex = memory_type_among(needs.memoryTypeBits);
    require(vkAllocateMemory(device_, &memory, nullptr, &buffer.memory), "make a buffer");
    require(vkBindBufferMemory(device_, buffer.handle, buffer.memory, 0), "make a buffer");
    require(vkMapMemory(device_, buffer.memory, 0, size, 0, &buffer.bytes), "map a buffer");
    return buffer;
  }

  void* reserve(Buffer& buffer, std::uint32_t binding, std::uint64_t size) {
    if (size <= buffer.size) {
      return buffer.bytes;
    }
    vkDestroyBuffer(device_, buffer.handle, nullptr);
    vkFreeMemory(device_, buffer.memory, nullptr);
    buffer = buffer_of(size);

    const VkDescriptorBufferInfo whole{buffer.handle, 0, size};
    auto write = blank<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
    write.dstSet = set_;
    write.descriptorCount = 1;
    write.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    write.pBufferInfo = &whole;
    for (write.dstBinding = binding; write.dstBinding < bindings; write.dstBinding += 2) {
      vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }
    return buffer.bytes;
  }

  VkDevice device_;
  VkQueue queue_ = nullptr;
  VkPhysicalDeviceMemoryProperties memories_{};
  VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = nullptr;
  Buffer input_, output_;
};

}  // namespace plumbline::shader::runner
