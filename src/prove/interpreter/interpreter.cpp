// Interprets calls, jumps and accesses to memory.

#include "prove/interpreter/interpreter.hpp"

#include <algorithm>

namespace plumbline::prove {

Interpreter::Interpreter(LoadedProgram& loaded, Paths& paths)
    : loaded_(loaded),
      unfinished_(&loaded),
      paths_(paths),
      algebra_(paths.algebra),
      mode_(Mode::setup),
      memory_(loaded.memory) {}

Interpreter::Interpreter(const LoadedProgram& loaded, Paths& paths, Mode mode, Call& call)
    : loaded_(loaded),
      paths_(paths),
      algebra_(paths.algebra),
      mode_(mode == Mode::specification ? Mode::unbounded : mode),
      is_specification_(mode == Mode::specification),
      call_(&call),
      memory_(own_memory_) {}

std::vector<Byte> Interpreter::filled(const Int& byte, std::size_t count) {
  const Value* one =
      memory_.make({Value::Kind::integer, 1, {wrapped(byte, signed_range(8))}, true});
  return std::vector<Byte>(count, Byte{one, 0});
}

const Value* Interpreter::constant(const Constant& stored, const std::vector<Object*>& globals) {
  const std::vector<std::int64_t>& numbers = stored.numbers;
  Value value{Value::Kind::bytes, stored.size};
  switch (stored.kind) {
    case ConstantKind::integer:
      return memory_.make({Value::Kind::integer, stored.size, {Int(stored.text)}, true});
    case ConstantKind::real: {
      const Int numerator = numbers[0] * power_of_two(std::max<std::int64_t>(numbers[1], 0));
      const Int denominator = power_of_two(std::max<std::int64_t>(-numbers[1], 0));
      const Int factor = gcd(abs(numerator), denominator);
      return memory_.make(
          {Value::Kind::real, stored.size, {numerator / factor, denominator / factor}});
    }
    case ConstantKind::infinity:
      return memory_.make(
          {.kind = Value::Kind::infinity, .size = stored.size, .offset = numbers[0]});
    case ConstantKind::global:
      return memory_.pointer(globals.at(numbers[0]), numbers[1]);
    case ConstantKind::function:
      return memory_.make(
          {.kind = Value::Kind::function, .size = stored.size, .offset = numbers[0]});
    case ConstantKind::zeros:
      value.bytes = filled(0, stored.size);
      return memory_.make(std::move(value));
    case ConstantKind::unknown:
      return memory_.make({Value::Kind::unknown, stored.size});
    default:
      value.bytes.resize(stored.size);
      for (std::size_t i = 0; i < numbers.size(); i += 2) {
        std::ranges::copy(bytes_of(*loaded_.constants.at(numbers[i + 1])),
                          value.bytes.begin() + numbers[i]);
      }
      return memory_.make(std::move(value));
  }
}

void Interpreter::load_constants() {
  const Program& program = loaded_.program;
  std::vector<Object*> objects;
  for (const Global& global : program.globals) {
    Object* object = objects.emplace_back(memory_.allocate(Object::Storage::global, 0));
    object->name = global.name;
    object->is_known = global.contents >= 0;
    object->is_constant = global.is_constant;
  }
  for (const Constant& stored : program.constants) {
    unfinished_->constants.push_back(constant(stored, objects));
  }
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (objects[i]->is_known) {
      objects[i]->bytes = bytes_of(*loaded_.constants.at(program.globals[i].contents));
    }
  }
}

void Interpreter::start(std::size_t routine) {
  call({.kind = Value::Kind::function, .size = 0, .offset = static_cast<std::int64_t>(routine)}, {},
       nullptr);
}

void Interpreter::run(const Offer& offer) { call(*offer.caller, {offer.function}, nullptr); }

const Value* Interpreter::call(const Value& function, Values arguments, const Instruction* at) {
  if (function.kind != Value::Kind::function) {
    throw Unsupported{"calls through a pointer that is null or not known"};
  }
  const Routine& routine = loaded_.program.routines.at(function.offset);
  if (arguments.size() < routine.parameters.size() || (routine.body.empty() && at == nullptr)) {
    throw Unsupported{"calls " + readable_name(routine.name) + " with too few arguments"};
  }
  if (routine.body.empty()) {
    return call_external(routine.name, arguments, *at);
  }
  if (++depth_ > most_nested_calls) {
    throw Unsupported{"nests " + more_than(most_nested_calls, "calls")};
  }

  arguments.resize(routine.parameters.size());
  arguments.resize(routine.parameters.size() + routine.body.size());
  Frame frame{routine, std::move(arguments)};
  for (std::size_t i = 0; i < routine.parameters.size(); ++i) {
    if (const std::int64_t size = routine.parameters[i]; size != 0) {
      Object* copy = frame.objects.emplace_back(allocate(Object::Storage::stack, size));
      std::ranges::copy(Memory::to_read(*frame.values[i], size), copy->bytes.begin());
      frame.values[i] = memory_.pointer(copy);
    }
  }

  const Value* result = run_body(frame);
  for (Object* object : frame.objects) {
    memory_.release(*object);
  }
  --depth_;
  return result;
}

const Value& Interpreter::operand(const Frame& frame, const Instruction& at,
                                  std::size_t place) const {
  const std::int64_t index = at.operands[place];
  return index >= 0 ? *frame.values[index] : *loaded_.constants[-1 - index];
}

const Value* Interpreter::run_body(Frame& frame) {
  const std::vector<Instruction>& body = frame.routine.body;
  for (std::size_t place = 0;;) {
    const Instruction& at = body[place];
    paths_.count_steps(1);
    paths_.site = at.is_users ? &at : paths_.site;

    if (at.opcode == Opcode::ret) {
      return at.operands.empty() ? nothing() : &operand(frame, at, 0);
    }
    if (at.opcode == Opcode::branch || at.opcode == Opcode::choose) {
      place = jump(frame, place, successor(frame, at));
      continue;
    }

    frame.values[frame.routine.parameters.size() + place] = compute(frame, at);
    const bool is_invoke = at.opcode == Opcode::call && !at.numbers.empty();
    place = is_invoke ? jump(frame, place, at.numbers[0]) : place + 1;
  }
}

/// Sets the block's phis, all at once, and gives the place after them.
std::size_t Interpreter::jump(Frame& frame, std::size_t from, std::size_t to) const {
  Values chosen;
  for (const Instruction* at = &frame.routine.body[to]; at->opcode == Opcode::phi; ++at) {
    const auto way = std::ranges::find(at->numbers, static_cast<std::int64_t>(from));
    chosen.push_back(&operand(frame, *at, way - at->numbers.begin()));
  }
  std::ranges::copy(chosen, frame.values.begin() + frame.routine.parameters.size() + to);
  return to + chosen.size();
}

std::size_t Interpreter::successor(const Frame& frame, const Instruction& at) {
  if (at.opcode == Opcode::branch) {
    return at.numbers[at.operands.empty() || truth(operand(frame, at, 0)) ? 0 : 1];
  }
  if (at.operands.size() != at.numbers.size()) {
    throw Unsupported{"has a switch that the prover cannot read"};
  }
  for (std::size_t i = 1; i < at.operands.size(); ++i) {
    if (is_within(operand(frame, at, 0), operand(frame, at, i), 0, at.operand_width)) {
      return at.numbers[i];
    }
  }
  return at.numbers[0];
}

const Value* Interpreter::address(const Frame& frame, const Instruction& at) {
  Int offset = at.numbers[0];
  for (std::size_t i = 1; i < at.operands.size(); ++i) {
    const Value& given = operand(frame, at, i);
    const Int index = paths_.value_of(full_value(given, 8 * given.size, Signedness::as_signed),
                                      "indexes an array by a value that depends on the input");
    if (const std::int64_t most = at.numbers[2 * i]; most >= 0 && (index < 0 || index > most)) {
      throw Unsupported{"reads or writes outside an array"};
    }
    offset += index * at.numbers[2 * i - 1];
  }

  const Value& base = operand(frame, at, 0);
  if (offset == 0) {
    return &base;
  }
  if (base.kind != Value::Kind::pointer) {
    throw Unsupported{"follows a pointer that is null or not known"};
  }
  offset += base.offset;
  if (offset < 0 || offset > (base.object->is_known ? base.object->bytes.size() : INT32_MAX)) {
    throw Unsupported{"moves a pointer outside its object"};
  }
  return memory_.pointer(base.object, static_cast<std::int64_t>(offset));
}

Object* Interpreter::allocate(Object::Storage storage, const Int& size) {
  Object* object = memory_.allocate(storage, size);
  paths_.count_steps(object->bytes.size() / bytes_in_a_step);
  return object;
}

void Interpreter::store(const Value& pointer, const Value& value) {
  const std::span<Byte> bytes = Memory::to_write(pointer, value.size);
  for (std::uint32_t i = 0; i < value.size; ++i) {
    bytes[i] = value.kind == Value::Kind::bytes ? value.bytes[i] : Byte{&value, i};
  }
}

const Value* Interpreter::compute(Frame& frame, const Instruction& at) {
  const auto in = [&](std::size_t place) -> const Value& { return operand(frame, at, place); };
  switch (at.opcode) {
    case Opcode::icmp:
      return integer(compare(at, in(0), in(1)) ? 1 : 0, 1);
    case Opcode::in_case_range: {
      const Int span = full_value(in(2), at.operand_width, Signedness::as_unsigned).constant;
      return integer(is_within(in(0), in(1), span, at.operand_width) ? 1 : 0, 1);
    }
    case Opcode::fcmp:
      return integer(compare_reals(at, in(0), in(1)) ? 1 : 0, 1);
    case Opcode::trunc:
    case Opcode::zext:
    case Opcode::sext:
      return resized(at, in(0));
    case Opcode::fadd:
    case Opcode::fsub:
    case Opcode::fmul:
    case Opcode::fdiv:
      return real_arithmetic(at, in(0), in(1));
    case Opcode::fneg:
    case Opcode::fconvert:
    case Opcode::sitofp:
    case Opcode::uitofp:
    case Opcode::fptosi:
    case Opcode::fptoui:
      return real_conversion(at, in(0));
    case Opcode::copy:
      return in(0).size == at.size ? &in(0) : throw Unsupported{"takes a pointer for a number"};
    case Opcode::allocate: {
      const Int size =
          count(in(0), "makes an array whose length depends on the input") * at.numbers[0];
      return memory_.pointer(frame.objects.emplace_back(allocate(Object::Storage::stack, size)));
    }
    case Opcode::load:
      return memory_.joined(Memory::to_read(in(0), at.size));
    case Opcode::store:
      store(in(1), in(0));
      return nullptr;
    case Opcode::address:
      return address(frame, at);
    case Opcode::extract: {
      const std::vector<Byte> bytes = bytes_of(in(0));
      return memory_.joined(std::span(bytes).subspan(at.numbers[0], at.size));
    }
    case Opcode::insert: {
      std::vector<Byte> bytes = bytes_of(in(0));
      std::ranges::copy(bytes_of(in(1)), bytes.begin() + at.numbers[0]);
      return memory_.joined(bytes);
    }
    case Opcode::select:
      return &in(truth(in(0)) ? 1 : 2);
    case Opcode::call: {
      Values arguments(at.operands.size() - 1);
      for (std::size_t i = 0; i < arguments.size(); ++i) {
        arguments[i] = &in(i);
      }
      const Value* result = call(in(at.operands.size() - 1), std::move(arguments), &at);
      return result->size == at.size || at.size == 0
                 ? result
                 : throw Unsupported{"calls a function by another type than it has"};
    }
    case Opcode::unreachable:
      paths_.stop(Violation::stop, "reaches a place that it must not, such as a missing return");
    case Opcode::unknown:
      throw Unsupported{at.text};
    default:
      return binary(at, in(0), in(1));
  }
}

}  // namespace plumbline::prove
