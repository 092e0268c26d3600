// Presents several subjects as one, such as the float and the double build of a library.
#pragma once

#include <memory>

#include "check/model/subject.hpp"

namespace plumbline::subjects {

/// It has the name and version of its first part. A case goes to the first part with its function.
class Composite : public check::Subject {
 public:
  explicit Composite(std::vector<std::unique_ptr<check::Subject>> parts);

  [[nodiscard]] const check::SubjectInfo& info() const override { return info_; }
  [[nodiscard]] std::vector<std::string> troubles() const override;
  std::vector<check::Reply> run(const check::Target& target,
                                std::span<const check::Record> inputs) override;

  /// Stops offering the functions for which `unwanted` is true.
  void withdraw(const std::function<bool(const check::Target&)>& unwanted);

 private:
  std::vector<std::unique_ptr<check::Subject>> parts_;
  check::SubjectInfo info_;
};

}  // namespace plumbline::subjects
