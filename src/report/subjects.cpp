#include "report/subjects.hpp"

#include <fmt/core.h>

#include "report/text.hpp"

namespace plumbline::report {

using format::Json;

Json subject_json(const check::SubjectInfo& subject) {
  Json object = Json::object();
  object.add("name", Json::of(subject.name)).add("assumes_unit", Json::flag(subject.assumes_unit));
  if (const auto& build = subject.build) {
    object.add("compiler", Json::of(build->compiler))
        .add("fast_math", Json::flag(build->fast_math))
        .add("fused_multiply_add", Json::flag(build->fused_multiply_add))
        .add("flush_to_zero", Json::flag(build->flush_to_zero));
  }
  return object;
}

std::string builds_text(const check::Result& result) {
  const auto state = [](bool on) { return on ? "on" : "off"; };

  std::string text;
  for (const check::SubjectInfo& subject : result.subjects) {
    if (const auto& build = subject.build) {
      text += fmt::format(
          "{} was built by {}: fast-math {}, fused multiply-add {}, flush-to-zero {}.\n",
          printable(subject.name), printable(build->compiler), state(build->fast_math),
          state(build->fused_multiply_add), state(build->flush_to_zero));
    }
  }
  return text;
}

}  // namespace plumbline::report
