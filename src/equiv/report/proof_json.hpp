// A proof as JSON. The result and the shards store this form, and the notes are made from it.
#pragma once

#include "equiv/report/world_units.hpp"
#include "equiv/summary.hpp"
#include "prove/prover.hpp"

namespace plumbline::equiv {

format::Json input_json(const check::Target& target, const check::Record& in);
format::Json output_json(const check::Target& target, const check::Record& out);

/// The member `proof` of a row.
format::Json proof_json(const check::Target& target, const Scale& scale,
                        const prove::RangeProof& proof);

/// An item of its `compared`. `range` is in steps.
format::Json comparison_json(std::string_view other, const Scale& scale,
                             std::optional<Number> range, const prove::Comparison& comparison);

/// The sentences that state the summary's proof, or why it has none.
void note_proof(const FunctionSummary& summary, std::vector<std::string>& notes);

inline constexpr std::string_view difference_check = "equivalence";

}  // namespace plumbline::equiv
