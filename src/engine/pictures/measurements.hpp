// The two measurements for pictures: a map of a wrong decision, and samples of an error.
#pragma once

#include "check/judge/result.hpp"
#include "check/model/subject.hpp"
#include "format/json.hpp"

namespace plumbline::engine {

/// Longer cases are not measured, since a sample costs two oracle calls for each input number.
inline constexpr std::size_t most_measured_numbers = 128;

/// Thrown if the subject crashes or hangs during a measurement.
struct SubjectDied {};

inline void require_alive(const check::Reply& reply) {
  using Status = check::Reply::Status;
  if (reply.status == Status::crashed || reply.status == Status::hung) {
    throw SubjectDied();
  }
}

/// The subject's decision and the right one, on a square of inputs around a finding's case. Null
/// if the case has no two numbers that can move.
///
/// `x` and `y` have the `name` of an input number, its value `at` and its `step`. `got`, `exact`
/// and `wrong` have a string for each row, from the lowest y, with the case in the middle. In
/// those, `a` is the first of `answers`, `b` the second and `.` none. In `wrong`, `x` marks a wrong
/// answer.
format::Json neighbours_json(check::Subject& subject, const check::Row& row,
                             const check::Finding& finding);

/// [nearness to degeneracy, error, allowed error, outcome], in ulps of the right answer and to
/// three digits. Null unless it was the size of the error that decided the trial.
format::Json sample_json(const check::Row& row, const check::Trial& trial, bool is_external);

/// Such samples for new cases from every regime. Every shard draws the same ones.
format::Json samples_json(check::Subject& subject, const check::Row& row, std::uint64_t seed);

}  // namespace plumbline::engine
