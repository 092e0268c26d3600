// Compares an integer version's replies with its float version's, for --against.

#include "equiv/grid/grouper.hpp"

namespace plumbline::equiv {

void compare_versions(const ReplyGrouper& integer, const ReplyGrouper& floating, SetName set,
                      std::uint64_t first, CategoryCounts& counted) {
  using check::Outcome;
  const std::size_t inputs = integer.outcomes().size();
  if (!needs_converting(set) && integer.clean() && floating.clean()) {
    return counted[Category::compared].add({inputs, first});
  }

  for (std::size_t i = 0; i < inputs; ++i) {
    const Outcome one = integer.outcomes()[i];
    const Outcome other = floating.outcomes()[i];
    const bool integer_wrong = one == Outcome::failed;
    const bool float_wrong = other == Outcome::failed;
    const bool unlike = integer.differs_from(floating, i);
    const auto tally = [&](Category what, bool applies) {
      counted[what].add({applies ? 1U : 0U, first + i});
    };

    if (needs_converting(set)) {
      tally(Category::conversion_only,
            unlike && one == Outcome::passed && other == Outcome::passed);
    } else if (one != Outcome::skipped && other != Outcome::skipped) {
      tally(Category::compared, true);
      tally(Category::differ, unlike || integer_wrong != float_wrong);
      tally(Category::only_integer_wrong, integer_wrong && !float_wrong);
      tally(Category::only_float_wrong, float_wrong && !integer_wrong);
      tally(Category::both_wrong, integer_wrong && float_wrong);
    }
  }
}

}  // namespace plumbline::equiv
