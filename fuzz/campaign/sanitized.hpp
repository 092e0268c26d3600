// The fuzzer's build of a subject, used as an ordinary subject in child processes. Replays and
// `audit --sanitize` ask it.
#pragma once

#include <deque>

#include "subjects/process/in_child.hpp"

namespace plumbline::fuzz {

/// It goes by the ordinary subject's name and is judged like it, so its findings have the same ids.
class Sanitized : public check::Subject {
 public:
  /// A library may have a program for each precision. Throws RunError if some function of the
  /// ordinary subject is in none. `catalog` has the ordinary subject's operations.
  Sanitized(const check::SubjectInfo& ordinary, const std::vector<subjects::Program>& programs,
            const check::Catalog& catalog);

  /// With the operations that the subject defines.
  [[nodiscard]] const check::Catalog& catalog() const { return children_.front().catalog(); }

  [[nodiscard]] const subjects::Program& program_of(const check::Target& target) const {
    return programs_[place_of(target)];
  }

  [[nodiscard]] const check::SubjectInfo& info() const override { return info_; }
  [[nodiscard]] std::vector<std::string> troubles() const override;

  std::vector<check::Reply> run(const check::Target& target,
                                std::span<const check::Record> inputs) override {
    return children_[place_of(target)].run(target, inputs);
  }

 private:
  [[nodiscard]] std::size_t place_of(const check::Target& target) const;

  std::vector<subjects::Program> programs_;
  std::deque<subjects::InChild> children_;
  check::SubjectInfo info_;
};

}  // namespace plumbline::fuzz
