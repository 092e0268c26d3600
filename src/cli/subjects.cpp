#include "cli/subjects.hpp"

#include <algorithm>

#include "check/errors.hpp"
#include "properties/catalog.hpp"
#include "subjects/in_process.hpp"

namespace plumbline::cli {
namespace {

using namespace check;

std::unique_ptr<Subject> open_subject(const std::string& name) {
  constexpr std::array<std::string_view, 3> names{"plumbline", "textbook", "oracle"};
  constexpr std::array makers{subjects::ours, subjects::textbook, subjects::oracle_subject};
  return std::make_unique<subjects::InProcess>(
      makers[look_up(name, names, "subject")](properties::catalog()));
}

}  // namespace

std::vector<std::unique_ptr<Subject>> open_subjects(const Arguments& arguments) {
  std::vector<std::unique_ptr<Subject>> opened;
  for (const std::string& name : arguments.subjects) {
    opened.push_back(open_subject(name));
  }
  if (opened.empty()) {
    opened.push_back(open_subject("plumbline"));
  }

  // Rows and finding ids go by the name.
  for (auto subject = opened.begin(); subject != opened.end(); ++subject) {
    const std::string& name = (*subject)->info().name;
    if (std::any_of(opened.begin(), subject,
                    [&](const auto& other) { return other->info().name == name; })) {
      throw InputError("two subjects are called " + quote(name) + "; name each once");
    }
  }
  return opened;
}

}  // namespace plumbline::cli
