#include "explain/trace.hpp"

#include <algorithm>
#include <cmath>

namespace plumbline::explain {
namespace {

/// NaN for the operations that geometry has little use for, so that nothing is concluded from them.
Number computed(exact_build::Op op, const std::array<Number, 3>& operands) {
  using exact_build::Op;
  const auto [x, y, z] = operands;
  // clang-format off
  switch (op) {
    case Op::convert: case Op::estimate: return x;
    case Op::add: return x + y;
    case Op::subtract: return x - y;
    case Op::multiply: return x * y;
    case Op::divide: return x / y;
    case Op::fma: return x * y + z;
    case Op::sqrt: return std::sqrt(x);
    case Op::cbrt: return std::cbrt(x);
    case Op::hypot: return std::hypot(x, y);
    case Op::sin: return std::sin(x);
    case Op::cos: return std::cos(x);
    case Op::tan: return std::tan(x);
    case Op::asin: return std::asin(x);
    case Op::acos: return std::acos(x);
    case Op::atan: return std::atan(x);
    case Op::atan2: return std::atan2(x, y);
    case Op::exp: return std::exp(x);
    case Op::log: return std::log(x);
    case Op::pow: return std::pow(x, y);
    default: return NAN;
  }
  // clang-format on
}

}  // namespace

Trace::Trace(const Rerun& rerun, const Record& in)
    : run_(rerun.run(rerun.query(exact_build::Mode::traced), in)) {
  check::Reply reply = reply_of(run_, rerun.op());
  if (reply.status != check::Reply::Status::answered) {
    run_ = {};
  }
  reply_ = std::move(reply.out);
}

std::vector<bool> Trace::feeding(std::span<const std::uint32_t> roots) const {
  std::vector<bool> feeds(steps().size());
  const auto mark = [&](std::span<const std::uint32_t> some) {
    for (const std::uint32_t step : some) {
      if (step != no_step) {
        feeds[step] = true;
      }
    }
  };

  mark(roots);
  for (std::size_t i = feeds.size(); i-- > 0;) {
    if (feeds[i]) {
      mark(steps()[i].from);
    }
  }
  return feeds;
}

Number Trace::sign_in_use(std::uint32_t step, Number used) const {
  return std::signbit(used) == std::signbit(steps()[step].rounded) ? 1 : -1;
}

Number Trace::exact_operand(const Step& step, unsigned place) const {
  const std::uint32_t from = step.from[place];
  return from == no_step ? step.operands[place]
                         : sign_in_use(from, step.operands[place]) * steps()[from].exact;
}

std::vector<Number> Trace::exact_values() const {
  std::vector<Number> values(steps().size());
  std::transform(steps().begin(), steps().end(), values.begin(),
                 [](const Step& step) { return step.exact; });
  return values;
}

Record Trace::reply_from(std::span<const Number> values) const {
  Record out = reply_;
  for (std::size_t i = 0; i < out.numbers.size(); ++i) {
    if (const std::uint32_t step = steps_of_out()[i]; step != no_step) {
      out.numbers[i] = sign_in_use(step, out.numbers[i]) * values[step];
    }
  }
  return out;
}

Record Trace::unrounded_reply() const { return reply_from(exact_values()); }

Record Trace::reply_with(std::uint32_t changed, Number value) const {
  std::vector<Number> values = exact_values();
  std::vector<bool> differs(values.size());
  values[changed] = value;
  differs[changed] = true;

  for (std::size_t i = changed + 1; i < values.size(); ++i) {
    const Step& step = steps()[i];
    std::array<Number, 3> operands = step.operands;
    for (std::size_t k = 0; k < operands.size(); ++k) {
      if (const std::uint32_t from = step.from[k]; from != no_step) {
        operands[k] = sign_in_use(from, operands[k]) * values[from];
        differs[i] = differs[i] || differs[from];
      }
    }
    values[i] = differs[i] ? computed(step.op, operands) : values[i];
  }
  return reply_from(values);
}

Record rounded_reply(const check::Target& target, Record reply) {
  for (std::size_t field = 0; field < target.op->outputs.size(); ++field) {
    const check::Type type = check::type_of(target.op->outputs[field], target.type);
    const check::Slot& slot = reply.slots[field];
    for (Number& x : std::span(reply.numbers).subspan(slot.offset, slot.count)) {
      x = check::round_to(type, x);
    }
  }
  return reply;
}

}  // namespace plumbline::explain
