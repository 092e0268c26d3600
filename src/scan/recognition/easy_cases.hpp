// The cases on which a function is compared with a built-in operation.
#pragma once

#include <map>
#include <mutex>

#include "check/model/operation.hpp"

namespace plumbline::scan {

struct Examples {
  /// The first `easy` are plain random input, with hits as often as misses. The others are from
  /// the operation's other regimes.
  std::vector<check::Record> inputs;
  std::size_t easy = 0;

  std::vector<check::Truth> truths;
};

/// Safe to share among threads.
class EasyCases {
 public:
  /// With a `size`, only cases whose first input has that length. With a `choice`, their last input
  /// is that value.
  const Examples& of(const check::Operation& op, check::Type type, std::size_t size,
                     std::optional<int> choice);

 private:
  std::mutex mutex_;
  std::map<std::tuple<std::size_t, check::Type, std::size_t, std::optional<int>>, Examples> drawn_;
};

}  // namespace plumbline::scan
