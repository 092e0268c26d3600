// The entries and records of a baseline whose cases this run cannot read.
//
// A subject may define operations of its own, so a baseline stores the `fields` of each with its
// cases. If the run has no operation with that name and those fields, the item stays in the file as
// it is, until an update replaces it. The user's reason survives that if the finding's id does.
#pragma once

#include <string>
#include <vector>

#include "check/judge/result.hpp"
#include "format/json.hpp"

namespace plumbline::engine {

/// Adds the member `fields` to an entry or a record, if a subject has defined the operation.
void add_fields(format::Json& stored, const check::Operation& op);

class UnreadableItems {
 public:
  /// The member of the baseline that an item is from.
  enum class List : bool { findings, functions };

  explicit UnreadableItems(check::Catalog catalog = {}) : catalog_(std::move(catalog)) {}

  /// Keeps the item and returns true, unless the catalog can read it. Throws InputError.
  bool keep_if_unreadable(const format::Json& stored, List from);

  [[nodiscard]] bool empty() const { return items_.empty(); }

  /// A note for each function whose fields have changed, and a loss for each that has gone.
  void report(check::Result& result) const;

  /// Adds what the result has neither replaced nor accepted as lost.
  void add_kept(const check::Result& result, List from, format::Json& list) const;

  /// The user's reason for the finding of this id, or null.
  [[nodiscard]] const format::Json* reason_for(const std::string& id) const;

 private:
  struct Item {
    format::Json stored;
    List from;
    std::string subject;

    /// Its operation has only a name.
    check::Target target;
  };

  [[nodiscard]] bool asks_for_all(const check::Result& result, check::Type type) const;

  check::Catalog catalog_;
  std::vector<Item> items_;
};

}  // namespace plumbline::engine
