#include "fuzz/campaign/sanitized.hpp"

#include "check/errors.hpp"
#include "properties/catalog.hpp"

namespace plumbline::fuzz {

Sanitized::Sanitized(const check::SubjectInfo& ordinary, subjects::Program program)
    : program_(std::move(program)), child_(program_, {}, properties::catalog()), info_(ordinary) {
  for (const check::Target& target : ordinary.targets) {
    if (!child_.offers(target)) {
      throw check::RunError(ordinary.name + " has no " + name_of(target) + " when clang builds it");
    }
  }
  info_.arguments.emplace_back(sanitize_option);
  info_.build = ordinary.build ? child_.info().build : std::nullopt;
}

}  // namespace plumbline::fuzz
