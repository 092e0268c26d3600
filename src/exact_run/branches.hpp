// The decisions of an exact run that the rounding of its input could change.
#pragma once

#include "exact_run/code.hpp"

namespace plumbline::exact_run {

struct CloseCall {
  /// Its place among the run's decisions.
  std::uint32_t place;
  twin::Decision decision;

  /// Whether moving the input by `nearby_ulps` could change it.
  bool is_nearby;
};

/// Those whose margin is within `times` what one-ulp moves of the input do to it.
std::vector<CloseCall> close_calls(const Code& code, Query query, const Record& in, Number times);

/// The sites of the function whose decisions rounding has not changed in this reply: those of
/// operands that no rounding reaches, and, if the twin repeats the reply, those that went as they
/// should.
std::set<SiteId> firm_sites(const Code& code, const Hearing& hearing);

/// The branches that the function's cases so far have taken one way only, a sentence each.
std::vector<std::string> unreached_branches(const Code& code);

}  // namespace plumbline::exact_run
