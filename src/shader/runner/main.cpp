// The process that runs shaders: `runner DEVICE [DRIVER.json]`. The tool compiles it on first use.

#include <unistd.h>

#include <cstring>
#include <map>

#include "shader/runner/compute.hpp"
#include "shader/runner/messages.hpp"

namespace plumbline::shader::runner {
namespace {

void receive(void* bytes, std::uint64_t size) {
  if (std::fread(bytes, 1, size, stdin) != size) {
    std::_Exit(0);
  }
}

void send(std::FILE* tool, const void* bytes, std::uint64_t size) {
  if (std::fwrite(bytes, 1, size, tool) != size || std::fflush(tool) != 0) {
    fail("cannot write to the tool");
  }
}

[[noreturn]] void serve(Compute compute, std::FILE* tool) {
  std::map<std::uint64_t, VkPipeline> pipelines;
  for (Request request{};;) {
    receive(&request, sizeof request);
    if (request.code_bytes != 0) {
      std::vector<std::uint32_t> code(request.code_bytes / sizeof(std::uint32_t));
      receive(code.data(), request.code_bytes);
      pipelines[request.module] = compute.pipeline_of(code);
    }

    receive(compute.input(request.input_bytes), request.input_bytes);
    void* output = std::memset(compute.output(request.output_bytes), 0, request.output_bytes);
    compute.dispatch(pipelines.at(request.module), static_cast<std::uint32_t>(request.groups));
    send(tool, output, request.output_bytes);
  }
}

}  // namespace
}  // namespace plumbline::shader::runner

int main(int argc, char** argv) {
  using namespace plumbline::shader::runner;

  // A driver may print.
  std::FILE* tool = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  // The tool has a runner for each core, so lavapipe needs no threads of its own.
  setenv("LP_NUM_THREADS", "0", 0);
  if (argc > 2) {
    setenv("VK_ICD_FILENAMES", argv[2], 0);
  }

  const Candidate candidate = chosen(argc > 1 ? argv[1] : "");
  const OpenDevice device = opened(candidate);
  const std::string greeting = candidate.name + "\n" + candidate.driver + "\n" +
                               (candidate.is_gpu ? "gpu\n" : "cpu\n") + device.capabilities + "\n";
  send(tool, greeting.data(), greeting.size());
  serve(Compute(candidate, device.handle), tool);
}
