#include "report/subjects.hpp"

#include <algorithm>
#include <filesystem>

#include "format/state.hpp"

namespace plumbline::report {
namespace {

using format::Json;

/// Judged by the words alone, so that it is the same on every machine.
std::string source_of(const check::SubjectInfo& subject) {
  const std::vector<std::string>& words = subject.arguments;
  const auto mark = std::find(words.begin(), words.end(), "--");
  const auto first = mark == words.end() ? words.end() - (words.empty() ? 0 : 1) : mark + 1;

  // A script comes after its interpreter and that one's options.
  const auto file = std::find_if(first, words.end(), [](const std::string& word) {
    const std::string extension = std::filesystem::path(word).extension().string();
    return !word.starts_with('-') &&
           extension.find_first_not_of(".0123456789") != std::string::npos;
  });
  if (file != words.end()) {
    return *file;
  }
  return mark != words.end() && first != words.end() ? *first : "";
}

}  // namespace

Json subject_json(const check::SubjectInfo& subject) {
  Json object = Json::object();
  object.add("name", Json::of(subject.name)).add("assumes_unit", Json::flag(subject.assumes_unit));
  if (const std::string source = source_of(subject); !source.empty()) {
    object.add("source", Json::of(source));
  }
  if (!subject.version.empty()) {
    object.add("version", Json::of(subject.version));
  }
  format::add_build(object, subject.build);
  format::add_device(object, subject.device);
  return object;
}

}  // namespace plumbline::report
