#include "tests/bench/ratios/ratios.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <memory>
#include <vector>

namespace plumbline::bench {
namespace {

struct Ratio {
  std::string ours, peer;
  double target;
  bool as_speed;
};

struct Mean {
  std::vector<Ratio> ratios;
  double target = 0;
};

struct Registry {
  std::vector<void (*)()> sections;
  std::vector<Ratio> ratios;
  std::map<std::string, Mean> means;
  std::map<std::string, std::size_t> items;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

/// Keeps the CPU time of each repetition, in nanoseconds an item.
class Collector : public benchmark::ConsoleReporter {
 public:
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      const std::string& name = run.run_name.function_name;
      if (run.run_type == Run::RT_Iteration) {
        times_[name].push_back(run.GetAdjustedCPUTime() / registry().items.at(name));
      }
    }
  }

  void Finalize() override {
    for (const Ratio& ratio : registry().ratios) {
      if (has_run(ratio)) {
        print(ratio);
      }
    }
    for (const auto& [name, mean] : registry().means) {
      if (std::ranges::all_of(mean.ratios, [&](const Ratio& ratio) { return has_run(ratio); })) {
        print(name, mean);
      }
    }
  }

 private:
  [[nodiscard]] bool has_run(const Ratio& ratio) const {
    return times_.contains(ratio.ours) && times_.contains(ratio.peer);
  }

  void print(const std::string& name, const Mean& mean) {
    double value = 1;
    for (const Ratio& ratio : mean.ratios) {
      value *= std::pow(median(ratio.ours) / median(ratio.peer),
                        1 / static_cast<double>(mean.ratios.size()));
    }
    std::printf("%s: the geometric mean of %zu is %.2f x time  target %-4g %s\n", name.c_str(),
                mean.ratios.size(), value, mean.target, value <= mean.target ? "met" : "MISSED");
  }

  double median(const std::string& name) {
    std::vector<double>& times = times_.at(name);
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
  }

  void print(const Ratio& ratio) {
    const double ours = median(ratio.ours);
    const double peer = median(ratio.peer);
    const double value = ratio.as_speed ? peer / ours : ours / peer;
    std::printf("%-44s %9.1f ns  %-44s %9.1f ns  %6.2f x %s", ratio.ours.c_str(), ours,
                ratio.peer.c_str(), peer, value, ratio.as_speed ? "speed" : "time ");
    if (ratio.target > 0) {
      const bool met = ratio.as_speed ? value >= ratio.target : value <= ratio.target;
      std::printf("  target %-4g %s", ratio.target, met ? "met" : "MISSED");
    }
    std::printf("\n");
  }

  std::map<std::string, std::vector<double>> times_;
};

}  // namespace

void add(const std::string& name, std::size_t items, std::function<Pass()> prepare) {
  registry().items[name] = items;
  auto timed = [prepare = std::move(prepare),
                pass = std::make_shared<Pass>()](benchmark::State& state) {
    if (!*pass) {
      *pass = prepare();
    }
    while (state.KeepRunning()) {
      (*pass)();
      benchmark::ClobberMemory();
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), std::move(timed));
}

void faster(const std::string& ours, const std::string& peer, double target) {
  registry().ratios.push_back({ours, peer, target, true});
}

void within(const std::string& ours, const std::string& peer, double target) {
  registry().ratios.push_back({ours, peer, target, false});
}

void in_mean_within(const std::string& mean, double target) {
  registry().means[mean].ratios.push_back(registry().ratios.back());
  registry().means[mean].target = target;
}

Section::Section(void (*add_all)()) noexcept { registry().sections.push_back(add_all); }

}  // namespace plumbline::bench

int main(int argc, char** argv) {
  using namespace plumbline::bench;
  for (const auto add_all : registry().sections) {
    add_all();
  }

  // Short repetitions in random order let a busy moment slow both sides of a ratio alike. The
  // user's own options come later, and so win.
  std::vector<std::string> words{argv[0], "--benchmark_repetitions=9", "--benchmark_min_time=0.02",
                                 "--benchmark_enable_random_interleaving=true"};
  words.insert(words.end(), argv + 1, argv + argc);
  std::vector<char*> arguments;
  arguments.reserve(words.size());
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }

  auto count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) {
    return 2;
  }
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector);
}
