// Models of functions whose code is not in the program: the SDK's hooks, LLVM's intrinsics, and a
// little of the C and C++ libraries.

#include <algorithm>

#include "prove/interpreter/interpreter.hpp"

namespace plumbline::prove {
namespace {

constexpr std::string_view sdk_prefix = "plumbline_proof_";
constexpr const char* varying_size = "handles memory whose size depends on the input";

using Names = std::initializer_list<std::string_view>;

bool is_among(std::string_view name, Names names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

/// An intrinsic without its prefix and its types, so that llvm.fabs.f32 is fabs.
std::string_view plain_name(std::string_view name) {
  if (!name.starts_with("llvm.")) {
    return name;
  }
  name.remove_prefix(5);
  for (std::size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1)) {
    if (dot + 2 < name.size() && std::isdigit(name[dot + 2]) != 0) {
      return name.substr(0, dot);
    }
  }
  return name;
}

/// Another library's function may happen to have an intrinsic's plain name, such as `expect`.
bool is_reserved(std::string_view name) {
  return name.starts_with("llvm.") || name.starts_with('_') || name.starts_with(sdk_prefix) ||
         is_among(name, {"abort", "exit", "malloc", "free", "memcpy", "memmove", "memset", "memcmp",
                         "strlen", "abs", "labs", "llabs", "fabs", "floor", "ceil", "trunc"});
}

/// For a function that never returns, what a call of it means. Otherwise null.
const char* stop_in(std::string_view name) {
  if (name == "__assert_fail" || name.find("__glibcxx_assert_fail") != name.npos) {
    return "fails an assertion";
  }
  if (name == "__cxa_allocate_exception" ||
      (name.starts_with("_ZSt") && name.find("__throw_") != name.npos)) {
    return "throws an exception";
  }
  return is_among(name, {"abort", "exit", "trap", "ubsantrap", "_ZSt9terminatev"})
             ? "ends the program"
             : nullptr;
}

Object& whole_object(const Value& pointer) {
  if (pointer.kind != Value::Kind::pointer || pointer.offset != 0) {
    throw Unsupported{"frees memory that it does not own"};
  }
  return *pointer.object;
}

}  // namespace

const Value* Interpreter::nothing() { return memory_.make({Value::Kind::unknown, sizeof(void*)}); }

const Value* Interpreter::call_external(const std::string& name, const Values& arguments,
                                        const Instruction& at) {
  const std::string_view plain = is_reserved(name) ? plain_name(name) : "";
  if (const char* what = stop_in(plain)) {
    paths_.stop(Violation::stop, what);
  }
  if (plain.starts_with(sdk_prefix)) {
    return call_sdk(plain.substr(sdk_prefix.size()), arguments, at);
  }

  // These only matter once the program ends, or writes to a stream.
  if (mode_ == Mode::setup && is_among(plain, {"__cxa_atexit", "_ZNSt8ios_base4InitC1Ev"})) {
    return integer(0, 32);
  }

  const Value* result = call_memory(plain, arguments);
  result = result != nullptr ? result : call_strings(plain, arguments);
  result = result != nullptr ? result : call_integers(plain, arguments, at);
  result = result != nullptr ? result : call_reals(plain, arguments, at);
  if (result == nullptr) {
    throw Unsupported{"calls " + readable_name(name) +
                      (name.starts_with("llvm.") || name.starts_with("sqrt")
                           ? ", which the prover has no model of"
                           : ", whose code is not among the subject's source files")};
  }
  return result;
}

std::string Interpreter::text_at(const Value& pointer, const Value& size) {
  std::string text;
  for (const Byte& byte : Memory::to_read(pointer, count(size, varying_size))) {
    text += static_cast<char>(static_cast<int>(constant_in({&byte, 1})));
  }
  return text;
}

const Value* Interpreter::call_sdk(std::string_view name, const Values& arguments,
                                   const Instruction& at) {
  if ((name == "offer") != (mode_ == Mode::setup)) {
    throw Unsupported{"calls the SDK out of turn"};
  }
  const auto in = [&](std::size_t place, Signedness signedness = Signedness::as_signed) {
    return full_value(*arguments[place], 8 * arguments[place]->size, signedness);
  };

  if (name == "offer") {
    whole_object(*arguments[7]).is_constant = true;
    unfinished_->offers.push_back(
        {text_at(*arguments[0], *arguments[1]), text_at(*arguments[2], *arguments[3]),
         static_cast<check::Type>(static_cast<int>(in(4).constant)),
         static_cast<std::uint32_t>(in(5).constant), arguments[6], arguments[7]});
  } else if (name == "integer") {
    return integer(call_->take_integer({in(0).constant, in(1).constant}), at.width);
  } else if (name == "real") {
    return memory_.make({Value::Kind::real, at.size, call_->take_real()});
  } else if (name == "count") {
    return integer(Int(call_->take_count()), at.width);
  } else if (name == "give_signed" || name == "give_unsigned") {
    call_->give(
        {{in(0, name == "give_signed" ? Signedness::as_signed : Signedness::as_unsigned)}, false});
  } else if (name == "give_real") {
    call_->give({fraction(*arguments[0]), true});
  } else if (name == "give_field") {
    call_->give_field(static_cast<std::size_t>(in(0).constant));
  } else if (name == "give_count") {
    call_->give_count(static_cast<std::size_t>(count(*arguments[0], varying_size)));
  } else {
    call_->declined = true;
  }
  return nothing();
}

const Value* Interpreter::call_memory(std::string_view name, const Values& arguments) {
  if (is_among(name, {"lifetime.start", "lifetime.end"})) {
    Object& object = whole_object(*arguments.back());
    object.is_live = name == "lifetime.start";
    paths_.count_steps(object.bytes.size() / bytes_in_a_step);
    std::ranges::fill(object.bytes, Byte{});
    return nothing();
  }
  if (is_among(name, {"memcpy", "memmove"})) {
    const Int size = count(*arguments[2], varying_size);
    const std::span<const Byte> from = Memory::to_read(*arguments[1], size);
    paths_.count_steps(from.size() / bytes_in_a_step);
    const Value &to = *arguments[0], &source = *arguments[1];
    if (name == "memcpy" && to.object == source.object && to.offset != source.offset &&
        std::abs(to.offset - source.offset) < size) {
      throw Unsupported{"copies memory onto itself with memcpy"};
    }
    std::ranges::copy(std::vector(from.begin(), from.end()), Memory::to_write(to, size).begin());
    return arguments[0];
  }
  if (name == "memset") {
    const std::span<Byte> to = Memory::to_write(*arguments[0], count(*arguments[2], varying_size));
    paths_.count_steps(to.size() / bytes_in_a_step);
    std::ranges::copy(filled(paths_.value_of(low_bits(*arguments[1]), varying_size), to.size()),
                      to.begin());
    return arguments[0];
  }
  if (is_among(name, {"_Znwm", "_Znam", "malloc"})) {
    return memory_.pointer(allocate(Object::Storage::heap, count(*arguments[0], varying_size)));
  }
  if (is_among(name, {"_ZdlPv", "_ZdaPv", "_ZdlPvm", "_ZdaPvm", "free"})) {
    if (arguments[0]->kind != Value::Kind::bytes || truth(*arguments[0])) {
      memory_.free(whole_object(*arguments[0]));
    }
    return nothing();
  }

  // clang marks a const global with this call, once its constructor has run.
  if (name == "invariant.start" && mode_ == Mode::setup) {
    Object& object = whole_object(*arguments.back());
    object.is_constant = object.is_constant || low_bits(*arguments[0]).is(object.bytes.size());
    return nothing();
  }
  return is_among(name, {"stacksave", "stackrestore"}) ? nothing() : nullptr;
}

const Value* Interpreter::call_strings(std::string_view name, const Values& arguments) {
  if (name == "strlen") {
    Value next = *arguments[0];
    for (; constant_in(Memory::to_read(next, 1)) != 0; ++next.offset) {
    }
    return integer(Int(next.offset - arguments[0]->offset), 64);
  }
  if (name == "memcmp") {
    const std::string first = text_at(*arguments[0], *arguments[2]);
    return integer(std::clamp(first.compare(text_at(*arguments[1], *arguments[2])), -1, 1), 32);
  }
  return nullptr;
}

const Value* Interpreter::call_integers(std::string_view name, const Values& arguments,
                                        const Instruction& at) {
  // The standard library does the same, whatever this says. A user's code might not.
  if (name == "is.constant" && !at.is_users) {
    return integer(0, 1);
  }
  if (name == "expect") {
    return arguments[0];
  }
  if (name == "assume") {
    if (!truth(*arguments[0])) {
      paths_.stop(Violation::stop, "breaks what it tells the compiler to assume");
    }
    return nothing();
  }
  if (is_among(name, {"abs", "labs", "llabs"}) && at.width != 0 && !arguments.empty()) {
    const Expr x = full_value(*arguments[0], at.width, Signedness::as_signed);
    const Expr result = paths_.is_less(x, 0) ? algebra_.subtract(0, x) : x;
    require_fit(Violation::overflow, result, at.width, Signedness::as_signed, paths_.site);
    return integer(result, at.width);
  }
  if (name == "ctlz") {
    const Expr x = full_value(*arguments[0], at.width, Signedness::as_unsigned);
    unsigned zeros = 0;
    for (; zeros < at.width && paths_.is_less(x, power_of_two(at.width - 1 - zeros)); ++zeros) {
    }
    if (zeros == at.width && truth(*arguments[1])) {
      paths_.stop(Violation::stop, "counts the leading zeros of 0");
    }
    return integer(Int(zeros), at.width);
  }

  // Such as sadd.with.overflow. An overflow counts, even though the code would notice it.
  if (name.ends_with(".with.overflow")) {
    const Operator op = name[1] == 'a'   ? Operator::add
                        : name[1] == 's' ? Operator::subtract
                                         : Operator::multiply;
    std::vector<Byte> pair = bytes_of(
        *polynomial_operation(op, name[0] == 's' ? Signedness::as_signed : Signedness::as_unsigned,
                              *arguments[0], *arguments[1], at.operand_width));
    pair.push_back({integer(0, 1), 0});
    pair.resize(at.size);
    return memory_.joined(pair);
  }
  return nullptr;
}

const Value* Interpreter::call_reals(std::string_view name, const Values& arguments,
                                     const Instruction& at) {
  if (at.width == 0 || arguments.empty()) {
    return nullptr;
  }
  if (name == "fabs") {
    Fraction x = fraction(*arguments[0]);
    x.numerator = paths_.is_less(x.numerator, 0) ? algebra_.subtract(0, x.numerator) : x.numerator;
    return real(std::move(x), at);
  }
  if (is_among(name, {"minnum", "maxnum"})) {
    const Fraction x = unrounded(*arguments[0]);
    const Fraction y = unrounded(*arguments[1]);
    const bool is_less = paths_.is_less(algebra_.multiply(x.numerator, y.denominator),
                                        algebra_.multiply(y.numerator, x.denominator));
    return arguments[is_less == (name == "minnum") ? 0 : 1];
  }
  if (!is_among(name, {"floor", "ceil", "trunc"})) {
    return nullptr;
  }

  const Fraction x = unrounded(*arguments[0]);
  const Expr toward_zero = algebra_.apply(Operator::quotient, x.numerator, x.denominator);
  const Expr rest = algebra_.apply(Operator::remainder, x.numerator, x.denominator);
  const int further = name == "floor"  ? -static_cast<int>(paths_.is_less(rest, 0))
                      : name == "ceil" ? static_cast<int>(paths_.is_positive(rest))
                                       : 0;
  return real({algebra_.add(toward_zero, further)}, at);
}

}  // namespace plumbline::prove
