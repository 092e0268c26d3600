// A proof as the JSON result has it. Shards hand it on in this form, and the notes are made from
// it.
#pragma once

#include "equiv/study.hpp"
#include "equiv/world.hpp"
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

/// As the subject's integer. Empty if there is no proof.
std::optional<Number> proved_range(const Study& study);

/// The sentences that state the study's proof, or why it has none.
void note_proof(const Study& study, std::vector<std::string>& notes);

/// A finding for each function that differs from its float version where no oracle blames it.
std::vector<check::Loss> differences_in(const std::vector<Study>& studies);

inline constexpr std::string_view difference_check = "equivalence";

}  // namespace plumbline::equiv
