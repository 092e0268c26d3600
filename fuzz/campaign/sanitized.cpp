#include "fuzz/campaign/sanitized.hpp"

#include "check/model/errors.hpp"

namespace plumbline::fuzz {

Sanitized::Sanitized(const check::SubjectInfo& ordinary,
                     const std::vector<subjects::Program>& programs, const check::Catalog& catalog)
    : programs_(programs), info_(ordinary) {
  for (const subjects::Program& program : programs) {
    children_.emplace_back(program, ordinary.arguments, catalog);
  }
  for (const check::Target& target : ordinary.targets) {
    if (place_of(target) == children_.size()) {
      throw check::RunError(ordinary.name + " has no " + name_of(target) + " when clang builds it");
    }
  }

  info_.arguments.emplace_back("--sanitize");
  info_.build = ordinary.build ? children_.front().info().build : std::nullopt;
}

std::size_t Sanitized::place_of(const check::Target& target) const {
  const auto child = std::find_if(children_.begin(), children_.end(),
                                  [&](const Subject& subject) { return subject.offers(target); });
  return static_cast<std::size_t>(child - children_.begin());
}

std::vector<std::string> Sanitized::troubles() const {
  std::vector<std::string> all;
  for (const subjects::InChild& child : children_) {
    const std::vector<std::string> more = child.troubles();
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

}  // namespace plumbline::fuzz
