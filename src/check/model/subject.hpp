// The code under test, as the judge and the engine see it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "check/model/device.hpp"
#include "check/model/operation.hpp"

namespace plumbline::check {

struct Reply {
  enum class Status : std::uint8_t { answered, declined, crashed, hung };

  Status status = Status::answered;
  Record out;

  /// Why there is no answer. It may be the subject's own text. With an answer, a key that came with
  /// it and is no output.
  std::string message;

  /// With `declined`: the subject did reply, but with nothing that could be judged.
  bool unusable = false;
};

/// What a shader's reply would have been with accurate built-ins.
struct Correction {
  Reply reply;

  /// The worst call of the built-in that moved the reply most.
  BuiltInError error;
};

/// How a C++ subject was compiled, as far as that changes its arithmetic.
struct Build {
  std::string compiler;
  bool fast_math = false;
  bool fused_multiply_add = false;
  bool flush_to_zero = false;
};

struct SubjectInfo {
  std::string name{};

  /// The command-line words that choose this subject again, for a replay.
  std::vector<std::string> arguments;

  std::vector<Target> targets{};

  /// Whether it is a program, a shader or a recording, and not code that is part of the tool. It
  /// may then say `none` for any kind that has no numbers, and the only relations it must meet are
  /// seams.
  bool is_external = false;

  /// Whether, under `stable`, it wants directions and normals at unit length too.
  bool assumes_unit = false;

  std::optional<Build> build{};

  /// As the subject states it, if it does.
  std::string version{};

  /// Whether its replies are the `out` of the user's cases, so that it cannot be asked anything.
  bool recorded = false;

  /// Set for a shader.
  std::optional<Device> device{};

  /// Whether a failure that only a built-in causes is a finding, and not just a remark.
  bool strict_built_ins = false;
};

inline constexpr std::string_view recorded_subject = "recorded";

class Subject {
 public:
  virtual ~Subject() = default;

  [[nodiscard]] virtual const SubjectInfo& info() const = 0;

  /// One reply for each input. Several threads may call this at once.
  virtual std::vector<Reply> run(const Target& target, std::span<const Record> inputs) = 0;

  /// What has gone wrong so far that no reply shows, a sentence each.
  [[nodiscard]] virtual std::vector<std::string> troubles() const { return {}; }

  /// For replies that `run` gave to these inputs. Empty where no built-in changed the reply. If the
  /// run is interrupted there are none at all, and so no verdicts.
  virtual std::vector<std::optional<Correction>> corrections(const Target& /*target*/,
                                                             std::span<const Record> inputs,
                                                             std::span<const Reply> /*replies*/) {
    return std::vector<std::optional<Correction>>(inputs.size());
  }

  virtual Reply run_one(const Target& target, const Record& in) {
    return std::move(run(target, {&in, 1}).front());
  }

  [[nodiscard]] bool offers(const Target& target) const {
    const std::vector<Target>& targets = info().targets;
    return std::find(targets.begin(), targets.end(), target) != targets.end();
  }
};

}  // namespace plumbline::check
