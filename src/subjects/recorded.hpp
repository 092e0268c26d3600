// The subject whose replies are the `out` of the user's cases. The engine takes them from there.
#pragma once

#include "check/model/subject.hpp"

namespace plumbline::subjects {

class Recorded : public check::Subject {
 public:
  explicit Recorded(const check::Catalog& catalog) {
    info_.name = check::recorded_subject;
    info_.arguments = {info_.name};
    info_.terse = true;
    info_.recorded = true;
    for (const check::Operation& op : catalog.operations()) {
      for (const check::Type type : op.types) {
        info_.targets.push_back({&op, type, {}});
      }
    }
  }

  [[nodiscard]] const check::SubjectInfo& info() const override { return info_; }

  std::vector<check::Reply> run(const check::Target&,
                                std::span<const check::Record> inputs) override {
    return {inputs.size(), {check::Reply::Status::declined, {}, "this case was not recorded"}};
  }

 private:
  check::SubjectInfo info_;
};

}  // namespace plumbline::subjects
