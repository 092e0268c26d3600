#include "prove/runs.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/roles.hpp"
#include "prove/limits.hpp"

namespace plumbline::prove {
namespace {

using namespace check;

/// What the function receives in this field for one step.
Number step_in(const Field& field, Type type, const Units& units) {
  return std::ldexp(static_cast<Number>(units.step),
                    is_integer(type_of(field, type)) ? 0 : -units.fraction_bits);
}

Point point_of(const Target& target, const Record& in, const Units& units) {
  Point point;
  for (std::size_t i = 0; i < target.op->inputs.size(); ++i) {
    for (const Number x : numbers_of(in, i)) {
      point.emplace_back(std::rint(x / step_in(target.op->inputs[i], target.type, units)));
    }
  }
  return point;
}

Slot slot_for(const Field& field, std::size_t offset, std::size_t count) {
  Slot slot{static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(count), {}, true};
  for (std::size_t level = field.rank; level-- > 0;) {
    slot.sizes[level] = level == 0 ? count : field.sizes[level].max;
    count /= std::max<std::size_t>(slot.sizes[level], 1);
  }
  return slot;
}

Interpreted answered(const Target& target, const Answer& answer) {
  Interpreted run{Interpreted::Status::answered};
  for (const auto& [place, outputs] : answer) {
    const Field& field = target.op->outputs[place];
    const Type type = type_of(field, target.type);
    run.out.slots[place] = slot_for(field, run.out.numbers.size(), outputs.size());
    for (const Output& output : outputs) {
      const Int& numerator = output.value.numerator.constant;
      const Int& denominator = output.value.denominator.constant;
      run.out.numbers.push_back(static_cast<Number>(numerator) / static_cast<Number>(denominator));
      run.has_quotient = run.has_quotient || !is_power_of_two(denominator);
      run.fits =
          run.fits && (!is_integer(type) || signed_range(digits_of(type) + 1).holds(numerator));
    }
  }
  return run;
}

/// Empty if it ran to its end.
std::optional<Obstacle> started(Image& image, std::size_t routine) {
  Paths paths;
  paths.longest_path = most_steps_of_setup;
  paths.explore([&] { Machine(image, paths).start(routine); });
  if (paths.obligations().empty()) {
    return std::nullopt;
  }
  const Obligation& failed = paths.obligations().front();
  return Obstacle{"before any function is called, the subject " +
                      (failed.what.empty() ? "overflows or rounds" : failed.what),
                  line_of(image.program, failed.site)};
}

}  // namespace

void set_up(Image& image) {
  Paths paths;
  Machine(image, paths).load_constants();

  // A constructor that cannot be followed may have changed any variable, and no constant.
  const std::vector<std::size_t>& starts = image.program.starts;
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    if (started(image, starts[i])) {
      image.memory.forget_variables();
    }
  }
  if (std::optional<Obstacle> obstacle = started(image, starts.back())) {
    throw std::move(*obstacle);
  }
  image.memory.share();
}

std::vector<const Offer*> Runner::offers_for(const Target& target, std::uint32_t part) const {
  std::vector<const Offer*> found;
  for (const Offer& offer : image_.offers) {
    const bool is_float_version = target.op->defined_as && !is_integer(target.type) &&
                                  offer.op + sdk::float_suffix == target.op->name;
    if ((offer.op == target.op->name || is_float_version) && offer.name == target.function &&
        offer.type == target.type && offer.part == part) {
      found.push_back(&offer);
    }
  }
  return found;
}

/// An input that the function cannot take ends the call, and counts as declined.
void Runner::run(const Offer& offer, Machine::Mode mode, Call& call) {
  try {
    Machine(image_, paths_, mode, call).run(offer);
  } catch (const Paths::End&) {
    if (!call.declined) {
      throw;
    }
  }
}

bool Runner::is_assumed(const Target& target) {
  return std::ranges::all_of(offers_for(target, sdk::assume_part), [&](const Offer* offer) {
    Call call(paths_, target, shape_, units_, inputs_);
    run(*offer, Machine::Mode::stated, call);
    return !call.declined;
  });
}

std::optional<Answer> Runner::answer(const Version& version, Machine::Mode mode) {
  const std::vector<const Offer*> offers =
      offers_for(version.target, version.is_reference ? sdk::reference_part : sdk::function_part);
  if (offers.size() != 1) {
    throw Unfollowed{"is not bound exactly once in the code that clang reads"};
  }

  Call call(paths_, version.target, shape_, units_, inputs_);
  run(*offers.front(), mode, call);
  return call.is_declined() ? std::nullopt : std::optional(call.answer());
}

Interpreted interpret(const Image& image, const Version& version, const Record& in,
                      const Units& units, Machine::Mode mode) {
  using Status = Interpreted::Status;
  Paths paths;
  Runner runner(image, paths, in, units);
  runner.set_inputs(point_of(version.target, in, units));

  Interpreted run{Status::declined};
  paths.explore([&] {
    if (!runner.is_assumed(version.target)) {
      run.status = Status::not_assumed;
    } else if (const std::optional<Answer> answer = runner.answer(version, mode)) {
      run = answered(version.target, *answer);
    }
  });
  if (!paths.obligations().empty()) {
    const bool is_unfollowed = paths.obligations().front().concern == Concern::unfollowed;
    return {is_unfollowed ? Status::unfollowed : Status::failed};
  }
  return run;
}

Record from_steps(const Target& target, Record in, const Units& units) {
  for (std::size_t i = 0; i < target.op->inputs.size(); ++i) {
    for (Number& x : std::span(in.numbers).subspan(in.slots[i].offset, in.slots[i].count)) {
      x = x * step_in(target.op->inputs[i], target.type, units) + 0.0L;
    }
  }
  return in;
}

Record input_at(const Target& target, Record shape, const Units& units, const Point& point) {
  std::ranges::transform(point, shape.numbers.begin(),
                         [](const Int& x) { return static_cast<Number>(x); });
  return from_steps(target, std::move(shape), units);
}

std::vector<std::string> input_names(const Operation& op, const Record& shape) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < op.inputs.size(); ++i) {
    const Field& field = op.inputs[i];
    const std::size_t width = rank_of(field.role) == 0 ? 1 : field.sizes[field.rank - 1].max;
    for (std::size_t k = 0; k < shape.slots[i].count; ++k) {
      std::string& name = names.emplace_back(field.name);
      name += field.rank > rank_of(field.role) ? "[" + std::to_string(k / width) + "]" : "";
      name += width > 1 ? std::string{'.', "xyzw"[k % width]} : "";
    }
  }
  return names;
}

}  // namespace plumbline::prove
