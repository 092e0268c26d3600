// What the oracle says about one input: the class of input that it is in, and the right answer.
#pragma once

#include <cstdint>
#include <string_view>

#include "check/model/precision.hpp"

namespace plumbline::check {

/// Such as a shared endpoint, or a prism. Finding ids depend on `id`, so it must never change.
struct InputClass {
  std::string_view id;
  std::string_view phrase;

  /// False for input that most libraries rule out, and that `stable` therefore leaves alone.
  bool usual = true;
};

inline constexpr InputClass ordinary{"ordinary", "ordinary input"};
inline constexpr InputClass not_finite_input{"non_finite", "input that is not finite", false};
inline constexpr InputClass result_overflows{"overflow", "a result too large for the type", false};

/// The two classes of an operation that has no oracle, by what its fields' roles allow.
inline constexpr InputClass valid_input{"valid", "valid input"};
inline constexpr InputClass outside_roles{"outside_roles",
                                          "input that its roles or ranges rule out", false};

/// Where the user's own code divides by zero or overflows its type, in exact arithmetic too.
inline constexpr InputClass outside_domain{"outside_domain", "a pole of its formula", false};

/// What a reply to the input is held to.
enum class Demand : std::uint8_t {
  answer,      ///< The fields of `out`, and the invariants.
  any_answer,  ///< The same, but there are numbers that are not unique and so not in `out`.
  not_finite,  ///< Plain arithmetic must pass an infinity or a NaN on to some output.
  nothing,     ///< The input breaks a precondition, or plain arithmetic overflows on it.
  unknown,     ///< There is no oracle to ask.
};

struct Truth {
  InputClass input;
  BasicRecord<Expected> out;
  Demand demand = Demand::answer;

  /// For an answer from the exact run: a hash of the branches that it took. Otherwise 0.
  std::uint64_t path = 0;

  /// The answer as a perfect subject would give it.
  [[nodiscard]] Record nearest() const;
};

/// Why the oracle is asked. A `nearby` input is a case that has been moved by a few ulps, so it may
/// no longer fit its roles.
enum class Asked : bool { as_a_case, nearby };

}  // namespace plumbline::check
