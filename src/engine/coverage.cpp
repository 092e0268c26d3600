#include "engine/coverage.hpp"

#include <algorithm>

namespace plumbline::engine {
namespace {

using namespace check;

void note_row(const Row& row, std::vector<std::string>& notes) {
  const std::string name = row.subject + " " + name_of(row.target);
  if (row.declined != 0) {
    notes.push_back(name + " declined " + std::to_string(row.declined) +
                    " cases: " + quote(row.decline_reason) + ".");
  }

  std::vector<std::string_view> left_out;
  for (std::size_t field = 0; field < row.target.op->outputs.size(); ++field) {
    if (((row.fields_due & ~row.fields_given) >> field & 1U) != 0) {
      left_out.push_back(row.target.op->outputs[field].name);
    }
  }
  if (!left_out.empty()) {
    notes.push_back(name + " never gave " + check::join(left_out, ", ") +
                    ", so that was not tested.");
  }
}

}  // namespace

std::vector<std::string> gaps_of(const SubjectInfo& subject, const std::vector<Row>& rows) {
  std::vector<std::string> notes;
  bool stable = false;
  for (const Row& row : rows) {
    if (row.subject == subject.name) {
      note_row(row, notes);
      stable = stable || row.contract.standard == Standard::stable;
    }
  }

  if (stable) {
    notes.push_back(
        subject.name +
        " was not tested on input outside its world, or on degenerate input such as a zero "
        "direction or a NaN. --contract exact tests those.");
  }
  return notes;
}

}  // namespace plumbline::engine
