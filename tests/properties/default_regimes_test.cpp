// The regimes that follow from the roles find fragile formulas, and keep polygons simple.

#include <cmath>
#include <numeric>
#include <set>

#include "check/model/groups.hpp"
#include "check/model/polygon.hpp"
#include "check/model/roles.hpp"
#include "fuzz/mutation/bytes.hpp"
#include "fuzz/mutation/mutator.hpp"
#include "subjects/process/definitions.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

Field lone_field(Role role, Interval range = {}) { return {"x", role, false, 0, {}, range}; }
Field tuple_field(Role role, std::uint32_t size) { return {"v", role, false, 1, {{{size, size}}}}; }

Field polygon_field() { return {"outline", Role::point, false, 2, {{{3, 100}, {2, 2}}}, {}, true}; }

Operation scalar_function(std::vector<Field> inputs) {
  return operation_with("own", "", std::move(inputs), {{"y", Role::parameter, true, 0, {}}});
}

Record scalar_reply(Number y) {
  Record out{{y}};
  out.slots[0] = {0, 1, {}, true};
  return out;
}

/// Audits `formula` in float against the same in long double, on a tenth of the default cases.
/// Returns the cases that were inaccurate. A NaN in long double is outside the domain.
template <class Formula>
std::uint64_t inaccurate_cases(std::vector<Field> inputs, Formula formula) {
  Operation op = scalar_function(std::move(inputs));
  op.answer = [formula](const Record& in, const Precision&, Conventions) {
    const Number y = formula(std::vector(in.numbers));
    if (!std::isfinite(y)) {
      return Truth{outside_roles, {}, Demand::nothing};
    }
    Expected expected(round_to(Type::f32, y));
    expected.remainder = y - expected.nearest;
    return Truth{ordinary, {{expected}, scalar_reply(0).slots}};
  };

  const Catalog own({op});
  subjects::InProcess subject("mine", own);
  subject.bind("own", Type::f32, [formula](const Record& in) {
    return scalar_reply(formula(std::vector<float>(in.numbers.begin(), in.numbers.end())));
  });

  std::uint64_t count = 0;
  const std::uint64_t cases = engine::default_count(op, stable_contract) / 10;
  for (const Finding& finding : run_audit(subject, stable_contract, cases).findings) {
    count += finding.fault().fault_class == FaultClass::inaccurate ? finding.count : 0;
  }
  return count;
}

template <class T>
T dot_at(const std::vector<T>& x, std::size_t a, std::size_t b, std::size_t size = 3) {
  return std::inner_product(&x[a], &x[a] + size, &x[b], T{0});
}

#define EXPECT_FRAGILE(inputs, ...) \
  EXPECT_GE(inaccurate_cases(inputs, [](auto&& x) { __VA_ARGS__; }), 3U)

TEST(DefaultRegimes, FindFragileFormulasOfNumbers) {
  const Field number = lone_field(Role::parameter, {-10, 10});
  const std::vector one{number};
  EXPECT_FRAGILE(one, return 1 - std::cos(x[0]));
  EXPECT_FRAGILE(one, return std::exp(x[0]) - 1);
  EXPECT_FRAGILE(one, return std::log(1 + x[0]));

  const std::vector coefficients(3, number);
  EXPECT_FRAGILE(coefficients, return (std::sqrt(x[1] * x[1] - 4 * x[0] * x[2]) - x[1]) / x[0]);

  const std::vector sides(3, lone_field(Role::length));
  EXPECT_FRAGILE(sides, const auto s = (x[0] + x[1] + x[2]) / 2;
                 return std::sqrt(s * (s - x[0]) * (s - x[1]) * (s - x[2])));

  const std::vector<Field> samples{{"x", Role::parameter, false, 1, {{{2, 100}}}, {-1000, 1000}}};
  EXPECT_FRAGILE(samples, const auto sum = std::reduce(x.begin(), x.end());
                 return dot_at(x, 0, 0, x.size()) - sum * sum / x.size());
}

TEST(DefaultRegimes, FindFragileFormulasOfShapes) {
  const std::vector directions(2, tuple_field(Role::direction, 3));
  EXPECT_FRAGILE(directions,
                 return std::acos(dot_at(x, 0, 3) / std::sqrt(dot_at(x, 0, 0) * dot_at(x, 3, 3))));

  const std::vector direction{tuple_field(Role::direction, 3)};
  EXPECT_FRAGILE(direction, return std::acos(x[2] / std::sqrt(dot_at(x, 0, 0))));

  const Field point = tuple_field(Role::point, 3);
  const std::vector ray{point, tuple_field(Role::direction, 3), point, lone_field(Role::length)};
  EXPECT_FRAGILE(
      ray, for (std::size_t i = 0; i < 3; ++i) { x[i] -= x[i + 6]; };
      const auto b = dot_at(x, 0, 3);
      return std::sqrt(b * b / dot_at(x, 3, 3) - dot_at(x, 0, 0) + x[9] * x[9]));

  const std::vector rotations(2, tuple_field(Role::rotation, 4));
  EXPECT_FRAGILE(rotations, return std::acos(std::fabs(dot_at(x, 0, 4, 4)) /
                                             std::sqrt(dot_at(x, 0, 0, 4) * dot_at(x, 4, 4, 4))));

  const std::vector rotation{tuple_field(Role::rotation, 4)};
  EXPECT_FRAGILE(rotation, return std::acos(x[3] / std::sqrt(dot_at(x, 0, 0, 4))));
  EXPECT_FRAGILE(rotation, return std::asin(2 * (x[3] * x[1] - x[2] * x[0]) / dot_at(x, 0, 0, 4)));

  const std::vector outline{polygon_field()};
  EXPECT_FRAGILE(
      outline, auto area = x[0] * 0; for (std::size_t i = 0; i < x.size(); i += 2) {
        area += x[i] * x[(i + 3) % x.size()] - x[i + 1] * x[(i + 2) % x.size()];
      } return area);
}

TEST(DefaultRegimes, OneFromTheCodeComesLastAndIsLeftAsItIs) {
  Operation op = scalar_function({lone_field(Role::length)});
  const Operation plain = op;
  op.regimes.push_back({"branch_edge", {}, [](Draw&) { return scalar_reply(0.375L); }, true});
  const Generator with(op, Type::f32, default_stable_world);
  const Generator without(plain, Type::f32, default_stable_world);

  const std::size_t edge = look_up("branch_edge", with.regimes(), "regime");
  ASSERT_EQ(with.regimes().size(), without.regimes().size() + 1);
  EXPECT_EQ(with.regimes()[edge + 1], "nudged");
  for (std::size_t i = 0; i < 200; ++i) {
    const std::size_t regime = i % without.regimes().size();
    EXPECT_EQ(with.draw(edge, 1, i).numbers[0], 0.375L);
    EXPECT_EQ(with.draw(regime + (regime < edge ? 0 : 1), 1, i).numbers,
              without.draw(regime, 1, i).numbers);
  }
}

TEST(DefaultRegimes, ABaselinesRecordLeavesOutTheCasesFromTheCode) {
  const auto record_with = [](Number edge) {
    Operation op = scalar_function({lone_field(Role::length)});
    op.regimes.push_back({"branch_edge", {}, [=](Draw&) { return scalar_reply(edge); }, true});
    subjects::InProcess subject("mine", Catalog({op}));
    subject.bind("own", Type::f32,
                 [](const Record& in) { return scalar_reply(in.numbers[0] == 77.75 ? NAN : 1); });

    engine::AuditOptions options;
    options.cases = 200;
    options.keep_records = true;
    const Result result =
        engine::audit(std::array{engine::TestedSubject{&subject, stable_contract}}, options);
    EXPECT_EQ(result.findings.size(), edge == 77.75 ? 1U : 0U);
    const CaseRecord record = result.rows.at(0).record.value_or(CaseRecord());
    EXPECT_EQ(record.marks.size(), 200U);
    return std::tuple(record.fingerprint, record.marks, record.replies);
  };
  EXPECT_EQ(record_with(0.5), record_with(77.75));
}

TEST(DefaultRegimes, EachItemOfADefinedListIsAGroup) {
  const Operation op = subjects::operation_in(format::first_object(R"({"name":"Mean",
      "in":[{"name":"q","role":"rotation","shape":[[2,9],4]},
            {"name":"d","role":"direction","shape":[[2,9],3]}],
      "out":[{"name":"y","role":"numbers","shape":[5]}]})"));
  const Record in = Generator(op, Type::f32, default_stable_world).draw(0, 1, 0);
  EXPECT_EQ(groups_of(op.inputs, in).size(), in.slots[0].sizes[0] + in.slots[1].sizes[0]);
}

TEST(Polygons, SimplicityIsDecidedExactly) {
  const auto simple = [](std::vector<Number> corners) { return is_simple_polygon(corners); };
  EXPECT_TRUE(simple({0, 0, 1, 0, 2, 0, 0, 1}));
  EXPECT_FALSE(simple({0, 0, 1, 0}));
  EXPECT_FALSE(simple({0, 0, 1, 1, 2, 2}));
  EXPECT_FALSE(simple({0, 0, 1, 0, 1, 0, 0, 1}));
  EXPECT_FALSE(simple({0, 0, 1, 1, 1, 0, 0, 1}));
  EXPECT_FALSE(simple({0, 0, 2, 0, 1, 0, 0, 1}));
  EXPECT_FALSE(simple({0, 0, NAN, 0, 0, 1}));

  // The fourth corner is on the first edge, or beside it by less than a long double can tell.
  const auto notched = [&](Number y) { return simple({-3, -1, 3, 1, 3, 4, 0, y, -3, 4}); };
  EXPECT_TRUE(notched(0x1p-200L));
  EXPECT_FALSE(notched(0));
  EXPECT_FALSE(notched(-0x1p-200L));
}

TEST(Polygons, StaySimpleInEveryRegimeAndMutation) {
  const Operation op = scalar_function({polygon_field(), tuple_field(Role::point, 2)});
  std::set<std::pair<bool, bool>> turns;
  for (const Target& target : {Target{&op, Type::f32, {}}, Target{&op, Type::f64, {}}}) {
    for (const World world : {World{}, default_stable_world}) {
      const Generator generator(op, target.type, world);
      const fuzz::Mutator mutator(target, world);
      for (unsigned i = 0; i < 600; ++i) {
        const Record in = generator.draw(i % generator.regimes().size(), 1, i);
        const std::span<const Number> x = numbers_of(in, 0);
        ASSERT_TRUE(is_simple_polygon(x)) << i;
        const auto turns_left = [&](std::size_t at) {
          const auto corner = [&](std::size_t k) {
            return V2{x[k % x.size()], x[k % x.size() + 1]};
          };
          return cross(corner(at + 2) - corner(at), corner(at + 4) - corner(at)) > 0;
        };
        turns.emplace(turns_left(0), turns_left(2));

        const std::vector<std::uint8_t> bytes = mutator.mutated(fuzz::encode({target, in}), i);
        const Record mutated = bytes.empty() ? in : fuzz::decode(bytes, target).value_or(Record());
        ASSERT_TRUE(has_simple_polygons(op.inputs, mutated)) << i;
      }
    }
  }
  EXPECT_EQ(turns.size(), 4U) << "both orientations, with reflex corners";
}

}  // namespace
}  // namespace plumbline::testing
