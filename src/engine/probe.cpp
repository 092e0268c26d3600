#include "engine/probe.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "check/compare.hpp"
#include "check/generate.hpp"
#include "check/sensitivity.hpp"
#include "check/standards.hpp"
#include "format/cases.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using namespace format;

/// A sample costs two oracle calls for each input number, and a cell of a map one for the case.
constexpr std::size_t most_numbers = 128;

/// The subject crashed or hung while it was probed.
struct Lost {};

void require_alive(const Reply& reply) {
  if (reply.status == Reply::Status::crashed || reply.status == Reply::Status::hung) {
    throw Lost();
  }
}

bool is_of(const Finding& finding, const Row& row) {
  return finding.subject == row.subject && finding.target == row.target;
}

bool is_about_a_field(const Finding& finding) {
  return finding.convention.empty() && !finding.replay.empty() && finding.fault().field &&
         finding.smallest.trial.in.numbers.size() <= most_numbers &&
         all_finite(finding.smallest.trial.in.numbers);
}

bool is_inaccuracy(const Finding& finding) {
  return finding.fault().fault_class == FaultClass::inaccurate;
}

std::string_view key_for(const Finding& finding) {
  return is_inaccuracy(finding) ? "sample" : "neighbours";
}

/// The places in the result of the row's findings that are to be probed.
std::vector<std::size_t> findings_to_probe(const Result& result, const Row& row) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < result.findings.size(); ++i) {
    const Finding& finding = result.findings[i];
    if (is_of(finding, row) && finding.smallest.trial.reply.status != Reply::Status::answered) {
      return {};
    }
    if (is_of(finding, row) && is_about_a_field(finding)) {
      places.push_back(i);
    }
  }
  return places;
}

/// The subject's decision and the right one, on a square of inputs around a finding's case.
class Neighbourhood {
 public:
  Neighbourhood(Subject& subject, const Row& row, const Finding& finding)
      : subject_(subject),
        row_(row),
        op_(*row.target.op),
        in_(finding.smallest.trial.in),
        field_(*finding.fault().field),
        radius_(op_.cost <= 8 ? 8 : 4) {}

  /// Null if the case has no two numbers that can move.
  Json measure() {
    const std::vector<Axis> axes = liveliest(movable_numbers());
    if (axes.size() < 2) {
      return {};
    }

    Json got = Json::array();
    Json exact = Json::array();
    Json wrong = Json::array();
    for (int y = -radius_; y <= radius_; ++y) {
      std::vector<Record> inputs;
      for (int x = -radius_; x <= radius_; ++x) {
        inputs.push_back(moved(moved(in_, axes[0], x), axes[1], y));
      }
      for (Json* rows : {&got, &exact, &wrong}) {
        rows->items.push_back(Json::of(""));
      }
      for (const Cell& cell : ask(inputs)) {
        got.items.back().text += cell.got;
        exact.items.back().text += cell.exact;
        wrong.items.back().text += cell.wrong ? 'x' : '.';
      }
    }
    return Json::object()
        .add("x", axis_json(axes[0]))
        .add("y", axis_json(axes[1]))
        .add("answers", array_of(answers_, Json::of))
        .add("got", std::move(got))
        .add("exact", std::move(exact))
        .add("wrong", std::move(wrong));
  }

 private:
  struct Axis {
    std::size_t field, group;
    std::uint32_t member;
    Number step;
  };

  /// Letters that stand for `answers_`, or a dot for none.
  struct Cell {
    char got = '.', exact = '.';
    bool wrong = false;
  };

  /// The floats next to 0 would show only underflow, so a 0 moves by the ulp of its group.
  [[nodiscard]] std::vector<Axis> movable_numbers() const {
    const std::vector<Group> groups = groups_of(op_.inputs, in_);
    Number scene = 0;
    for (const Group& group : groups) {
      scene = std::max(scene, group.largest(in_.numbers));
    }

    std::vector<Axis> axes;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const Type type = type_of(op_.inputs[groups[i].field], row_.target.type);
      for (const std::uint32_t member : groups[i].members) {
        const std::array sizes{in_.numbers[member], groups[i].largest(in_.numbers), scene, 1.0L};
        const Number size = *std::find_if(sizes.begin(), sizes.end(), [](Number x) { return x; });
        axes.push_back({groups[i].field, i, member, ulp_of(type, size)});
      }
    }
    return axes;
  }

  /// Past the end of the type's range, the number becomes a NaN.
  [[nodiscard]] Record moved(Record in, const Axis& axis, int steps) const {
    const Type type = type_of(op_.inputs[axis.field], row_.target.type);
    Number& x = in.numbers[axis.member];
    if (x == 0 || is_integer(type)) {
      x = steps == 0 ? x : x + steps * axis.step;
    } else {
      for (int i = 0; i < std::abs(steps); ++i) {
        x = type == Type::f32 ? std::nextafter(static_cast<float>(x), steps * HUGE_VALF)
                              : std::nextafter(static_cast<double>(x), steps * HUGE_VAL);
      }
    }
    x = x < lowest_of(type) || x > largest_of(type) ? NAN : x;
    return in;
  }

  /// The two numbers that do most to change the right answer, and then the subject's. Those of one
  /// point are preferred, since their map is a picture of the plane.
  std::vector<Axis> liveliest(const std::vector<Axis>& axes) {
    std::vector<int> scores;
    const Cell centre = ask({in_}).front();
    for (const Axis& axis : axes) {
      int score = in_.numbers[axis.member] != 0 ? 1 : 0;
      for (const Cell& cell : ask({moved(in_, axis, -radius_), moved(in_, axis, radius_)})) {
        if (cell.exact != '.') {
          score += (cell.exact != centre.exact ? 8 : 0) + (cell.got != centre.got ? 4 : 0);
        }
      }
      scores.push_back(score);
    }
    answers_.clear();

    std::vector<Axis> best;
    int most = -1;
    for (std::size_t j = 0; j < axes.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        const int score = (scores[i] + scores[j] + 1) * (axes[i].group == axes[j].group ? 3 : 1);
        if (score > most) {
          most = score;
          best = {axes[i], axes[j]};
        }
      }
    }
    return best;
  }

  std::vector<Cell> ask(const std::vector<Record>& inputs) {
    std::vector<std::size_t> places;
    std::vector<Record> asked;
    std::vector<Truth> truths;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      Truth truth = op_.truth(row_.target.type, inputs[i]);
      if (all_finite(inputs[i].numbers) && truth.demand != Demand::nothing &&
          (row_.contract.standard == Standard::exact || is_usual_input(op_, truth))) {
        places.push_back(i);
        asked.push_back(inputs[i]);
        truths.push_back(std::move(truth));
      }
    }

    std::vector<Cell> cells(inputs.size());
    const auto replies = asked.empty() ? std::vector<Reply>() : subject_.run(row_.target, asked);
    for (std::size_t i = 0; i < replies.size(); ++i) {
      require_alive(replies[i]);
      const Record& got = replies[i].out;
      cells[places[i]] = {letter_of(got), letter_of(truths[i].nearest()),
                          wrong_decision(op_, truths[i], got, subject_.info().terse) == field_};
    }
    return cells;
  }

  char letter_of(const Record& out) {
    if (!out.slots[field_].present) {
      return '.';
    }

    const std::string answer = answer_in(out);
    const auto place = std::find(answers_.begin(), answers_.end(), answer) - answers_.begin();
    if (place > 'z' - 'a') {
      return '.';
    }
    if (place == std::ssize(answers_)) {
      answers_.push_back(answer);
    }
    return static_cast<char>('a' + place);
  }

  [[nodiscard]] std::string answer_in(const Record& out) const {
    const Field& field = op_.outputs[field_];
    const std::string name(field.name);
    if (!is_decision(field)) {
      return name + ": " + std::to_string(out.slots[field_].sizes[0]);
    }

    const auto decision = static_cast<int>(numbers_of(out, field_).front());
    if (field.role == Role::kind) {
      return std::string(name_of(static_cast<Kind>(decision)));
    }
    return field.role == Role::flag ? (decision != 0 ? name : "no " + name)
                                    : name + " " + std::to_string(decision);
  }

  [[nodiscard]] Json axis_json(const Axis& axis) const {
    const Field& field = op_.inputs[axis.field];
    const ops::Slot& slot = in_.slots[axis.field];
    std::string indices;
    std::uint32_t rest = axis.member - slot.offset;
    for (std::size_t level = field.rank; level-- > 0; rest /= slot.sizes[level]) {
      indices.insert(0, "[" + std::to_string(rest % slot.sizes[level]) + "]");
    }

    const Type type = type_of(field, row_.target.type);
    return Json::object()
        .add("name", Json::of(std::string(field.name) + indices))
        .add("at", write_short_number(in_.numbers[axis.member], type))
        .add("step", write_short_number(axis.step, type));
  }

  Subject& subject_;
  const Row& row_;
  const Operation& op_;
  const Record& in_;
  std::size_t field_;
  int radius_;
  std::vector<std::string> answers_;
};

/// All in ulps of the right answer.
struct Sample {
  /// One, and what the right answer moves by when each input number moves by an ulp.
  Number nearness = 1;
  Number error = 0;
  Number allowed = 1;
};

Json rough_json(Number x) {
  std::array<char, 32> text{};
  std::to_chars(text.begin(), text.end() - 1, static_cast<double>(std::min(x, 1e300L)),
                std::chars_format::general, 3);
  return {Json::Kind::number, text.data()};
}

/// Of the output number that has used most of its allowance.
std::optional<Sample> sample_of(const Row& row, const Trial& trial) {
  const Operation& op = *row.target.op;
  const bool stable = row.contract.standard == Standard::stable;
  const Record right = trial.truth.nearest();
  const Record got = aligned(op, trial.truth, trial.reply.out, stable);
  const std::vector<Group> groups = output_groups(op, right);
  const auto changes = Sensitivity(row.target, trial.in, trial.truth).changes(groups).sums;

  std::optional<Sample> worst;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Type type = type_of(op.outputs[groups[i].field], row.target.type);
    const Number group_ulp = ulp_of(type, groups[i].largest(right.numbers));
    std::size_t field = 0;
    for (const std::uint32_t member : groups[i].members) {
      while (member >= right.slots[field].offset + right.slots[field].count) {
        ++field;
      }
      if (!got.slots[field].present) {
        continue;
      }

      const Expected& expected = trial.truth.out.numbers[member];
      const bool rounded = !stable && op.guarantee == Guarantee::rounded;
      const Number ulp = rounded ? ulp_of(type, expected.nearest) : group_ulp;
      const Number allowed =
          stable ? allowance * (ulp + changes[i]) : std::max(ulp / 2, expected.ulps * expected.ulp);
      const Number error =
          distance(numbers_of(got, field)[member - right.slots[field].offset], expected);
      const Sample sample{1 + changes[i] / group_ulp, error / ulp,
                          std::max(allowed, row.contract.tolerance) / ulp};
      if (!worst || sample.error / sample.allowed > worst->error / worst->allowed) {
        worst = sample;
      }
    }
  }
  return worst;
}

/// Null unless it was the size of the error that decided the trial.
Json sample_json(const Row& row, const Trial& trial, bool terse) {
  const Operation& op = *row.target.op;
  const Verdict& verdict = trial.verdict;
  const bool by_size =
      verdict.fault
          ? verdict.fault->fault_class == FaultClass::inaccurate && verdict.fault->field.has_value()
          : verdict.outcome == Outcome::passed || verdict.outcome == Outcome::excused;
  if (!by_size || !all_finite(trial.in.numbers) || !all_finite(trial.reply.out.numbers) ||
      !op.is_unique(trial.truth.input) || wrong_decision(op, trial.truth, trial.reply.out, terse)) {
    return {};
  }

  const std::optional<Sample> sample = sample_of(row, trial);
  if (!sample) {
    return {};
  }
  Json array = array_of(std::array{sample->nearness, sample->error, sample->allowed}, rough_json);
  array.items.push_back(Json::of(outcome_names()[static_cast<std::size_t>(verdict.outcome)]));
  return array;
}

/// On new cases from every regime, so that they are the same in each shard.
Json samples_json(Subject& subject, const Row& row, std::uint64_t seed) {
  const Generator generator(*row.target.op, row.target.type, row.contract.world());
  const Judge judge(subject, row.target, row.contract);

  Json samples = Json::array();
  const unsigned count = std::clamp(1024 / row.target.op->cost, 24U, 160U);
  for (unsigned i = 0; i < count; ++i) {
    Record in = generator.draw(i % generator.regimes().size(), seed, i);
    if (in.numbers.size() <= most_numbers) {
      const Trial trial = judge.try_one(std::move(in));
      require_alive(trial.reply);
      samples.items.push_back(sample_json(row, trial, subject.info().terse));
    }
  }
  std::erase_if(samples.items, [](const Json& sample) { return sample.items.empty(); });
  return samples;
}

void add_if_any(Json& object, std::string_view key, Json value) {
  if (!value.items.empty() && object.find(key) == nullptr) {
    object.add(key, std::move(value));
  }
}

bool has_inaccuracy(const Result& result, const std::vector<std::size_t>& places) {
  return std::any_of(places.begin(), places.end(),
                     [&](std::size_t i) { return is_inaccuracy(result.findings[i]); });
}

void probe_function(Subject& subject, const Result& result, const Row& row, Json& row_json,
                    Json& findings_json) {
  const std::vector<std::size_t> places = findings_to_probe(result, row);
  for (const std::size_t i : places) {
    const Finding& finding = result.findings[i];
    Json& json = findings_json.items[i];
    if (json.find(key_for(finding)) == nullptr) {
      add_if_any(json, key_for(finding),
                 is_inaccuracy(finding)
                     ? sample_json(row, finding.smallest.trial, subject.info().terse)
                     : Neighbourhood(subject, row, finding).measure());
    }
  }
  if (has_inaccuracy(result, places) && row_json.find("samples") == nullptr) {
    add_if_any(row_json, "samples", samples_json(subject, row, result.seed));
  }
}

void copy_member(const Json& from, std::string_view key, Json& to) {
  if (const Json* value = from.find(key)) {
    add_if_any(to, key, *value);
  }
}

bool same_texts(const Json& a, const Json& b, std::initializer_list<std::string_view> keys) {
  return std::all_of(keys.begin(), keys.end(), [&](std::string_view key) {
    return optional_text(a, key) == optional_text(b, key);
  });
}

/// Each shard has shrunk an example of its own, and the joined finding has kept one of them.
void copy_finding_probe(const Json& shard, const Finding& finding, Json& json) {
  for (const Json& other : items_at(shard, "findings")) {
    if (same_texts(other, json, {"id"}) &&
        read_input(member(member(other, "case"), "in"), *finding.target.op, finding.target.type)
                .numbers == finding.smallest.trial.in.numbers) {
      copy_member(other, key_for(finding), json);
    }
  }
}

}  // namespace

void add_probes(std::span<const std::unique_ptr<Subject>> subjects, const Result& result,
                Cores& cores, Json& json) {
  Json& findings = slot(json, "findings");
  Json& rows = slot(json, "results");
  cores.each(result.rows.size(), [&](std::uint64_t i) {
    for (const auto& subject : subjects) {
      const Row& row = result.rows[i];
      try {
        if (subject->info().name == row.subject && subject->offers(row.target)) {
          probe_function(*subject, result, row, rows.items[i], findings);
        }
      } catch (const Lost&) {
        // More questions would cost more timeouts, for the sake of a picture.
      }
    }
  });
}

void copy_probes(std::span<const Json* const> shards, const Result& result, Json& json) {
  for (std::size_t r = 0; r < result.rows.size(); ++r) {
    const std::vector<std::size_t> places = findings_to_probe(result, result.rows[r]);
    Json& row = slot(json, "results").items[r];
    for (const Json* shard : places.empty() ? shards.first(0) : shards) {
      for (const std::size_t i : places) {
        copy_finding_probe(*shard, result.findings[i], slot(json, "findings").items[i]);
      }
      for (const Json& other : items_at(*shard, "results")) {
        if (same_texts(other, row, {"subject", "op", "function", "type"}) &&
            has_inaccuracy(result, places)) {
          copy_member(other, "samples", row);
        }
      }
    }
  }
}

}  // namespace plumbline::engine
