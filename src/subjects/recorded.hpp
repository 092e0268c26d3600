// The subject whose replies are in the user's cases. The engine takes them from there.
#pragma once

#include "format/cases.hpp"

namespace plumbline::subjects {

/// It offers the functions that the file has shown so far.
class Recorded : public check::Subject {
 public:
  explicit Recorded(const check::Catalog& catalog);

  /// Call it with all that the reader gives, while no case is being judged. Throws InputError.
  void learn(const format::CaseReader& reader, const std::optional<format::StoredCase>& stored);

  /// The operations and types that the program has no function for, if it was given such cases.
  [[nodiscard]] std::vector<check::Target> unbound() const;

  /// What the file says was not checked, a sentence each.
  [[nodiscard]] std::vector<std::string> notes() const;

  [[nodiscard]] const check::SubjectInfo& info() const override { return info_; }
  [[nodiscard]] std::vector<std::string> troubles() const override;

  std::vector<check::Reply> run(const check::Target&,
                                std::span<const check::Record> inputs) override {
    return {inputs.size(), {check::Reply::Status::declined, {}, "this case was not recorded"}};
  }

 private:
  const check::Catalog& catalog_;
  check::SubjectInfo info_;
  format::AnswersFrame frame_;

  /// The subject that wrote the answers, if the file has its greeting.
  check::SubjectInfo program_;
};

}  // namespace plumbline::subjects
