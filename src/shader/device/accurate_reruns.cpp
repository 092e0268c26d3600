#include "shader/device/accurate_reruns.hpp"

#include <bit>
#include <cmath>
#include <map>

#include "shader/device/built_ins.hpp"
#include "shader/spirv/trace_built_ins.hpp"

namespace plumbline::shader {
namespace {

using namespace check;

/// A case's later calls keep the device's values.
constexpr std::uint32_t most_logged_calls = 2048;
constexpr std::uint32_t first_logged_calls = 8;

/// Each settles at least one more link in a chain of inaccurate calls. A case with a longer chain
/// gets no correction.
constexpr int most_rounds = 64;

/// With the longest logs, this many cases fill 55 MB.
constexpr std::size_t most_rerun_cases = 256;

/// One case on its way to a run in which every built-in is accurate, but for `left_alone`.
struct Rerun {
  const Record* in;
  std::string left_alone{};

  /// For each call up to the last that is corrected.
  Cells corrections{};

  std::uint32_t calls = first_logged_calls;

  /// The worst call of each built-in that was corrected.
  std::map<std::string, BuiltInError> errors{};

  /// With no correction, and once the corrections have settled.
  std::optional<Reply> first{}, settled{};
};

BuiltInCall call_in(std::span<const Cell> cells) {
  const auto code = std::bit_cast<CallCode>(static_cast<std::uint32_t>(cells[0]));
  const bool is_double = code.bytes == sizeof(double);
  BuiltInCall call{code.built_in, code.width, is_double ? Type::f64 : Type::f32};
  for (std::size_t i = 0; i < call.a.size(); ++i) {
    const Scalar scalar = is_double ? Scalar::f64 : Scalar::f32;
    call.a[i] = number_in(cells[1 + i], scalar);
    call.b[i] = number_in(cells[5 + i], scalar);
    call.value[i] = number_in(cells[9 + i], scalar);
  }
  return call;
}

/// Replaces the corrections and errors with those that the log asks for.
void correct(Rerun& rerun, std::span<const Cell> log) {
  rerun.corrections.clear();
  rerun.errors.clear();
  for (std::size_t place = 0; place < rerun.calls; ++place) {
    const BuiltInCall call = call_in(log.subspan(place * logged_call_cells));
    const std::optional<AccurateValue> accurate = accurate_value(call);
    if (!accurate || accurate->error.name == rerun.left_alone) {
      continue;
    }

    rerun.corrections.resize(place * correction_cells);
    rerun.corrections.push_back(1);
    for (const Number x : accurate->value) {
      rerun.corrections.push_back(cell_of(x, call.type == Type::f64 ? Scalar::f64 : Scalar::f32));
    }
    BuiltInError& worst = rerun.errors[accurate->error.name];
    worst = accurate->error.absolute > worst.absolute ? accurate->error : worst;
  }
}

/// Whether the case needs another round.
bool advance(Rerun& rerun, const CaseOutput& output, const Binding& binding) {
  const auto reply = [&] {
    return output.status == Status::answered || output.status == Status::kind_only
               ? reply_in(binding, output.status, output.ports)
               : Reply{Reply::Status::declined, {}, {}};
  };
  if (!rerun.first) {
    rerun.first = reply();
  }

  rerun.calls = std::min(output.calls, most_logged_calls);
  if (std::size_t{rerun.calls} * logged_call_cells > output.log.size()) {
    return true;
  }
  const Cells used = rerun.corrections;
  correct(rerun, output.log);
  if (rerun.corrections == used) {
    rerun.settled = reply();
  }
  return !rerun.settled;
}

void settle(Runners& runners, const Function& function, std::span<Rerun> reruns) {
  std::vector<Rerun*> open(reruns.size());
  std::ranges::transform(reruns, open.begin(), [](Rerun& rerun) { return &rerun; });
  for (int round = 0; round < most_rounds && !open.empty(); ++round) {
    std::uint32_t most_calls = first_logged_calls;
    for (const Rerun* rerun : open) {
      most_calls = std::max(most_calls, rerun->calls);
    }

    std::vector<const Record*> cases;
    Cells corrections;
    for (const Rerun* rerun : open) {
      cases.push_back(rerun->in);
      corrections.insert(corrections.end(), rerun->corrections.begin(), rerun->corrections.end());
      corrections.resize(cases.size() * most_calls * correction_cells);
    }

    const Dispatch dispatch(runners, function, cases, most_calls, corrections);
    std::vector<Rerun*> unsettled;
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (advance(*open[i], dispatch[i], function.binding)) {
        unsettled.push_back(open[i]);
      }
    }
    open = std::move(unsettled);
  }
}

void settle_all(Runners& runners, const Function& function, std::span<Rerun> reruns) {
  for (std::size_t at = 0; at < reruns.size(); at += most_rerun_cases) {
    settle(runners, function, reruns.subspan(at, std::min(most_rerun_cases, reruns.size() - at)));
  }
}

/// The largest difference of two numbers. Infinite between replies of different forms.
Number gap_between(const Reply& a, const Reply& b) {
  constexpr Number apart = std::numeric_limits<Number>::infinity();
  if (a.status != b.status || a.out.numbers.size() != b.out.numbers.size()) {
    return apart;
  }

  Number gap = 0;
  for (std::size_t i = 0; i < a.out.numbers.size(); ++i) {
    const Number x = a.out.numbers[i];
    const Number y = b.out.numbers[i];
    if (x != y && !(std::isnan(x) && std::isnan(y))) {
      gap = std::max(gap, std::isfinite(x - y) ? std::fabs(x - y) : apart);
    }
  }
  return gap;
}

/// The driver optimises the traced module differently, and that alone may cure a case. So the
/// corrections count only if the module fails without them much as the plain one did.
bool explains(const Rerun& rerun, const Reply& failure) {
  if (!rerun.settled || rerun.errors.empty()) {
    return false;
  }
  const Number drift = gap_between(*rerun.first, failure);
  return std::isfinite(drift) && 4 * drift < gap_between(*rerun.settled, failure);
}

}  // namespace

std::vector<std::optional<Correction>> corrections_of(Runners& runners, const Function& function,
                                                      std::span<const Record> inputs,
                                                      std::span<const Reply> replies) {
  std::vector<std::optional<Correction>> corrections(inputs.size());
  std::vector<Rerun> reruns;
  for (std::size_t i = 0; i < inputs.size() && function.traced; ++i) {
    reruns.push_back({&inputs[i]});
  }
  settle_all(runners, function, reruns);

  // Of several built-ins, the one to blame is the one that does most harm by itself.
  std::vector<Rerun> suspects;
  for (std::size_t i = 0; i < reruns.size(); ++i) {
    const Rerun& rerun = reruns[i];
    if (!explains(rerun, replies[i])) {
      continue;
    }
    corrections[i] = {*rerun.settled, rerun.errors.begin()->second};
    for (const auto& [name, error] : rerun.errors) {
      if (rerun.errors.size() > 1) {
        suspects.push_back({rerun.in, name, {}, rerun.calls});
      }
    }
  }
  settle_all(runners, function, suspects);

  std::vector<Number> harms(inputs.size());
  for (const Rerun& suspect : suspects) {
    const auto i = static_cast<std::size_t>(suspect.in - inputs.data());
    const Number harm = suspect.settled ? gap_between(*suspect.settled, corrections[i]->reply) : 0;
    if (harm > harms[i]) {
      harms[i] = harm;
      corrections[i]->error = reruns[i].errors.at(suspect.left_alone);
    }
  }
  return corrections;
}

}  // namespace plumbline::shader
