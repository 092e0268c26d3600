// An operation that has only fields can still be drawn, mutated, judged and shrunk.

#include "check/model/roles.hpp"

#include <cmath>
#include <set>

#include "format/serialize.hpp"
#include "fuzz/mutation/bytes.hpp"
#include "fuzz/mutation/mutator.hpp"
#include "properties/scaling.hpp"
#include "report/report.hpp"
#include "subjects/process/definitions.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

template <class Op>
Operation fields_only() {
  const Operation& whole = catalog().find(Op::name);
  return operation_with(whole.name, "", whole.inputs, whole.outputs);
}

/// Without the stresses, and without the disturbed twin of each degeneracy.
std::string regimes_of(const Operation& op) {
  const Generator generator(op, Type::f32, {});
  std::vector names(generator.regimes().begin(), generator.regimes().end());
  std::erase_if(names, [](std::string_view name) { return name.starts_with("near_"); });
  const std::string all = join(names, " ");
  return all.substr(0, all.find(" nudged"));
}

template <class Op>
std::vector<typename Op::template In<Number>> drawn(std::string_view regime) {
  const Operation op = fields_only<Op>();
  const Generator generator(op, Type::f32, default_stable_world);
  const std::size_t place = look_up(regime, generator.regimes(), "regime");

  std::vector<typename Op::template In<Number>> cases(100);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    cases[i] = unpack<typename Op::template In<Number>>(generator.draw(place, 1, i));
  }
  return cases;
}

/// Of a function whose only output is the number that `function` gives. The result outlives its
/// operation, so it cannot be printed.
template <class Function>
Result audit_alone(std::vector<Field> inputs, const Contract& contract, Function function) {
  const Catalog own(
      {operation_with("own", "", std::move(inputs), {{"x", Role::parameter, true, 0, {}}})});
  subjects::InProcess subject("mine", own);
  subject.bind("own", Type::f64, [function](const Record& in) {
    Record out{{function(in)}};
    out.slots[0] = {0, 1, {}, true};
    return out;
  });
  return run_audit(subject, contract, 600);
}

TEST(Roles, ChooseTheRegimes) {
  EXPECT_EQ(regimes_of(fields_only<ops::Orient2d>()),
            "random grid coincident collinear axis_aligned mixed_sizes");
  EXPECT_EQ(regimes_of(fields_only<ops::SegmentTest2d>()),
            "random grid coincident collinear cocircular parallel opposite perpendicular "
            "axis_aligned mixed_sizes");
  EXPECT_EQ(
      regimes_of(fields_only<ops::QuatSlerp>()),
      "random grid parallel opposite perpendicular special_rotations special_numbers mixed_sizes");
  EXPECT_EQ(regimes_of(fields_only<ops::KdopFit>()),
            "random grid coincident collinear coplanar cocircular parallel opposite perpendicular "
            "axis_aligned special_numbers mixed_sizes short_lists long_lists");
}

TEST(Roles, DegenerateRegimesAreExact) {
  const auto volume = [](const auto& in) {
    return catalog().find(ops::Orient3d::name).truth(Type::f32, pack(in)).nearest().numbers[0];
  };
  for (const auto& in : drawn<ops::Orient2d>("coincident")) {
    EXPECT_TRUE(in.a == in.b || in.b == in.c || in.c == in.a);
  }
  for (const auto& in : drawn<ops::Orient2d>("collinear")) {
    EXPECT_EQ(cross(in.b - in.a, in.c - in.a), 0);
  }
  for (const auto& in : drawn<ops::Orient3d>("coplanar")) {
    EXPECT_EQ(volume(in), 0);
  }

  // Lifted to a paraboloid, the points of a circle are coplanar.
  for (const auto& in : drawn<ops::SegmentTest2d>("cocircular")) {
    const auto lifted = [&](V2 p) {
      return V3{p.x - in.p1.x, p.y - in.p1.y, dot(p - in.p1, p - in.p1)};
    };
    EXPECT_EQ(volume(ops::Orient3d::In<Number>{{}, lifted(in.p2), lifted(in.q1), lifted(in.q2)}),
              0);
    EXPECT_NE(cross(in.p2 - in.p1, in.q1 - in.p1), 0);
  }
  for (const auto& [regime, sign] : {std::pair("parallel", 1), {"opposite", -1}}) {
    for (const auto& in : drawn<ops::LineClosest3d>(regime)) {
      EXPECT_TRUE(cross(in.d1, in.d2) == V3{} && sign * dot(in.d1, in.d2) > 0);
    }
    for (const auto& in : drawn<ops::QuatSlerp>(regime)) {
      EXPECT_TRUE(in.a == in.b * sign);
    }
  }
}

TEST(Roles, ListsAreEmptyShortAndLong) {
  std::set<std::size_t> lengths;
  for (const char* regime : {"random", "short_lists", "long_lists"}) {
    for (const auto& in : drawn<ops::KdopFit>(regime)) {
      lengths.insert(in.points.size());
    }
  }
  EXPECT_EQ(*lengths.begin(), 0U);
  EXPECT_GT(lengths.size(), 30U);
}

TEST(Roles, TheFieldsOfEveryOperationGiveValidCasesThatMutate) {
  for (const Operation& whole : catalog().operations()) {
    const Operation op = operation_with(whole.name, "", whole.inputs, whole.outputs);
    const Target target{&op, Type::f32, {}};
    const Generator generator(op, target.type, default_stable_world);
    const fuzz::Mutator mutator(target, default_stable_world);

    int mutated = 0;
    for (unsigned i = 0; i < 40; ++i) {
      const std::size_t regime = i % generator.regimes().size();
      const Record in = generator.draw(regime, 1, i);
      const format::Json written = format::write_record(in, op.inputs, target.type);
      ASSERT_EQ(format::read_input(written, op, target.type).numbers, in.numbers) << op.name;
      EXPECT_TRUE(regime != 0 || fits_roles(op.inputs, target.type, in)) << written.dump();
      mutated += mutator.mutated(fuzz::encode({target, in}), i).empty() ? 0 : 1;
    }
    EXPECT_GT(mutated, 20) << op.name;
  }
}

TEST(Roles, WithNoOracleNothingPassesAndNoInvalidCaseIsAsked) {
  const std::vector<Field> inputs{{"x", Role::parameter, false, 0, {}, {0.1, 0.3}},
                                  {"d", Role::direction, false, 1, {{{2, 2}}}}};
  for (const Contract& contract : {stable_contract, exact_contract}) {
    const Result result = audit_alone(inputs, contract, [](const Record& in) -> Number {
      const std::vector<Number>& x = in.numbers;
      return x[0] >= 0.1 && x[0] <= 0.3 && (x[1] != 0 || x[2] != 0) ? INFINITY : NAN;
    });
    const Row& row = result.rows.at(0);
    EXPECT_EQ(row.counts[Outcome::skipped], 600U);
    EXPECT_GT(row.skips.at(Skip::no_oracle), 400U);
    EXPECT_GT(row.skips.at(Skip::precondition), 0U);
  }
}

TEST(Roles, ANanIsFoundAndItsListShrinks) {
  const Field points{"points", Role::point, false, 2, {{{}, {2, 2}}}};
  const Result result = audit_alone({points}, stable_contract, [](const Record& in) -> Number {
    return in.slots[0].sizes[0] > 10 ? NAN : 0;
  });
  ASSERT_EQ(result.findings.size(), 1U);
  const std::vector<Number>& shrunk = result.findings[0].smallest.trial.in.numbers;
  ASSERT_EQ(shrunk.size(), 22U);

  // Its points are simple, and still all different.
  std::set<std::pair<Number, Number>> distinct;
  for (std::size_t i = 0; i < shrunk.size(); i += 2) {
    distinct.emplace(shrunk[i], shrunk[i + 1]);
    EXPECT_LE(std::fabs(shrunk[i]) + std::fabs(shrunk[i + 1]), 3);
  }
  EXPECT_EQ(distinct.size(), 11U);
}

TEST(Roles, AShardsResultReadsTheSameWithoutTheOracle) {
  Operation op = subjects::operation_in(format::first_object(R"({"name":"third",
      "in":[{"name":"x","role":"parameter"}],"out":[{"name":"y","role":"parameter"}]})"));
  op.answer = [](const Record& in, const Precision&, Conventions) {
    Expected y(round_to(Type::f32, in.numbers[0] / 3));
    y.remainder = in.numbers[0] / 3 - y.nearest;
    return Truth{{"its_own", "a class of its own"}, {{y}, in.slots}};
  };
  op.relations.push_back(
      {"scaling", "", [](const Record&, const Record&, Caller&) { return Holds(); }});
  const Catalog own({op});
  subjects::InProcess subject("mine", own);
  subject.bind("third", Type::f32, std::identity());
  const Result result = run_audit(subject, stable_contract, 50);
  ASSERT_FALSE(result.findings.empty());

  Catalog bare;
  subjects::add_written_definitions(bare, subjects::write_definitions(own).items);
  const Result read = format::deserialize_result(format::serialize_result(result), bare);
  EXPECT_EQ(report::result_json(read).dump(), report::result_json(result).dump());
  EXPECT_EQ(format::serialize_result(read).dump(), format::serialize_result(result).dump());
}

TEST(ScalingRelation, IsOnlyForAnOperationThatDecidesSomething) {
  const auto has_it = [](const Field& output) {
    Operation op = operation_with("new", "", catalog().find("orient_2d").inputs, {output});
    properties::add_scaling_relation(op);
    return !op.relations.empty();
  };
  EXPECT_TRUE(has_it(catalog().find("orient_2d").outputs.front()));
  EXPECT_TRUE(has_it(catalog().find("convex_hull_2d").outputs.front()));
  EXPECT_FALSE(has_it(catalog().find("polygon_area_2d").outputs[1]));
  EXPECT_FALSE(has_it(catalog().find("polygon_area_2d").outputs[2]));
}

}  // namespace
}  // namespace plumbline::testing
