// The subject `recorded`, whose replies are the `out` members of a file of cases. The engine reads
// those itself. This class only describes the program that wrote them, as far as the file says.
#pragma once

#include "format/cases.hpp"

namespace plumbline::subjects {

/// It offers the functions that the file has shown so far.
class Recorded : public check::Subject {
 public:
  explicit Recorded(const check::Catalog& catalog);

  /// Call it after every read, also the last, while no case is being judged. Throws InputError.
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
