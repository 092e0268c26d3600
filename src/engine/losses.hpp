// What the functions of a baseline did and no longer do: be bound, answer, or give an output.
#pragma once

#include <span>

#include "engine/case_records.hpp"

namespace plumbline::engine {

/// A subject's name and one of its functions.
using Listed = std::pair<std::string, check::Target>;

/// Whether the function was asked some cases, and gave no reply that could be judged.
bool answered_nothing(const check::Row& row);

/// The loss of a function that answers no case at all.
check::Loss silence_of(const check::Row& row);

/// Tries the cases of the record, which may be null, or else a few from every regime.
bool answers_a_drawn_case(const check::Judge& judge, const check::CaseRecord* drawn);

/// Whether `result.losses` has the function as no longer bound, or as answering no case.
bool is_gone(const check::Result& result, const std::string& subject, const check::Target& target);

/// `with_entries` are the functions that have known findings. `silent` has the id of `silence_of`
/// for each that declined the baseline's cases too. `whole_run` is as in Baseline::compare.
std::vector<check::Loss> losses_of(const check::Result& result, const CaseRecords& records,
                                   std::span<const Listed> with_entries,
                                   std::span<const std::string> silent, bool whole_run);

}  // namespace plumbline::engine
