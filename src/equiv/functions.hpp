// What the grids and the search share: which functions run, and how their results are put together.
#pragma once

#include "engine/tally.hpp"
#include "equiv/equiv.hpp"

namespace plumbline::equiv {

struct Function {
  check::Subject* subject;
  check::Target target;

  [[nodiscard]] const std::string& owner() const { return subject->info().name; }

  /// The same function in another type. The float version of an own one has its own operation.
  [[nodiscard]] Function in(check::Type type) const;
};

/// By subject, then in the order of the catalog. With `against`, a function that lacks that version
/// is left out, with a note.
std::vector<Function> chosen_functions(Subjects subjects, const Options& options,
                                       std::vector<std::string>& notes);

/// Under the exact contract, and with no relation: only the reply itself is judged.
check::Trial judged(const Function& function, check::Record in, check::Reply reply);

/// Whether it stands in for the reply of a subject that was given up on.
bool was_not_asked(const check::Reply& reply);

Number largest_coordinate(std::span<const Number> coordinates);

/// Shrinks a failure through inputs that are whole multiples of `step`, up to `limit` in size.
check::Trial shrunk(const Function& function, check::Trial failure, Number step, Number limit);

/// Adds the row, if it has cases, and the findings.
void add_to_result(const Function& function, check::Row row, std::vector<check::Finding> findings,
                   check::Result& result);

/// Adds the subjects and the seed.
check::Result finished(check::Result result, Subjects subjects, const Options& options);

}  // namespace plumbline::equiv
