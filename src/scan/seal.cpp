#include "scan/seal.hpp"

#include <fmt/format.h>

#include "check/model/names.hpp"

namespace plumbline::scan {
namespace {

constexpr std::string_view seal_words =
    "\n// `scan --write` replaces this file only while it has this hash: ";

}  // namespace

std::string sealed(const std::string& text) {
  return fmt::format("{}{}{:016x}\n", text, seal_words, check::stable_hash(text));
}

bool has_been_edited(std::string text) {
  std::erase(text, '\r');
  return !text.empty() && text != sealed(text.substr(0, text.rfind(seal_words)));
}

}  // namespace plumbline::scan
