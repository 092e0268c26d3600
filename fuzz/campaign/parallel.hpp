// Runs tasks on several threads, in order. They mostly wait for other processes.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace plumbline::fuzz {

/// `jobs` as the user gave it, where 0 is every core.
inline std::size_t workers_for(int jobs) {
  const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
  return jobs > 0 ? std::min(static_cast<std::size_t>(jobs), cores) : cores;
}

/// Starts body(0), body(1) and so on in that order, which sharing out time relies on and TBB does
/// not promise. After an exception no more start, and it is thrown here.
template <class Body>
void in_turn(std::size_t count, std::size_t workers, const Body& body) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) {
        body(i);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };

  std::vector<std::future<void>> threads;
  while (threads.size() < std::min(workers, count)) {
    threads.push_back(std::async(std::launch::async, work));
  }
  for (std::future<void>& thread : threads) {
    thread.get();
  }
}

}  // namespace plumbline::fuzz
