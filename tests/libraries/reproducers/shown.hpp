// A reproducer shows a library's faults with that library alone: nothing of ours judges them.
#pragma once

#include <cmath>
#include <cstdio>

inline int faults_not_shown = 0;

/// `function` is named as in a finding. The fault is shown if `got` is a NaN, or is further than
/// `margin` from `right`.
inline void show(const char* function, const char* what, double got, double right, double margin) {
  const bool shown = !(std::fabs(got - right) <= margin);
  std::printf("%s: %s is %.17g, and should be %.17g%s\n", function, what, got, right,
              shown ? "" : " (NOT SHOWN)");
  faults_not_shown += shown ? 0 : 1;
}

inline void show(const char* function, const char* what, bool got, bool right) {
  show(function, what, static_cast<double>(got), static_cast<double>(right), 0);
}
