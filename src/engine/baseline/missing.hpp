// Findings of the class `missing`: a function of the baseline is no longer bound, declines cases
// that it answered, or leaves out an output that it gave. Without them, deleting code would pass.
#pragma once

#include <span>

#include "engine/baseline/case_records.hpp"

namespace plumbline::engine {

/// A subject's name and one of its functions.
using SubjectFunction = std::pair<std::string, check::Target>;

/// Whether the function was asked some cases, and gave no reply that could be judged.
bool answered_nothing(const check::Row& row);

/// The loss of a function that answers no case at all.
check::Loss no_answer_loss(const check::Row& row);

/// Tries the cases of the record, which may be null, or else a few from every regime.
bool answers_a_drawn_case(const check::Judge& judge, const check::CaseRecord* drawn);

/// Whether `result.losses` has the function as no longer bound, or as answering no case.
bool is_gone(const check::Result& result, const std::string& subject, const check::Target& target);

/// `with_entries` are the functions that have known findings. `silent` has the id of
/// `no_answer_loss` for each function that also declined the baseline's stored cases. `whole_run`
/// is as in Baseline::compare.
std::vector<check::Loss> losses_of(const check::Result& result, const CaseRecords& records,
                                   std::span<const SubjectFunction> with_entries,
                                   std::span<const std::string> silent, bool whole_run);

}  // namespace plumbline::engine
