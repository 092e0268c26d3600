// Private: calls a function of `check`, its reference or one of its conditions on a case's record.
#pragma once

#include <plumbline/sdk/check/records.hpp>
#include <plumbline/sdk/check/signature.hpp>
#include <plumbline/sdk/server.hpp>

namespace plumbline::sdk {

/// Whether two types give a record the same numbers, as a vector of floats and one of doubles do.
constexpr bool has_same_numbers(const TypeInfo& info, const TypeInfo& other) {
  return info.is_known() && info.contents != Contents::mixed && info.contents == other.contents &&
         info.count == other.count && info.is_list() == other.is_list();
}

template <class S, class In = typename S::Inputs, class Out = typename S::Outputs>
struct Invoker;

/// `In` and `Out` are the places of the inputs and of the out-parameters.
template <class S, std::size_t... In, std::size_t... Out>
struct Invoker<S, std::index_sequence<In...>, std::index_sequence<Out...>> {
  using T = typename S::Scalar;
  using Arguments = typename S::Arguments;
  using Result = typename S::Result;
  using Reply = std::optional<std::string>;

  template <std::size_t Place>
  using Seen = const typename S::template ValueAt<Place>&;

  /// The types that an `assume` and an `ensure` return. They do not exist if the call is wrong.
  template <class Condition>
  using Assumed = std::decay_t<std::invoke_result_t<Condition&, Seen<In>...>>;

  template <class Property, class R = Result>
  using Ensured = std::decay_t<typename std::conditional_t<
      std::is_void_v<R>, std::invoke_result<Property&, Seen<Out>..., Seen<In>...>,
      std::invoke_result<Property&, std::add_lvalue_reference_t<const R>, Seen<Out>...,
                         Seen<In>...>>::type>;

  /// For the function, and for its reference.
  template <class Function>
  static Reply answer(Function& function, const Definition& definition, std::string_view record) {
    Arguments arguments;
    if (!take_case(record, definition, arguments) || !record.empty()) {
      return std::nullopt;
    }

    return reply_of(result_of(function, arguments), definition, arguments);
  }

  /// Calls it. A function that returns nothing gives true.
  template <class Function>
  static auto result_of(Function& function, Arguments& arguments) {
    const auto call = [&](auto&... argument) {
      return std::invoke(function, argument.passed()...);
    };
    using Given = typename S::template ResultOf<Function>;
    if constexpr (std::is_void_v<Result>) {
      std::apply(call, arguments);
      return true;
    } else {
      constexpr bool as_given = has_same_numbers(info_of<Given>, info_of<Result>);
      std::conditional_t<as_given, Given, Result> result = std::apply(call, arguments);
      return result;
    }
  }

  template <class Source>
  static void take_inputs(Arguments& arguments, Source& source) {
    (sdk::take_numbers(std::get<In>(arguments).value, source), ...);
  }

  template <class Condition>
  static bool is_met(Condition& condition, const Arguments& arguments) {
    return std::invoke(condition, std::get<In>(arguments).value...);
  }

  template <class Given, class Sink>
  static void give_reply(const Given& result, [[maybe_unused]] const Arguments& arguments,
                         Sink& sink) {
    if constexpr (S::has_kind) {
      sink.kind(is_found(result) ? Kind::ok : Kind::none);
    }
    if (is_found(result)) {
      if constexpr (Returned<Result>::is_optional) {
        sdk::give_numbers(*result, sink);
      } else if constexpr (S::returns_value) {
        sdk::give_numbers(result, sink);
      }
      (sdk::give_numbers(std::get<Out>(arguments).value, sink), ...);
    }
  }

  /// Empty if the record cannot be read.
  template <class Condition>
  static std::optional<bool> holds(Condition& condition, const Definition& definition,
                                   std::string_view record) {
    Arguments arguments;
    if (!take_case(record, definition, arguments) || !record.empty()) {
      return std::nullopt;
    }
    return is_met(condition, arguments);
  }

  /// `records` is that of the case, and then that of the reply.
  template <class Property>
  static Reply residual(Property& property, const Definition& definition,
                        std::string_view records) {
    Arguments arguments;
    RecordSource<T> reply;
    if (!take_case(records, definition, arguments) ||
        !reply.open(records, definition.outputs, S::has_kind) || !records.empty()) {
      return std::nullopt;
    }

    const auto judge = [&](const auto&... result) {
      if (!reply.is_none) {
        (sdk::take_numbers(std::get<Out>(arguments).value, reply), ...);
      }
      return verdict(std::invoke(property, result...,
                                 std::as_const(std::get<Out>(arguments).value)...,
                                 std::as_const(std::get<In>(arguments).value)...));
    };
    if constexpr (std::is_void_v<Result>) {
      return judge();
    } else {
      return judge(take_result(reply));
    }
  }

  /// Above zero where a condition fails.
  template <class Value>
  static std::string verdict(Value value) {
    if constexpr (std::is_same_v<Value, bool>) {
      return record_of_number(value ? T{0} : T{1});
    } else {
      return record_of_number(static_cast<T>(value));
    }
  }

 private:
  template <class Given>
  static bool is_found([[maybe_unused]] const Given& result) {
    if constexpr (S::has_kind) {
      return static_cast<bool>(result);
    } else {
      return true;
    }
  }

  static bool take_case(std::string_view& record, const Definition& definition,
                        Arguments& arguments) {
    RecordSource<T> source;
    if (!source.open(record, definition.inputs)) {
      return false;
    }
    take_inputs(arguments, source);
    if (source.lost_digits) {
      declined = "an input does not fit the function's type";
    }
    return true;
  }

  static Result take_result(RecordSource<T>& reply) {
    if constexpr (S::returns_kind) {
      return !reply.is_none;
    } else {
      if constexpr (S::has_kind) {
        if (reply.is_none) {
          return std::nullopt;
        }
      }
      auto value = blank<typename Returned<Result>::Value>();
      sdk::take_numbers(value, reply);
      return value;
    }
  }

  template <class Given>
  static std::string reply_of(const Given& result, const Definition& definition,
                              const Arguments& arguments) {
    RecordSink<T> sink(definition.outputs, is_found(result) ? definition.outputs.size() : 1);
    give_reply(result, arguments, sink);
    if (sink.lost_digits) {
      declined = std::is_integral_v<T> ? "an integer in the result needs more than 64 bits"
                                       : "an integer in the result needs more than 32 bits";
    }
    return sink.close();
  }
};

}  // namespace plumbline::sdk
