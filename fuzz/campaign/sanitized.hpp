// A subject as the fuzzer's build of it answers, in child processes.
#pragma once

#include "subjects/in_child.hpp"

namespace plumbline::fuzz {

inline constexpr std::string_view sanitize_option = "--sanitize";

/// It goes by the ordinary subject's name and is judged like it, so its findings have the same ids.
class Sanitized : public check::Subject {
 public:
  Sanitized(const check::SubjectInfo& ordinary, subjects::Program program);

  [[nodiscard]] const subjects::Program& program() const { return program_; }

  [[nodiscard]] const check::SubjectInfo& info() const override { return info_; }
  [[nodiscard]] std::vector<std::string> troubles() const override { return child_.troubles(); }

  std::vector<check::Reply> run(const check::Target& target,
                                std::span<const check::Record> inputs) override {
    return child_.run(target, inputs);
  }

 private:
  subjects::Program program_;
  subjects::InChild child_;
  check::SubjectInfo info_;
};

}  // namespace plumbline::fuzz
