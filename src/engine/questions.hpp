// The two kinds of question that probe.hpp asks. docs/formats.md has the form of the answers.
#pragma once

#include "check/judge/result.hpp"
#include "check/model/subject.hpp"
#include "format/json.hpp"

namespace plumbline::engine {

/// A sample costs two oracle calls for each input number, and a cell of a map one for the case.
inline constexpr std::size_t most_probed_numbers = 128;

/// Thrown if the subject crashes or hangs on a question.
struct Lost {};

inline void require_alive(const check::Reply& reply) {
  using Status = check::Reply::Status;
  if (reply.status == Status::crashed || reply.status == Status::hung) {
    throw Lost();
  }
}

/// The subject's decision and the right one, on a square of inputs around a finding's case. Null
/// if the case has no two numbers that can move.
format::Json neighbours_json(check::Subject& subject, const check::Row& row,
                             const check::Finding& finding);

/// A trial's error beside its nearness to degeneracy. Null unless it was the size of the error that
/// decided the trial.
format::Json sample_json(const check::Row& row, const check::Trial& trial, bool terse);

/// The same on new cases from every regime, so that they are the same in each shard.
format::Json samples_json(check::Subject& subject, const check::Row& row, std::uint64_t seed);

}  // namespace plumbline::engine
