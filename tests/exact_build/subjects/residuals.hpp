// The subjects of follows_test.py are made of functions that give exactly 0 in real arithmetic, and
// something else once a number has been rounded.
#pragma once

#include <plumbline/sdk.hpp>

using Function = double (*)(float a, float b);

/// All have one type, so that the SDK's templates are compiled once.
inline void add(plumbline::Bindings& subject, const char* name, Function function) {
  using plumbline::roles::number;
  subject.check(name, function, number("a", 0.5, 100), number("b", -100, 100));
}

/// The widening keeps a rounding of `third` from being rounded away again.
inline double residual(float third, float whole) { return third * 3.0 - whole; }

#define FUNCTION(name)                                                               \
  static double name(float a, float b);                                              \
  static const bool name##_is_listed = (functions().push_back({#name, name}), true); \
  static double name([[maybe_unused]] float a, [[maybe_unused]] float b)

inline std::vector<std::pair<const char*, Function>>& functions() {
  static std::vector<std::pair<const char*, Function>> all;
  return all;
}

PLUMBLINE_SUBJECT(residuals) {
  for (const auto& [name, function] : functions()) {
    add(residuals, name, function);
  }
}
