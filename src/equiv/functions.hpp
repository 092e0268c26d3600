// What grids, searches and proofs share: which functions run, how a reply is judged, and how the
// results are put together.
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

/// Whether the case was not sent, because the subject had crashed or hung too often.
bool was_not_asked(const check::Reply& reply);

/// Shrinks a failure through inputs that are whole multiples of `step`, up to `limit` in size.
check::Trial shrunk(const Function& function, check::Trial failure, Number step, Number limit);

/// Adds the row, if it has cases, and the findings.
void add_to_result(const Function& function, check::Row row, std::vector<check::Finding> findings,
                   check::Result& result);

/// Adds the subjects and the seed.
check::Result finished(check::Result result, Subjects subjects, const Options& options);

/// Reports that so many more inputs have been tried.
using Advance = std::function<void(std::size_t inputs)>;

/// Fills in the summary of one function, and a result with its row and findings.
using Examine = std::function<void(const Function&, const Options&, FunctionSummary&,
                                   check::Result&, const Advance&)>;

/// Examines each chosen function and its float version, on all cores. `step` names the work.
Run examine_each(Subjects subjects, const Options& options, std::string_view step,
                 const Examine& examine);

}  // namespace plumbline::equiv
