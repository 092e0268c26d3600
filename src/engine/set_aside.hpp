// What a baseline holds of subjects' own operations that this run does not have, or has with other
// fields. Such cases cannot be read, so they stay in the file as they are.
#pragma once

#include <string>
#include <vector>

#include "check/judge/result.hpp"
#include "format/json.hpp"

namespace plumbline::engine {

/// Adds the member `fields` to an entry or a record, if a subject has defined the operation.
void add_fields(format::Json& stored, const check::Operation& op);

class SetAside {
 public:
  enum class Shelf : bool { findings, functions };

  explicit SetAside(check::Catalog catalog = {}) : catalog_(std::move(catalog)) {}

  /// Keeps it and returns true, unless the catalog can read it. Throws InputError.
  bool take(const format::Json& stored, Shelf shelf);

  [[nodiscard]] bool empty() const { return items_.empty(); }

  /// A note for each function whose fields have changed, and a loss for each that has gone.
  void report(check::Result& result) const;

  /// Adds what the result has neither replaced nor accepted as lost.
  void add_kept(const check::Result& result, Shelf shelf, format::Json& list) const;

  /// The user's reason for the finding of this id, or null.
  [[nodiscard]] const format::Json* reason_for(const std::string& id) const;

 private:
  struct Item {
    format::Json stored;
    Shelf shelf;
    std::string subject;

    /// Its operation has only a name.
    check::Target target;
  };

  [[nodiscard]] bool asks_for_all(const check::Result& result, check::Type type) const;

  check::Catalog catalog_;
  std::vector<Item> items_;
};

}  // namespace plumbline::engine
