#include "subjects/composite.hpp"

#include <algorithm>

namespace plumbline::subjects {

using namespace check;

Composite::Composite(std::vector<std::unique_ptr<Subject>> parts)
    : parts_(std::move(parts)), info_(parts_.front()->info()) {
  std::vector<Target>& targets = info_.targets;
  for (const auto& part : parts_) {
    for (const Target& target : part->info().targets) {
      if (std::find(targets.begin(), targets.end(), target) == targets.end()) {
        targets.push_back(target);
      }
    }
  }
}

std::vector<std::string> Composite::troubles() const {
  std::vector<std::string> all;
  for (const auto& part : parts_) {
    const std::vector<std::string> own = part->troubles();
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

std::vector<Reply> Composite::run(const Target& target, std::span<const Record> inputs) {
  const auto offering = [&](const auto& part) { return part->offers(target); };
  return (*std::find_if(parts_.begin(), parts_.end(), offering))->run(target, inputs);
}

void Composite::withdraw(const std::function<bool(const Target&)>& unwanted) {
  std::erase_if(info_.targets, unwanted);
}

}  // namespace plumbline::subjects
