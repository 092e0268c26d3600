// What the fast reference gains. The counter `ratio` is the rate of a whole `equiv` run over that
// of one call of the oracle for each case, on the same sets and on one core.

#include "equiv/equiv.hpp"

#include <benchmark/benchmark.h>

#include <ctime>

#include "properties/catalog.hpp"
#include "subjects/in_process.hpp"

namespace plumbline {
namespace {

template <class Work>
double cpu_seconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// On a sample in which each set has its share of the run. No subject is asked.
double oracle_rate(const equiv::FunctionSummary& summary, std::uint64_t cases) {
  constexpr std::uint64_t sample = 100'000;
  const check::Operation& op = *summary.target.op;
  check::Draw draw(check::Type::f64, {}, 1);

  std::vector<check::Record> inputs;
  for (const equiv::Coverage& set : summary.sets) {
    const std::uint64_t size = *equiv::size_of(set.values.size(), op);
    for (std::uint64_t i = 0; i < size * sample / cases; ++i) {
      inputs.push_back(equiv::input_at(op, set.values, draw.index(size)));
    }
  }

  return static_cast<double>(inputs.size()) / cpu_seconds([&] {
           for (const check::Record& in : inputs) {
             benchmark::DoNotOptimize(op.truth(summary.target.type, in));
           }
         });
}

using Maker = subjects::InProcess (*)(const check::Catalog&);

void sweep(benchmark::State& state, Maker make, const char* op, const char* type,
           std::uint64_t side) {
  subjects::InProcess subject = make(properties::catalog());
  equiv::Options options;
  options.run.selection = {properties::catalog(), {op}, {type}, {}};
  options.run.jobs = 1;
  options.side = side;

  while (state.KeepRunning()) {
    equiv::Run run;
    const double seconds = cpu_seconds(
        [&] { run = equiv::check_grids(std::array<check::Subject*, 1>{&subject}, options); });
    const std::uint64_t cases = run.result.total().cases();

    state.counters["equiv"] = static_cast<double>(cases) / seconds;
    state.counters["oracle"] = oracle_rate(run.summaries.front(), cases);
    state.counters["ratio"] = state.counters["equiv"] / state.counters["oracle"];
  }
}

void add(const char* subject, Maker make, const char* op, std::uint64_t side) {
  for (const char* type : {"i32", "i64", "f32", "f64"}) {
    const std::string name = std::string(subject) + "/" + op + "/" + type;
    benchmark::RegisterBenchmark(name.c_str(), sweep, make, op, type, side)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
}

}  // namespace
}  // namespace plumbline

int main(int argc, char** argv) {
  using namespace plumbline;
  for (const auto& [subject, make] :
       {std::pair("plumbline", &subjects::ours), std::pair("textbook", &subjects::textbook)}) {
    add(subject, make, "orient_2d", 14);
    add(subject, make, "orient_3d", 4);
    add(subject, make, "segment_test_2d", 7);
    add(subject, make, "segment_intersect_2d", 7);
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
