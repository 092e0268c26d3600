#include "engine/shrink/shrink.hpp"

#include <algorithm>

#include "check/draw/world.hpp"
#include "check/judge/harm.hpp"
#include "check/model/everyday.hpp"
#include "engine/shrink/clearance.hpp"
#include "engine/shrink/simplify.hpp"
#include "os/interrupt.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// The cases that one finding may spend, where each is as cheap as a 2D predicate.
constexpr std::size_t effort = 20'000;

/// Halving a case of more numbers than this is not charged if it works: all such steps together
/// cost about as much as the first verdict did. However long the case, 8 tries may fail.
constexpr std::size_t long_case = 512;
constexpr std::size_t most_failed_halvings = 8;

/// A larger input costs at least in proportion, and a polytope with its square. The user's own code
/// is run again for each number of a case that fails.
std::size_t cost_of(const Operation& op, const Record& in) {
  const std::size_t size = 1 + in.numbers.size() / (op.answers ? 16 : 128);
  return std::min(op.cost, 40U) * size * size;
}

/// Each crash costs a new process or two, and each hang the whole timeout as well.
std::size_t cost_of(const Reply& reply) {
  if (reply.status == Reply::Status::hung) {
    return effort / 2;
  }
  return reply.status == Reply::Status::crashed ? effort / 32 : 0;
}

/// A simpler case must not shrink the error out of sight. One of this share is plain in a picture.
constexpr Number striking_share = 0.1L;

/// What makes the first case typical, and so what a simpler one must keep.
class Typicality {
 public:
  Typicality(const Judge& judge, const Trial& first)
      : judge_(judge),
        collapsed_(collapsed_parts(*judge.target().op, first.in)),
        oddness_(extremeness_of(*judge.target().op, first.in)) {
    const Deviation deviation = deviation_of(judge.target(), first);
    least_share_ = std::max(std::min(deviation.share / 4, striking_share),
                            deviation.is_visible() ? visible_share : 0);
    is_clear_ = fails_when_perturbed(judge, first, everyday_clearance).value_or(false);
  }

  [[nodiscard]] bool allows(const Record& in) const {
    const Operation& op = *judge_.target().op;
    return collapsed_parts(op, in) <= collapsed_ && extremeness_of(op, in) <= oddness_;
  }

  /// It may ask the subject, and adds the cost of that to `spent`.
  bool allows(const Trial& failure, std::size_t& spent) const {
    if (deviation_of(judge_.target(), failure).share < least_share_) {
      return false;
    }
    spent += is_clear_ ? perturbations * cost_of(*judge_.target().op, failure.in) : 0;
    return !is_clear_ || fails_when_perturbed(judge_, failure, everyday_clearance).value_or(false);
  }

 private:
  const Judge& judge_;
  std::size_t collapsed_;
  Number oddness_;
  Number least_share_ = 0;

  /// Whether it is far from any degeneracy.
  bool is_clear_ = false;
};

}  // namespace

Trial shrink(const Judge& judge, Trial failure) {
  const Operation& op = *judge.target().op;
  const Type type = judge.target().type;
  const std::string key = key_of(failure);
  const World world = judge.contract().world();
  const int allowed = rules_broken(op, type, world, failure.in);
  const Typicality typical(judge, failure);
  std::size_t spent = 0;

  for (bool progress = true; progress && spent < effort;) {
    const Record current = failure.in;
    progress = offer_simpler(op, type, current, [&](Record candidate) {
      if (rules_broken(op, type, world, candidate) > allowed || !typical.allows(candidate)) {
        return false;
      }
      const std::size_t cost = cost_of(op, candidate);
      const bool halves = current.numbers.size() > long_case &&
                          4 * candidate.numbers.size() <= 3 * current.numbers.size();
      Trial trial;
      if (!os::unless_interrupted([&] { trial = judge.try_one(std::move(candidate)); })) {
        spent = effort;
      }
      spent += cost_of(trial.reply) + (halves ? 0 : cost);

      // The contract may have normalised the candidate into something that is not simpler at all.
      if (trial.verdict.fault && key_of(trial) == key &&
          complexity(trial.in, type) < complexity(current, type) && typical.allows(trial, spent)) {
        failure = std::move(trial);
        return true;
      }
      spent += halves ? std::min(cost, effort / most_failed_halvings) : 0;
      return spent >= effort;
    });
  }
  return failure;
}

}  // namespace plumbline::engine
