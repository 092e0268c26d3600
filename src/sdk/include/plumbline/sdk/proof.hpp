// Private: the SDK as `equiv --prove` reads it. This code is never linked. The prover interprets
// it, and supplies the functions that are only declared here.
//
// `main` offers each function with a small caller. That caller takes the numbers of a case one at a
// time, and gives those of the answer back in the same way.
#pragma once

#include <limits>
#include <plumbline/sdk/answer.hpp>
#include <plumbline/sdk/check/check.hpp>

extern "C" {
void plumbline_proof_offer(const char* op, std::size_t op_size, const char* name,
                           std::size_t name_size, int type, int part, void (*call)(void*),
                           void* function) noexcept;

/// The next number of the case, whose type holds `least` to `most`.
std::int64_t plumbline_proof_integer(std::int64_t least, std::int64_t most) noexcept;
double plumbline_proof_real() noexcept;

/// How many numbers the next list of the case has.
std::size_t plumbline_proof_count() noexcept;

void plumbline_proof_give_signed(std::int64_t number) noexcept;
void plumbline_proof_give_unsigned(std::uint64_t number) noexcept;
void plumbline_proof_give_real(double number) noexcept;

/// The numbers that follow belong to this output of a built-in operation.
void plumbline_proof_give_field(std::size_t field) noexcept;

/// The next output of an own operation is a list of this many numbers.
void plumbline_proof_give_count(std::size_t count) noexcept;

void plumbline_proof_decline() noexcept;
}

namespace plumbline::sdk {

template <class X, bool = std::is_enum_v<X>>
struct Underlying : Found<X> {};

template <class X>
struct Underlying<X, true> : Found<std::underlying_type_t<X>> {};

struct ProofSource {
  template <class X>
  void number(X& value) {
    using Limits = std::numeric_limits<typename Underlying<X>::Type>;
    using Widest = std::numeric_limits<std::int64_t>;
    if constexpr (std::is_floating_point_v<X>) {
      value = static_cast<X>(plumbline_proof_real());
    } else if constexpr (Limits::digits > Widest::digits) {
      value = static_cast<X>(
          plumbline_proof_integer(Limits::is_signed ? Widest::min() : 0, Widest::max()));
    } else {
      value = static_cast<X>(plumbline_proof_integer(Limits::min(), Limits::max()));
    }
  }

  static std::size_t list() { return plumbline_proof_count(); }

  static void skip(std::size_t count) {
    for (; count > 0; --count) {
      plumbline_proof_real();
    }
  }
};

/// `Real` is the type in which a reply has its real numbers.
template <class Real>
struct ProofSink {
  template <class X>
  void number(X value) {
    if constexpr (std::is_floating_point_v<X>) {
      plumbline_proof_give_real(static_cast<Real>(value));
    } else if constexpr (std::is_unsigned_v<typename Underlying<X>::Type>) {
      plumbline_proof_give_unsigned(static_cast<std::uint64_t>(value));
    } else {
      plumbline_proof_give_signed(static_cast<std::int64_t>(value));
    }
  }

  void kind(Kind value) { number(value); }
  static void list(std::size_t count) { plumbline_proof_give_count(count); }
};

template <class X>
constexpr std::size_t numbers_in() {
  if constexpr (ops::Nesting<X>::is_number) {
    return 1;
  } else {
    return ops::Nesting<X>::size * numbers_in<typename ops::Nesting<X>::Part>();
  }
}

template <class X>
void take_for_proof(X& member) {
  if constexpr (ops::Nesting<X>::is_number) {
    ProofSource().number(member);
  } else {
    if constexpr (ops::Nesting<X>::size == 0) {
      member.resize(ProofSource::list() / numbers_in<typename ops::Nesting<X>::Part>());
    }
    ops::Nesting<X>::each(member, [](auto& part) { sdk::take_for_proof(part); });
  }
}

/// A proof leaves the optional inputs out.
template <class X>
void take_for_proof(std::optional<X>&) {}

template <class X>
void give_for_proof(const X& member) {
  if constexpr (ops::Nesting<X>::is_number) {
    ProofSink<double>().number(member);
  } else {
    ops::Nesting<X>::each(member, [](const auto& part) { sdk::give_for_proof(part); });
  }
}

template <class Op, class T, class Function>
void call_bound_for_proof(void* function) {
  typename Op::template In<T> in{};
  in.fields([](auto, ops::Role, auto& member, ops::Limits = {}) { sdk::take_for_proof(member); });

  typename Op::template Out<T> out;
  sdk::fill(out, (*static_cast<Function*>(function))(in));

  std::size_t field = 0;
  out.fields([&](auto, ops::Role, const auto& member, ops::Limits = {}) {
    if (const auto* given = ops::if_present(member)) {
      plumbline_proof_give_field(field);
      sdk::give_for_proof(*given);
    }
    ++field;
  });
}

template <class Function>
void offer_for_proof(std::string_view op, std::string_view name, ops::Type type, Part part,
                     void (*call)(void*), const Function& function) {
  plumbline_proof_offer(op.data(), op.size(), name.data(), name.size(), static_cast<int>(type),
                        static_cast<int>(part), call, new Function(function));
}

/// What `check` returns. It has the methods of Check.
template <class S>
class ProofCheck {
  using Call = Invoker<S>;

 public:
  template <class Function>
  ProofCheck(std::string name, const Function& function) : name_(std::move(name)) {
    offer(function_part, answer<Function>, function);
  }

  template <class Function>
  ProofCheck reference(Function function) {
    return offer(reference_part, answer<Function>, function);
  }

  template <class Condition>
  ProofCheck assume(Condition condition) {
    return offer(assume_part, meet<Condition>, condition);
  }

  template <class... X>
  ProofCheck ensure(const X&...) {
    return *this;
  }
  template <class... X>
  ProofCheck gives(const X&...) {
    return *this;
  }
  template <class... X>
  ProofCheck without(const X&...) {
    return *this;
  }

 private:
  template <class Function>
  static void answer(void* function) {
    typename Call::Arguments arguments;
    ProofSource source;
    Call::take_inputs(arguments, source);

    ProofSink<SentReal<typename Call::T>> sink;
    Call::give_reply(Call::result_of(*static_cast<Function*>(function), arguments), arguments,
                     sink);
  }

  template <class Condition>
  static void meet(void* condition) {
    typename Call::Arguments arguments;
    ProofSource source;
    Call::take_inputs(arguments, source);
    if (!Call::is_met(*static_cast<Condition*>(condition), arguments)) {
      plumbline_proof_decline();
    }
  }

  template <class Function>
  ProofCheck offer(Part part, void (*call)(void*), const Function& function) {
    offer_for_proof(name_, "", ops::type_of<typename Call::T>(), part, call, function);
    return *this;
  }

  std::string name_;
};

}  // namespace plumbline::sdk

namespace plumbline {

inline void decline(const std::string&) { plumbline_proof_decline(); }

/// The ordinary build has checked the arguments of these methods.
class Bindings {
 public:
  void assume_unit() {}
  void be_lenient() {}

  template <class Op>
  void convention(const std::string&, const std::string& = {}) {}

  template <class... Parts>
  void version(const Parts&...) {}

  template <class Function, class... Roles>
  auto check(std::string name, Function function, const Roles&...) {
    return sdk::ProofCheck<sdk::WithRoles<sdk::SignatureOf<Function>, Roles...>>(std::move(name),
                                                                                 function);
  }

  template <class Op, class T, class Function>
  void bind(Function function, const std::string& name = {}) {
    sdk::offer_for_proof(Op::name, name, ops::type_of<T>(), sdk::function_part,
                         sdk::call_bound_for_proof<Op, T, Function>, function);
  }
};

}  // namespace plumbline

#define PLUMBLINE_SUBJECT(name)                       \
  static void plumbline_bind(::plumbline::Bindings&); \
  int main() {                                        \
    ::plumbline::Bindings bindings;                   \
    plumbline_bind(bindings);                         \
    return 0;                                         \
  }                                                   \
  static void plumbline_bind(::plumbline::Bindings& name)
