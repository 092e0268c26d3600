#include "shader/subject.hpp"

#include <fmt/format.h>

#include <map>

#include "shader/device/accurate_reruns.hpp"
#include "shader/device/float_behaviour.hpp"
#include "shader/program.hpp"
#include "shader/spirv/module.hpp"

namespace plumbline::shader {
namespace {

using namespace check;

/// Loop iterations for each second of --timeout. The default then stays below the 65,535 at which
/// lavapipe stops.
constexpr double iterations_in_second = 25'000;
constexpr double most_iterations_ever = 1e9;

/// A function's other cases are then skipped. Each loss may reset a GPU, and freeze the user's
/// screen for seconds.
constexpr int most_device_losses = 6;

/// 32 MB, where every device takes a buffer of 128 MB.
constexpr std::size_t most_batch_cells = std::size_t{1} << 22;

Reply declined(std::string why) { return {Reply::Status::declined, {}, std::move(why)}; }

std::string feature_text(std::uint32_t capability) {
  static const std::map<std::uint32_t, std::string> features{{9, "16-bit floats (shaderFloat16)"},
                                                             {10, "doubles (shaderFloat64)"},
                                                             {11, "64-bit integers (shaderInt64)"},
                                                             {22, "16-bit integers (shaderInt16)"},
                                                             {39, "8-bit integers (shaderInt8)"}};
  return features.contains(capability)
             ? features.at(capability) + ", which the device lacks"
             : fmt::format("the SPIR-V capability {}, which the tool does not enable", capability);
}

class ShaderSubject : public Subject {
 public:
  ShaderSubject(SubjectInfo info, Program program, Spirv float_test, const Options& options)
      : info_(std::move(info)),
        functions_(std::move(program.functions)),
        float_test_(std::move(float_test)),
        stopped_(options.stopped),
        runners_(options.device, options.timeout, options.stopped) {
    info_.is_external = true;
    info_.assumes_unit = program.assumes_unit;
    info_.device = tested_device(runners_, float_test_);
    for (Function& function : functions_) {
      function.most_iterations = static_cast<std::uint32_t>(
          std::clamp(iterations_in_second * options.timeout.count(), 1.0, most_iterations_ever));
      info_.targets.push_back(function.binding.target);
      for (const std::uint32_t capability : Module(function.module).capabilities()) {
        if (!runners_.has_capability(capability)) {
          lacking_[&function] = "it needs " + feature_text(capability);
        }
      }
    }
  }

  [[nodiscard]] const SubjectInfo& info() const override { return info_; }

  [[nodiscard]] std::vector<std::string> troubles() const override {
    const std::lock_guard lock(mutex_);
    return {troubles_.begin(), troubles_.end()};
  }

  std::vector<Reply> run(const Target& target, std::span<const Record> inputs) override {
    const Function& function = function_for(target);
    if (const auto lack = lacking_.find(&function); lack != lacking_.end()) {
      note(function, fmt::format("did not run on {}: {}. Choose another --device, or leave it out "
                                 "with --type or --op",
                                 info_.device->name, lack->second));
      return {inputs.size(), declined(lack->second)};
    }

    std::vector<Reply> replies(inputs.size());
    Batch batch;
    std::size_t cells = 0;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (std::string why = why_it_does_not_fit(function.binding, inputs[i]); !why.empty()) {
        replies[i] = declined(std::move(why));
        continue;
      }
      batch.cases.push_back(&inputs[i]);
      batch.replies.push_back(&replies[i]);
      cells += inputs[i].numbers.size() + cells_of(function.binding.inputs) +
               cells_of(function.binding.outputs);
      if (cells > most_batch_cells) {
        run_batch(function, std::exchange(batch, {}));
        cells = 0;
      }
    }
    run_batch(function, batch);
    return replies;
  }

  std::vector<std::optional<Correction>> corrections(const Target& target,
                                                     std::span<const Record> inputs,
                                                     std::span<const Reply> replies) override {
    const Function& function = function_for(target);
    try {
      if (!is_given_up(function)) {
        return corrections_of(runners_, function, inputs, replies);
      }
    } catch (const DeviceLoss& loss) {
      count_loss(function, loss);
      note(function, fmt::format("could not be run with accurate built-ins, so a finding may be "
                                 "theirs: {}",
                                 loss.what()));
    }
    return Subject::corrections(target, stopped_() ? inputs.first(0) : inputs, replies);
  }

 private:
  struct Losses {
    int count = 0;
    std::string latest;
  };

  /// Cases, and where their replies go.
  struct Batch {
    std::vector<const Record*> cases;
    std::vector<Reply*> replies;
  };

  [[nodiscard]] const Function& function_for(const Target& target) const {
    return *std::ranges::find(functions_, target,
                              [](const Function& f) { return f.binding.target; });
  }

  /// lavapipe's limit on loops counts several cases together, and a lost device does not say which
  /// case is to blame. So after either, the cases run again one at a time.
  void run_batch(const Function& function, const Batch& batch) {
    std::optional<Dispatch> dispatch;
    try {
      if (batch.cases.size() > 1 && !is_given_up(function)) {
        dispatch.emplace(runners_, function, batch.cases);
      }
    } catch (const DeviceLoss& loss) {
      count_loss(function, loss);
      note(function, std::string("lost a batch of cases: ") + loss.what());
    }

    for (std::size_t i = 0; i < batch.cases.size(); ++i) {
      *batch.replies[i] = dispatch && (*dispatch)[i].status != Status::cut_short
                              ? reply_to(function, (*dispatch)[i])
                              : run_alone(function, batch.cases[i]);
    }
  }

  Reply run_alone(const Function& function, const Record* in) {
    if (is_given_up(function)) {
      return given_up(function);
    }
    try {
      return reply_to(function, Dispatch(runners_, function, {&in, 1})[0]);
    } catch (const DeviceLoss& loss) {
      count_loss(function, loss);
      if (stopped_() || loss.cause == DeviceLoss::Cause::endless_compile) {
        return given_up(function);
      }
      const bool hung = loss.cause == DeviceLoss::Cause::hang;
      return {hung ? Reply::Status::hung : Reply::Status::crashed, {}, loss.what()};
    }
  }

  Reply reply_to(const Function& function, const CaseOutput& output) {
    switch (output.status) {
      case Status::answered:
      case Status::kind_only:
        return reply_in(function.binding, output.status, output.ports);
      case Status::declined:
        return declined("it called plumbline_decline");
      case Status::endless:
        return {Reply::Status::hung,
                {},
                fmt::format("it had not ended after {} passes of its loops; a longer --timeout "
                            "allows more",
                            function.most_iterations)};
      case Status::cut_short:
        note(function,
             "has cases that were not judged, because the driver cut their loops short, as "
             "lavapipe does after 65,535 passes. They may never end; try another --device");
        return declined("the driver cut its loops short");
      default:
        note(function, "has cases that were not judged, because the device left no result");
        return declined("the device left no result");
    }
  }

  bool is_given_up(const Function& function) {
    const std::lock_guard lock(mutex_);
    return losses_[&function].count >= most_device_losses || stopped_();
  }

  /// No case is to blame for a module that does not compile, and no other would get further.
  void count_loss(const Function& function, const DeviceLoss& loss) {
    const std::lock_guard lock(mutex_);
    Losses& losses = losses_[&function];
    losses.count += loss.cause == DeviceLoss::Cause::endless_compile ? most_device_losses : 1;
    losses.latest = loss.what();
  }

  Reply given_up(const Function& function) {
    std::unique_lock lock(mutex_);
    const std::string why = stopped_() ? "interrupted" : losses_[&function].latest;
    lock.unlock();
    note(function, "had the rest of its cases skipped: " + why);
    return declined(why);
  }

  void note(const Function& function, const std::string& trouble) {
    const std::lock_guard lock(mutex_);
    if (!stopped_()) {
      troubles_.insert(
          fmt::format("{} {} {}.", info_.name, name_of(function.binding.target), trouble));
    }
  }

  SubjectInfo info_;
  std::vector<Function> functions_;
  Spirv float_test_;
  std::function<bool()> stopped_;
  Runners runners_;

  /// Why the device cannot run a function.
  std::map<const Function*, std::string> lacking_;

  mutable std::mutex mutex_;
  std::map<const Function*, Losses> losses_;
  std::set<std::string> troubles_;
};

}  // namespace

bool is_shader_file(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower.ends_with(".glsl") || lower.ends_with(".hlsl");
}

std::unique_ptr<Subject> open(const std::string& path, SubjectInfo info, const Options& options,
                              const Catalog& catalog) {
  const Source source(path, options.preprocessing);
  const Glslang glslang(options.stopped);
  Program program = program_of(source, glslang, catalog);
  return std::make_unique<ShaderSubject>(std::move(info), std::move(program),
                                         compiled_float_test(glslang), options);
}

}  // namespace plumbline::shader
