#include "exact_build/runtime/arithmetic.hpp"

#include <bit>
#include <cstdio>
#include <cstdlib>

namespace plumbline::exact_build {
namespace {

/// Over twice the bits of any type, so that rounding a result again gives the correct rounding.
constexpr long idle_bits = 256;

}  // namespace

Arithmetic& first_use_of_arithmetic() {
  static bool taken = false;
  if (taken) {
    std::fputs("it computes in a second thread\n", stderr);
    std::_Exit(EXIT_FAILURE);
  }
  taken = true;

  // It is never destroyed, since the user's static destructors may compute too.
  thread_arithmetic = new Arithmetic();
  return *thread_arithmetic;
}

Arithmetic::Arithmetic() { finish(); }

void Arithmetic::start(const Request& request, std::span<const SiteId> promoted, long bits) {
  request_ = &request;
  promoted_ = promoted;
  balls.restart(bits);
  is_quick_ = request.mode == Mode::exact && bits == quick_bits;

  report = {};
  report.unrounded = true;
  decisions.clear();
  steps.clear();
  work = decision_count_ = 0;
  imprecise = false;
}

void Arithmetic::finish() {
  first_handle_ += box_count_ + 1;
  first_handle_ = first_handle_ + most_boxes > handle_mask ? 1 : first_handle_;
  boxes_.clear();
  box_count_ = 0;
  is_quick_ = false;

  request_ = nullptr;
  promoted_ = {};
  initialising = 0;
  balls.restart(idle_bits);
}

void Arithmetic::stop(Status status, SiteId site) {
  report.status = status;
  report.site = site;
  std::longjmp(exit, 1);
}

bool Arithmetic::is_promoted(SiteId site) const {
  return initialising == 0 && std::binary_search(promoted_.begin(), promoted_.end(), site);
}

void Arithmetic::decide(const Decision& decision) {
  const std::uint64_t turn =
      4ULL * decision.site + (decision.outcome ? 2 : 0) + (decision.margin == 0 ? 1 : 0);
  report.path = ((std::rotl(report.path, 27) ^ turn) * 0x9e3779b97f4a7c15) | 1;
  if (decision_count_++ < most_decisions && request_->wants_decisions) {
    decisions.push_back(decision);
  }
}

bool Arithmetic::decide_comparison(Decision decision) {
  const Forced& forced = request_->forced;
  decision.outcome =
      decision_count_ - forced.first < forced.count ? forced.outcome : decision.outcome;
  decide(decision);
  return decision.outcome;
}

std::uint32_t Arithmetic::record(Step step, const Ball& exact) {
  if (steps.size() == most_steps) {
    return no_step;
  }

  Ball error = balls.blank();
  const Ball rounded = balls.of(step.rounded);
  mpfr_sub(&error.mid, &rounded.mid, &exact.mid, MPFR_RNDN);
  step.exact = exact.approximate();
  step.error = error.approximate();
  steps.push_back(step);
  return static_cast<std::uint32_t>(steps.size() - 1);
}

std::uint32_t Arithmetic::order_of(const Ball& a, const Ball& b, long double& margin) {
  if (a.is_nan() || b.is_nan()) {
    margin = std::numeric_limits<long double>::quiet_NaN();
    return unordered;
  }

  // Two equal infinities have no difference.
  const Ball difference = balls.result_of(Op::subtract, a, b);
  margin = difference.is_nan() ? 0 : difference.approximate();
  if (difference.is_zero() || difference.is_nan()) {
    return equal;
  }
  return difference.is_negative() ? less : greater;
}

}  // namespace plumbline::exact_build
