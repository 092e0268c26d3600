#include "engine/baseline/unreadable.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <sstream>

#include "engine/baseline/missing.hpp"
#include "format/members.hpp"
#include "format/records.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using format::Json;

std::string fields_text(const Operation& op) {
  // A stored case may be outside a new range, and must not pass for one that has been fixed.
  std::ostringstream ranges;
  for (const Field& input : op.inputs) {
    if (std::isfinite(input.range.low) || std::isfinite(input.range.high)) {
      ranges << ", " << input.name << " from " << input.range.low << " to " << input.range.high;
    }
  }
  return format::layout_of(op.inputs) + ranges.str() + " -> " + format::layout_of(op.outputs);
}

/// An operation with only a name. It lives for ever, since a Loss that points to it may outlive the
/// baseline.
const Operation* operation_called(const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, Operation> operations;
  const std::lock_guard lock(mutex);
  auto& [lasting_name, op] = *operations.try_emplace(name).first;
  op.name = lasting_name;
  return &op;
}

/// Null if the run has no function of that name.
const Row* namesake_in(const Result& result, const std::string& subject, const Target& target) {
  const auto row = std::ranges::find_if(result.rows, [&](const Row& r) {
    return r.subject == subject && is_same_name(r.target.op->name, target.op->name) &&
           r.target.type == target.type && r.target.function == target.function;
  });
  return row == result.rows.end() ? nullptr : &*row;
}

}  // namespace

void add_fields(Json& stored, const Operation& op) {
  if (op.defined_as) {
    stored.add("fields", Json::of(fields_text(op)));
  }
}

bool UnreadableItems::keep_if_unreadable(const Json& stored, List from) {
  if (stored.find("fields") == nullptr) {
    return false;
  }
  const Json& named = from == List::findings ? format::object_at(stored, "case") : stored;
  const std::string& name = format::text_at(named, "op");
  const auto can_read = [&](const Operation& op) {
    return is_same_name(op.name, name) && fields_text(op) == format::text_at(stored, "fields");
  };
  if (std::ranges::any_of(catalog_.operations(), can_read)) {
    return false;
  }

  if (from == List::findings) {
    format::text_at(stored, "id");
  }
  const auto type =
      static_cast<Type>(look_up(format::text_at(named, "type"), type_names(), "type"));
  items_.push_back({stored,
                    from,
                    format::text_at(stored, "subject"),
                    {operation_called(name), type, format::optional_text(named, "function")}});
  return true;
}

/// No option can name an operation that is not in the catalog. So it counts as missing only in a
/// run that leaves no operation out.
bool UnreadableItems::asks_for_all(const Result& result, Type type) const {
  const auto is_chosen = [&](const Operation& op) {
    return !op.has_type(type) ||
           std::count(result.chosen.begin(), result.chosen.end(), Target{&op, type, {}}) != 0;
  };
  return std::ranges::all_of(catalog_.operations(), is_chosen);
}

void UnreadableItems::report(Result& result) const {
  for (auto item = items_.begin(); item != items_.end(); ++item) {
    const auto is_same = [&](const Item& other) {
      return other.subject == item->subject && other.target == item->target;
    };
    const auto is_its_subject = [&](const SubjectInfo& info) { return info.name == item->subject; };
    if (std::any_of(items_.begin(), item, is_same)) {
      continue;
    }

    if (const Row* row = namesake_in(result, item->subject, item->target)) {
      result.notes.push_back("The fields of " + item->subject + " " + name_of(row->target) +
                             " have changed, so the baseline's cases for it were not used. They "
                             "are of " +
                             format::text_at(item->stored, "fields") +
                             ". --update-baseline replaces them.");
    } else if (std::ranges::any_of(result.subjects, is_its_subject) &&
               asks_for_all(result, item->target.type)) {
      result.losses.push_back(
          {item->subject, item->target, "bound", "is in the baseline, but is no longer defined"});
    }
  }
}

void UnreadableItems::add_kept(const Result& result, List from, Json& list) const {
  for (const Item& item : items_) {
    const Row* row = namesake_in(result, item.subject, item.target);
    const bool replaced = row != nullptr && row->counts.judged() != 0;
    if (item.from == from && !replaced && !is_gone(result, item.subject, item.target)) {
      list.items.push_back(item.stored);
    }
  }
}

const Json* UnreadableItems::reason_for(const std::string& id) const {
  const auto item = std::ranges::find_if(items_, [&](const Item& i) {
    return i.from == List::findings && format::text_at(i.stored, "id") == id;
  });
  return item == items_.end() ? nullptr : item->stored.find("reason");
}

}  // namespace plumbline::engine
