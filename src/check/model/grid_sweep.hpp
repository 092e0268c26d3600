// Calls a function on every point of a grid of inputs, without the cost of a Record for each case.
// `equiv` uses it for the operations whose input is only points, and whose first output is a
// decision.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <plumbline/ops/geometry_2d.hpp>
#include <span>
#include <vector>

#include "check/model/operation.hpp"

namespace plumbline::check {

/// Inputs are numbered like an odometer, whose digits are their coordinates' places in a list of
/// values. A row is one full turn of the last two.
struct Rows {
  std::uint64_t first, count;
};

/// Calls `visit` for each row, in order, with an input whose last two coordinates are left to it.
template <std::size_t Count, class T, class Visit>
[[gnu::flatten]] void for_each_row(std::span<const T> values, Rows rows, Visit visit) {
  std::array<std::size_t, Count - 2> digits{};
  for (std::size_t i = digits.size(); i-- > 0; rows.first /= values.size()) {
    digits[i] = rows.first % values.size();
  }

  for (std::uint64_t row = 0; row < rows.count; ++row) {
    std::array<T, Count> start{};
    for (std::size_t i = 0; i < digits.size(); ++i) {
      start[i] = values[digits[i]];
    }
    visit(start);

    for (std::size_t i = digits.size(); i-- > 0 && ++digits[i] == values.size();) {
      digits[i] = 0;
    }
  }
}

/// The numbers of segment_intersect_2d.
struct Meeting {
  /// Of each of `numbers`, the output that it belongs to.
  static constexpr std::array<std::size_t, 6> fields{1, 2, 3, 3, 4, 4};

  /// A bit for each output that is there.
  std::uint32_t present;
  std::array<Number, 6> numbers;
};

/// The replies to some rows. `meetings` is used by segment_intersect_2d only.
struct RowReplies {
  /// What stands in `decisions` for a reply without one.
  enum : std::int16_t { left_out = 1000, declined, crashed, hung };

  std::vector<std::int16_t> decisions;
  std::vector<Meeting> meetings;
};

/// Writes the replies to the rows. Its vectors must be large enough already.
using Sweep = std::function<void(std::span<const Number> values, Rows rows, RowReplies& replies)>;

/// A Subject in the tool's own process may implement this too.
class Sweepable {
 public:
  virtual ~Sweepable() = default;

  /// Empty if the function has none. Several threads may call it at once.
  [[nodiscard]] virtual Sweep sweep(const Target& target) const = 0;
};

template <class Out>
std::int16_t decision_of(const Out& out) {
  const auto code = [](const auto& decision) -> std::int16_t {
    return decision ? static_cast<std::int16_t>(*decision) : std::int16_t{RowReplies::declined};
  };
  if constexpr (requires { out.sign; }) {
    return code(out.sign);
  } else if constexpr (requires { out.hit; }) {
    return code(out.hit);
  } else {
    return code(out.kind);
  }
}

template <class T>
void put_meeting(const ops::SegmentIntersectionOut<T>& out, Meeting& meeting) {
  meeting.present = 0;
  const auto put = [&](std::size_t place, Number number) {
    meeting.present |= 1U << Meeting::fields[place];
    meeting.numbers[place] = number;
  };

  if (out.s) {
    put(0, *out.s);
  }
  if (out.t) {
    put(1, *out.t);
  }
  if (out.point) {
    put(2, out.point->x);
    put(3, out.point->y);
  }
  if (out.end) {
    put(4, out.end->x);
    put(5, out.end->y);
  }
}

/// `function` takes an `In`, which is made of T alone, and returns its operation's output struct.
template <class In, class T, class Function>
Sweep sweep_of(Function function) {
  return [function](std::span<const Number> values, Rows rows, RowReplies& replies) {
    // Inputs are copied together from whole pieces, because reading a point stalls the processor if
    // its coordinates have just been written one by one.
    const std::vector<T> typed(values.begin(), values.end());
    std::vector<std::array<T, 2>> tails;
    tails.reserve(typed.size() * typed.size());
    for (const T slow : typed) {
      for (const T fast : typed) {
        tails.push_back({slow, fast});
      }
    }

    std::int16_t* decision = replies.decisions.data();
    [[maybe_unused]] Meeting* meeting = replies.meetings.data();
    for_each_row<sizeof(In) / sizeof(T), T>(typed, rows, [&](const auto& start) {
      In in = std::bit_cast<In>(start);
      for (const auto& tail : tails) {
        std::memcpy(reinterpret_cast<char*>(&in + 1) - sizeof tail, &tail, sizeof tail);
        const auto out = function(in);
        *decision++ = decision_of(out);
        if constexpr (requires { out.point; }) {
          put_meeting(out, *meeting++);
        }
      }
    });
  };
}

}  // namespace plumbline::check
