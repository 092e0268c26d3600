#include "subjects/process/worker.hpp"

#include <sstream>
#include <thread>

#include "check/model/errors.hpp"

namespace plumbline::subjects {
namespace {

using namespace check;
using Clock = std::chrono::steady_clock;

/// A subject flushes every reply. While many are to come we nap, and read them in bulk, since
/// waking for each would cost more than judging it.
constexpr std::size_t many_replies = 32;
constexpr std::chrono::microseconds nap{50};

constexpr Seconds time_to_exit{0.25};

std::string seconds_text(Seconds time) {
  std::ostringstream text;
  text << time.count() << " s";
  return text.str();
}

}  // namespace

Worker::Worker(const Program& program, const Catalog& catalog)
    : program_(program), child_(program.command) {
  const auto take_greeting = [&](std::string_view& bytes) -> std::size_t {
    const std::optional<std::string_view> line = take_line(bytes);
    if (line) {
      greeting_ = read_greeting(*line, catalog);
    }
    return line ? 0 : 1;
  };

  if (const auto failed =
          exchange({}, std::max(program.timeout, program.start_timeout), take_greeting)) {
    const std::vector<std::string_view> words(program.command.begin(), program.command.end());
    throw RunError("no greeting from " + join(words, " ") + ": it " + failed->message);
  }
}

std::optional<Reply> Worker::ask(const Target& target, std::span<const Record> inputs,
                                 std::vector<Reply>& replies) {
  const Dialogue dialogue(greeting_, target);
  std::uint64_t answered = sent_;
  std::string cases = fresh() ? signatures_line(greeting_) : "";
  for (const Record& in : inputs) {
    dialogue.put_case(cases, ++sent_, in);
  }

  return exchange(cases, program_.timeout, [&](std::string_view& bytes) {
    for (; answered < sent_; ++answered) {
      std::optional<Reply> reply = dialogue.take_reply(bytes, answered + 1);
      if (!reply) {
        break;
      }
      replies.push_back(std::move(*reply));
    }
    return sent_ - answered;
  });
}

std::optional<Reply> Worker::exchange(std::string_view unsent, Seconds timeout, const Take& take) {
  std::size_t awaited = SIZE_MAX;
  for (Clock::time_point latest_message; !program_.stopped();) {
    const bool alive = child_.pump(unsent, received_);

    std::string_view bytes = received_;
    const std::size_t awaited_before = awaited;
    try {
      awaited = take(bytes);
    } catch (const InputError& error) {
      return Reply{Reply::Status::crashed, {}, std::string("broke the protocol: ") + error.what()};
    }
    received_.erase(0, received_.size() - bytes.size());

    if (awaited == 0) {
      return std::nullopt;
    }
    if (!alive) {
      return failure(Reply::Status::crashed, child_.ending().value_or("ended"));
    }
    if (awaited != awaited_before) {
      latest_message = Clock::now();
    } else if (Clock::now() - latest_message > timeout) {
      return failure(Reply::Status::hung, "said nothing for " + seconds_text(timeout));
    }
    if (awaited > many_replies) {
      std::this_thread::sleep_for(nap);
    }
  }
  return Reply{Reply::Status::declined, {}, "was interrupted"};
}

Reply Worker::failure(Reply::Status status, const std::string& what) const {
  const std::string words = child_.last_words();
  return {status, {}, what + (words.empty() ? "" : "; its last words: " + words)};
}

void Worker::dismiss() { child_.finish(time_to_exit); }

}  // namespace plumbline::subjects
