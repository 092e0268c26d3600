// What a process of its own costs a C++ subject. The counter `ratio` is the rate of a whole audit
// there, its start included, over the rate of the same audit of the same code in our process.

#include <benchmark/benchmark.h>

#include "engine/audit.hpp"
#include "properties/catalog.hpp"
#include "subjects/in_process.hpp"
#include "subjects/process/in_child.hpp"

namespace plumbline {
namespace {

/// Our math, described as a foreign subject is, so that the judge does the same work for both.
class InProcessCopy : public check::Subject {
 public:
  InProcessCopy() { info_.is_external = true; }

  [[nodiscard]] const check::SubjectInfo& info() const override { return info_; }
  std::vector<check::Reply> run(const check::Target& target,
                                std::span<const check::Record> inputs) override {
    return ours_.run(target, inputs);
  }

 private:
  subjects::InProcess ours_ = subjects::ours(properties::catalog());
  check::SubjectInfo info_ = ours_.info();
};

template <class Subject, class... Arguments>
double seconds_to_audit(benchmark::State& state, const char* op, Arguments&&... arguments) {
  engine::AuditOptions options;
  options.selection = {properties::catalog(), {op}, {"f32"}, {}};
  options.cases = engine::default_cases;
  options.jobs = static_cast<int>(state.range(0));

  const auto start = std::chrono::steady_clock::now();
  {
    Subject subject(std::forward<Arguments>(arguments)...);
    const check::Result result =
        engine::audit(std::array{engine::TestedSubject{&subject, {}}}, options);
    if (!result.findings.empty() || result.total().judged() == 0) {
      state.SkipWithError("the audit was not clean");
    }
  }
  return os::Seconds(std::chrono::steady_clock::now() - start).count();
}

/// The two take turns, so that a change in the machine's load falls on both.
void audit_in_child(benchmark::State& state, const char* op) {
  double in_process = 0;
  double in_child = 0;
  while (state.KeepRunning()) {
    in_process += seconds_to_audit<InProcessCopy>(state, op);
    in_child +=
        seconds_to_audit<subjects::InChild>(state, op, subjects::Program{{BENCH_SUBJECT}},
                                            std::vector<std::string>{"--"}, properties::catalog());
  }

  const auto cases = static_cast<double>(engine::default_cases * state.iterations());
  state.counters["in_process"] = cases / in_process;
  state.counters["in_child"] = cases / in_child;
  state.counters["ratio"] = in_process / in_child;
}

void configure(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("jobs")->Arg(1)->Arg(2)->Iterations(5)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(audit_in_child, orient_2d, "orient_2d")->Apply(configure);
BENCHMARK_CAPTURE(audit_in_child, segment_test_2d, "segment_test_2d")->Apply(configure);
BENCHMARK_CAPTURE(audit_in_child, quat_multiply, "quat_multiply")->Apply(configure);
BENCHMARK_CAPTURE(audit_in_child, transform_3d, "transform_3d")->Apply(configure);

}  // namespace
}  // namespace plumbline
