// Words the notes of a result: how each subject was built, what was fixed since the baseline, and
// which built-in functions of a shader's device are inaccurate.

#include <fmt/format.h>

#include <algorithm>

#include "format/members.hpp"
#include "report/content/harm.hpp"
#include "report/content/readers.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace format;

std::string effect_text(const Json& remark) {
  const std::string harm = harm_text(remark);
  if (text_at(remark, "class") != "inaccurate" || harm.empty()) {
    return "it " + text_at(remark, "symptom") + (harm.empty() ? "" : ", up to " + harm);
  }

  // An angle does not show that a quaternion has lost its length.
  const std::string field = optional_text(remark, "field");
  const Json* got = member(remark, "got").find(field);
  const bool is_turn =
      text_at(member(remark, "harm"), "unit") == "degrees" && got != nullptr && !got->items.empty();
  return fmt::format("{} is off by up to {}{}", field, harm,
                     is_turn ? ", and a component by up to " +
                                   error_size_text(optional_number(remark, "worst_error"))
                             : "");
}

std::string device_note(const Json& subject) {
  const Json& device = object_at(subject, "device");
  const auto either = [&](std::string_view key, const char* yes, const char* no) {
    return is_set(device, key) ? yes : no;
  };
  return fmt::format(
      "{} ran on {}, {}, with the driver {}. It {} subnormals, {} a * b + c, and {}.",
      text_at(subject, "name"), text_at(device, "name"), either("gpu", "a GPU", "which is no GPU"),
      text_at(device, "driver"), either("flushes_subnormals", "flushes", "keeps"),
      either("fuses", "fuses", "does not fuse"),
      either("reorders", "reorders sums", "keeps the order of sums"));
}

/// An older result counts `kind` among the untested outputs, though the numbers show it. Empty if
/// the note names no other.
std::string without_kind(std::string note) {
  constexpr std::string_view gave = " never gave ";
  constexpr std::string_view kind = "kind, ";
  const std::size_t at = note.find(std::string(gave).append(kind));
  if (at == std::string::npos) {
    return note;
  }
  note.erase(at + gave.size(), kind.size());
  return note.substr(at + gave.size()).starts_with("so that ") ? "" : note;
}

}  // namespace

std::string built_in_remark(const Json& remark) {
  const Json& measured = object_at(remark, "measured");
  const std::string function = optional_text(remark, "function");
  const double ulps = optional_number(measured, "ulps");
  return fmt::format(
      "Remark on {} {} {}: the device's {} is off by up to {} ({} ulps, in {}). In {} that would "
      "pass with accurate built-ins, {}.",
      text_at(remark, "subject"), text_at(remark, "op") + (function.empty() ? "" : "/" + function),
      text_at(remark, "type"), text_at(remark, "name"),
      error_size_text(optional_number(measured, "error")),
      ulps > 1e6 ? "over a million" : amount_text(ulps, check::Unit::none),
      text_at(measured, "call"), plural(count_at(remark, "count"), "case"), effect_text(remark));
}

std::vector<std::string> notes_of(const Json& result) {
  std::vector<std::string> notes;
  for (const Json& subject : items_at(result, "subjects")) {
    const auto state = [&](std::string_view key) { return is_set(subject, key) ? "on" : "off"; };
    if (subject.find("version") != nullptr) {
      notes.push_back(text_at(subject, "name") + " is version " + text_at(subject, "version") +
                      ".");
    }
    if (subject.find("device") != nullptr) {
      notes.push_back(device_note(subject));
    }
    if (subject.find("compiler") != nullptr) {
      notes.push_back(
          fmt::format("{} was built by {}: fast-math {}, fused multiply-add {}, flush-to-zero {}.",
                      text_at(subject, "name"), text_at(subject, "compiler"), state("fast_math"),
                      state("fused_multiply_add"), state("flush_to_zero")));
    }
  }
  for (const Json& fixed : items_at(result, "fixed")) {
    notes.push_back(fmt::format("Fixed since the baseline: {} {} ({})", text_at(fixed, "subject"),
                                text_at(fixed, "symptom"), text_at(fixed, "id")));
  }

  const std::vector<std::string> not_tested = texts_at(result, "not_tested");
  for (std::string& note : texts_at(result, "notes")) {
    if (std::ranges::find(not_tested, note) == not_tested.end()) {
      notes.push_back(without_kind(std::move(note)));
    }
  }
  std::erase(notes, "");
  return notes;
}

}  // namespace plumbline::report
