// Runs numbered tasks on several cores.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace plumbline::engine {

class Cores {
 public:
  /// `jobs` is 0 for every core. Once `stopped` is true, no more tasks start.
  Cores(int jobs, std::function<bool()> stopped);
  ~Cores();

  /// Calls `task` with each number below `count`, in any order. A task may call this too.
  /// `finished` is like `stopped`, for these tasks alone.
  void each(std::uint64_t count, const std::function<void(std::uint64_t)>& task,
            const std::function<bool()>& finished = {});

 private:
  struct Arena;

  std::unique_ptr<Arena> arena_;
  std::function<bool()> stopped_;
};

}  // namespace plumbline::engine
