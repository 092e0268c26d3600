// Reads a file of cases, with the extra lines that a file of offline answers has.
#include <algorithm>
#include <iostream>
#include <utility>

#include "check/model/errors.hpp"
#include "format/cases.hpp"
#include "format/files.hpp"
#include "format/members.hpp"

namespace plumbline::format {
namespace {

using namespace check;

/// A case has about six neighbours for each function. More pile up only if cases were filtered out.
constexpr std::size_t most_waiting_neighbours = 1024;

/// A key that seems to hold the expected answer, in a case that has no `out`.
const std::string* answer_key(const Json& object, const Operation& op) {
  constexpr auto usual = std::to_array<std::string_view>(
      {"answer", "expect", "expected", "output", "outputs", "result", "want"});
  const auto names_output = [&](const std::string& key) { return has_output(op, key); };

  for (std::size_t i = 0; i < object.keys.size() && object.find("out") == nullptr; ++i) {
    const std::string& key = object.keys[i];
    const std::vector<std::string>& inner = object.items[i].keys;
    if (std::count(usual.begin(), usual.end(), lower_case(key)) != 0 || names_output(key) ||
        (key != "in" && !inner.empty() && std::ranges::all_of(inner, names_output))) {
      return &key;
    }
  }
  return nullptr;
}

}  // namespace

CaseReader::CaseReader(const std::string& path, const Catalog& catalog, Warn warn)
    : file_(path == "-" ? std::ifstream() : open_file(path)),
      stream_(path == "-" ? std::cin : file_),
      name_(path == "-" ? "standard input" : path),
      catalog_(catalog),
      warn_(std::move(warn)) {}

CaseReader::CaseReader(std::istream& input, std::string name, const Catalog& catalog)
    : stream_(input), name_(std::move(name)), catalog_(catalog) {}

std::string CaseReader::place() const { return name_ + ":" + std::to_string(stream_.line()); }

/// Other keys are the user's own, so none is refused. But ignoring one that was meant as a field
/// changes the case, or leaves an expected answer unchecked.
void CaseReader::warn_of_restyled(const Json& object, const Operation& op) {
  const auto warn_of = [&](const std::string* key, const std::string& path, std::string_view name) {
    if (key != nullptr && warned_of_.insert(path + std::string(name)).second) {
      warn_(place() + ": " + path + quote(*key) + " is ignored; is it meant to be " + quote(name) +
            "?");
    }
  };
  const auto look_for = [&](const Json& parent, const std::string& path, std::string_view name) {
    warn_of(restyled_key(parent, name), path, name);
  };

  for (const Field& field : op.inputs) {
    look_for(member(object, "in"), "in: ", field.name);
  }
  look_for(object, "", "out");
  warn_of(answer_key(object, op), "", "out");
  if (const Json* out = object.find("out")) {
    for (const Field& field : op.outputs) {
      look_for(*out, "out: ", field.name);
    }
  }
}

bool CaseReader::take_frame_line(const Json& object) {
  if (object.find("op") != nullptr) {
    return false;
  }
  if (frame_.open && object.find("end") != nullptr) {
    frame_.unbound += count_at(object, "unbound");
    frame_.open = false;
    return true;
  }
  if (object.find("plumbline") == nullptr) {
    return false;
  }

  // Files of answers may be joined, if one report can describe them all.
  if (!frame_.greeting.empty() && frame_.greeting != object.dump()) {
    throw InputError("the answers of another program or build start here; audit each by itself");
  }
  frame_.greeting = object.dump();
  frame_.cut_short = frame_.cut_short || frame_.open;
  frame_.open = true;
  return true;
}

StoredCase CaseReader::read_line(const Json& object) const {
  return frame_.open ? read_answered_case(object, catalog_) : read_case(object, catalog_);
}

bool CaseReader::take_neighbour(const Json& object) {
  if (!is_set(object, neighbour_key)) {
    return false;
  }
  if (neighbours_.size() == most_waiting_neighbours) {
    neighbours_.pop_front();
  }
  const StoredCase stored = read_line(object);
  neighbours_.push_back({stored.content, stored.recorded_reply()});
  return true;
}

std::vector<Neighbour> CaseReader::neighbours_of(const Target& target) {
  const auto is_own = [&](const Neighbour& n) { return n.asked.target == target; };
  std::vector<Neighbour> own;
  std::copy_if(neighbours_.begin(), neighbours_.end(), std::back_inserter(own), is_own);
  std::erase_if(neighbours_, is_own);
  return own;
}

const Json* CaseReader::opening_greeting() {
  try {
    read_ahead_ = stream_.next();
  } catch (const InputError& error) {
    throw InputError(place() + ": " + error.what());
  }
  const bool greets = read_ahead_ && read_ahead_->find("op") == nullptr &&
                      read_ahead_->find("plumbline") != nullptr;
  return greets ? &*read_ahead_ : nullptr;
}

std::optional<StoredCase> CaseReader::next() {
  try {
    std::optional<Json> object = read_ahead_ ? std::exchange(read_ahead_, {}) : stream_.next();
    while (object && (take_frame_line(*object) || take_neighbour(*object))) {
      object = stream_.next();
    }
    if (!object) {
      frame_.cut_short = frame_.cut_short || frame_.open;
      return std::nullopt;
    }

    StoredCase stored = read_line(*object);
    stored.neighbours = neighbours_of(stored.content.target);
    if (warn_) {
      warn_of_restyled(*object, *stored.content.target.op);
    }
    const Json* note = object->find("note");
    stored.origin = place() + (note != nullptr ? " " + note->description() : "");
    return stored;
  } catch (const InputError& error) {
    throw InputError(place() + ": " + error.what());
  }
}

}  // namespace plumbline::format
