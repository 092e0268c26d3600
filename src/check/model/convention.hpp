// Another way to define an operation's answer, which a function may declare that it follows.
#pragma once

#include <cstdint>
#include <string_view>

namespace plumbline::check {

/// A set of an operation's conventions, as the sum of their bits. Results store it.
using Conventions = std::uint32_t;

struct Convention {
  /// What a binding declares.
  std::string_view name;
  Conventions bit;

  /// The conventions that answer one question, of which a function follows at most one.
  Conventions rivals;

  /// What is said of a function that follows it and has not declared so. Empty for our own way.
  std::string_view symptom;

  [[nodiscard]] constexpr bool in(Conventions set) const { return (set & bit) != 0; }
};

}  // namespace plumbline::check
