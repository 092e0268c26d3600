// The library against the oracle, with subnormals flushed during the library's calls alone.

#include <cmath>
#include <fstream>
#include <map>
#include <random>

#include "check/draw/generate.hpp"
#include "check/judge/judge.hpp"
#include "format/cases.hpp"
#include "tests/math/flushing.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

Number least_normal(Type type) { return smallest_of(type) / epsilon_of(type); }

bool is_subnormal(Type type, Number x) { return x != 0 && std::fabs(x) < least_normal(type); }

bool has_subnormal(Type type, const Record& record) {
  return !is_integer(type) && std::any_of(record.numbers.begin(), record.numbers.end(),
                                          [type](Number x) { return is_subnormal(type, x); });
}

bool same_numbers(const Record& a, const Record& b) {
  const auto same = [](Number x, Number y) {
    return std::isnan(x) ? std::isnan(y) : x == y && std::signbit(x) == std::signbit(y);
  };
  return std::equal(a.numbers.begin(), a.numbers.end(), b.numbers.begin(), b.numbers.end(), same);
}

/// What math.hpp adds to the bound of a single call that is inline. A batch call has a name.
Number extra_error(const Target& target) {
  const std::string_view op = target.op->name;
  const bool is_inline =
      op == "quat_multiply" || op == "quat_rotate" || op == "transform_2d" || op == "transform_3d";
  return is_inline && target.function.empty() ? 17 * least_normal(target.type) : 0;
}

/// Takes out of a reply just what flushing may do to it: a zero where the true number is subnormal,
/// and an inline function's extra error. Where many answers are right, `usual` stands in for truth.
void forgive(const Target& target, const Record& in, const Record& usual, Record& got) {
  const Truth truth = target.truth(in);
  const Number extra = extra_error(target);
  for (std::size_t field = 0; field < target.op->outputs.size(); ++field) {
    const Slot slot = got.slots[field];
    const auto right = numbers_of(truth.out, field);
    const auto unflushed = numbers_of(usual, field);
    for (std::size_t i = 0; i < slot.count && i < unflushed.size(); ++i) {
      Number& x = got.numbers[slot.offset + i];
      const bool is_known = right.size() == slot.count;
      const Number nearest = is_known ? right[i].nearest : unflushed[i];
      const Number exact = is_known ? nearest + right[i].remainder : nearest;
      if (x == 0 && is_subnormal(target.type, exact)) {
        x = nearest;
      } else if (extra > 0) {
        x = round_to(target.type, std::clamp(nearest, x - extra, x + extra));
      }
    }
  }
}

/// It declines subnormal input, and nothing else.
class Flushed final : public Subject {
 public:
  Flushed(Subject& library, unsigned mode) : library_(library), mode_(mode) {}

  [[nodiscard]] const SubjectInfo& info() const override { return library_.info(); }

  std::vector<Reply> run(const Target& target, std::span<const Record> inputs) override {
    std::vector<Reply> replies;
    for (const Record& in : inputs) {
      replies.push_back(run_one(target, in));
    }
    return replies;
  }

  Reply run_one(const Target& target, const Record& in) override {
    if (has_subnormal(target.type, in)) {
      return {Reply::Status::declined, {}, "subnormal input"};
    }
    Reply reply = as_given(target, in);
    if (const Record usual = library_.run_one(target, in).out; !same_numbers(reply.out, usual)) {
      forgive(target, in, usual, reply.out);
    }
    return reply;
  }

  /// Records hold long doubles, whose conversions no mode flushes.
  Reply as_given(const Target& target, const Record& in) {
    const Flushing flushing(mode_);
    Reply reply = library_.run_one(target, in);
    EXPECT_TRUE(flushing.is_still_on()) << name_of(target);
    return reply;
  }

 private:
  Subject& library_;
  unsigned mode_;
};

std::array<subjects::InProcess, 2> single_and_batch_calls() {
  return {subjects::ours(catalog()), subjects::batch_calls(catalog())};
}

void audit_every_regime(std::uint64_t cases) {
  for (Subject& library : single_and_batch_calls()) {
    Flushed subject(library, flush_modes[0]);
    const Result result = run_audit(subject, exact_contract, cases);
    EXPECT_TRUE(result.findings.empty()) << report::terminal_report(result);
    ASSERT_EQ(result.rows.size(), library.info().targets.size());
    for (const Row& row : result.rows) {
      EXPECT_GT(row.counts[Outcome::passed], 0U) << name_of(row.target);
    }
  }
}

/// Which numbers are scaled by one power of two.
enum class Together : std::uint8_t { scene, axis, field };

/// The places of each set of numbers. Unit rotations and the last rows of transforms are in none.
auto sets_of(const Operation& op, const Record& in, Together together) {
  std::map<std::size_t, std::vector<std::size_t>> sets;
  for (std::size_t field = 0; field < op.inputs.size(); ++field) {
    const Role role = op.inputs[field].role;
    const Slot slot = in.slots[field];
    if (role == Role::rotation || role == Role::rotation_matrix ||
        is_integer(ops::type_of(role, Type::f64))) {
      continue;
    }

    const std::size_t rank = op.inputs[field].rank;
    const std::size_t axes = rank == 0 ? 1 : slot.sizes[rank - 1];
    const bool in_scene = role == Role::point || role == Role::vector || role == Role::length;
    for (std::size_t i = 0; i < slot.count; ++i) {
      const std::size_t own = together == Together::scene && in_scene ? 0 : 1 + field;
      if (role != Role::transform || i % (axes * axes) < axes * (axes - 1)) {
        sets[together == Together::axis ? i % axes : own].push_back(slot.offset + i);
      }
    }
  }
  return sets;
}

/// Takes some sets of numbers down to just above the subnormals, where their differences and
/// products are flushed, and some up to where a product with such a difference still counts.
Record near_underflow(const Target& target, Record in, std::mt19937_64& random) {
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const int bottom = std::ilogb(least_normal(target.type));
  const int top = std::ilogb(largest_of(target.type));

  for (const auto& [key, places] : sets_of(*target.op, in, static_cast<Together>(below(3)))) {
    int least = top;
    int greatest = bottom;
    for (const std::size_t place : places) {
      if (std::isnormal(in.numbers[place])) {
        least = std::min(least, std::ilogb(in.numbers[place]));
        greatest = std::max(greatest, std::ilogb(in.numbers[place]));
      }
    }

    const int gap = below(2) == 0 ? 0 : below(1 + below(4) * digits_of(target.type));
    const int down = bottom + gap - least;
    const int shift = std::min(std::array{down, down, 0, top}[below(4)], top - gap - greatest);
    for (const std::size_t place : places) {
      in.numbers[place] = round_to(target.type, std::ldexp(in.numbers[place], shift));
    }
  }
  return in;
}

bool passes(Flushed& subject, const Target& target, const Record& in) {
  const Trial trial =
      Judge(subject, target, exact_contract).judged(in, subject.run_one(target, in));
  if (trial.verdict.fault) {
    ADD_FAILURE() << name_of(target) << ' ' << trial.verdict.fault->symptom << '\n'
                  << format::write_case(target, in).dump();
  }
  return !trial.verdict.fault;
}

/// A reply that flushing leaves as it is needs no oracle, so this gets through many more cases.
/// Returns how many replies it changed.
int audit_near_underflow(Subject& library, const Target& target, std::uint64_t cases) {
  const Generator generator(*target.op, target.type, {});
  std::mt19937_64 random(cases);
  int changed = 0;
  for (std::uint64_t i = 0; i < cases / target.op->cost; ++i) {
    const Record drawn = generator.draw(i % generator.regimes().size(), 1, i);
    const Record in = near_underflow(target, drawn, random);
    Flushed subject(library, flush_modes[random() % flush_modes.size()]);
    if (has_subnormal(target.type, in) ||
        same_numbers(subject.as_given(target, in).out, library.run_one(target, in).out)) {
      continue;
    }

    ++changed;
    if (!passes(subject, target, in)) {
      break;
    }
  }
  return changed;
}

void audit_near_underflow(std::uint64_t cases) {
  int changed = 0;
  for (Subject& library : single_and_batch_calls()) {
    for (const Target& target : library.info().targets) {
      changed += is_integer(target.type) ? 0 : audit_near_underflow(library, target, cases);
    }
  }
  EXPECT_GT(changed, 0) << "nothing was flushed";
}

/// Each of these was wrong in some mode. Most are too rare for a short search.
TEST(Flushed, KeptCasesPass) {
  std::ifstream file(PLUMBLINE_SOURCE_DIR "/tests/properties/flushed.jsonl");
  format::CaseReader reader(file, "flushed.jsonl", catalog());
  auto libraries = single_and_batch_calls();
  int passed = 0;
  while (const auto stored = reader.next()) {
    for (Subject& library : libraries) {
      for (const Target& target : library.info().targets) {
        for (const unsigned mode : flush_modes) {
          Flushed subject(library, mode);
          passed += static_cast<int>(is_for(stored->content.target, target) &&
                                     passes(subject, target, stored->content.in));
        }
      }
    }
  }
  EXPECT_GT(passed, 0);
}

TEST(Flushed, EveryRegimePasses) { audit_every_regime(100); }
TEST(Flushed, InputNearUnderflowPasses) { audit_near_underflow(1000); }

TEST(LongFlushed, EveryRegimePasses) { audit_every_regime(10'000); }
TEST(LongFlushed, InputNearUnderflowPasses) { audit_near_underflow(50'000); }

}  // namespace
}  // namespace plumbline::testing
