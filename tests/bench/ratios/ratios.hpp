// Times our code and its peers in one run, and prints each ratio beside its target. Run
// ratios_bench, with --benchmark_filter=REGEX for a part.
//
// Both sides get the same inputs and the same compiler. The peers are CGAL (Epick is its usual
// kernel, and Epeck its exact one), GLM in its default configuration, and plain formulas. Their
// formulas are inlined in the loop, while ours are calls into the library. A time is the median
// processor time of short repetitions in random order. On a shared machine a ratio often moves by a
// quarter from run to run, so take the median of three runs.
#pragma once

#include <functional>
#include <string>

namespace plumbline::bench {

/// One pass over all the inputs. It stores its results, so that none is optimised away.
using Pass = std::function<void()>;

/// `prepare` makes the inputs, and runs only if `name` is selected. A pass handles `items` of them.
void add(const std::string& name, std::size_t items, std::function<Pass()> prepare);

/// Asks that `ours` be at least `target` times as fast as `peer`. A target of 0 asks nothing.
void faster(const std::string& ours, const std::string& peer, double target);

/// Asks that `ours` take at most `target` times as long as `peer`.
void within(const std::string& ours, const std::string& peer, double target);

/// Counts the latest `within` toward a geometric mean of times, which should be at most `target`.
void in_mean_within(const std::string& mean, double target);

/// A file's benchmarks: `const Section section(add_mine);` has `main` call `add_mine`.
struct Section {
  explicit Section(void (*add_all)()) noexcept;
};

}  // namespace plumbline::bench
