#include "engine/cores.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace plumbline::engine {

struct Cores::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

Cores::Cores(int jobs, std::function<bool()> stopped)
    : arena_(std::make_unique<Arena>(
          std::min(jobs > 0 ? jobs : INT32_MAX, tbb::info::default_concurrency()))),
      stopped_(std::move(stopped)) {}

Cores::~Cores() = default;

void Cores::each(std::uint64_t count, const std::function<void(std::uint64_t)>& task,
                 const std::function<bool()>& finished) {
  tbb::task_group_context all;
  const auto unless_stopped = [&](std::uint64_t i) {
    if (stopped_() || (finished && finished())) {
      all.cancel_group_execution();
    } else {
      task(i);
    }
  };
  arena_->execute([&] {
    tbb::parallel_for(std::uint64_t{0}, count, unless_stopped, tbb::simple_partitioner(), all);
  });
}

}  // namespace plumbline::engine
