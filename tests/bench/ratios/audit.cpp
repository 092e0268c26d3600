// A whole audit on one core against a bare check of the same cases in Boost's cpp_rational.

#include "engine/audit.hpp"

#include <stdexcept>

#include "properties/catalog.hpp"
#include "subjects/in_process.hpp"
#include "tests/bench/ratios/rational_check.hpp"
#include "tests/bench/ratios/ratios.hpp"

namespace plumbline::bench {
namespace {

constexpr std::size_t case_count = 8192;

Pass whole_audit(std::string_view op, check::Type type) {
  engine::AuditOptions options;
  options.selection = {
      properties::catalog(), {std::string(op)}, {std::string(check::name_of(type))}, {}};
  options.cases = case_count;
  options.jobs = 1;

  return [options, subject = subjects::ours(properties::catalog())]() mutable {
    const std::array<engine::TestedSubject, 1> tested_subjects{{{&subject, {}}}};
    if (engine::audit(tested_subjects, options).total()[check::Outcome::passed] != case_count) {
      throw std::logic_error("the audit did not pass every case");
    }
  };
}

/// The cases are drawn beforehand, and those that are not finite cost it nothing.
template <class Op, class T, class Check>
Pass bare_check(Check agrees) {
  const check::Generator generator(properties::catalog().find(Op::name), ops::type_of<T>(), {});
  std::vector<typename Op::template In<T>> cases;
  for (std::size_t i = 0; i < case_count; ++i) {
    const auto in = generator.draw(i % generator.regimes().size(), engine::default_seed, i);
    if (check::all_finite(in.numbers)) {
      cases.push_back(check::unpack<typename Op::template In<T>>(in));
    }
  }

  return [cases, agrees] {
    if (!std::all_of(cases.begin(), cases.end(), agrees)) {
      throw std::logic_error("the bare check disagrees with the library");
    }
  };
}

template <class Op, class T, class Check>
void add_operation(Check agrees) {
  constexpr check::Type type = ops::type_of<T>();
  const std::string name =
      "audit/" + std::string(Op::name) + "/" + std::string(check::name_of(type));
  add(name + "/ours", case_count, [] { return whole_audit(Op::name, type); });
  add(name + "/cpp_rational", case_count, [agrees] { return bare_check<Op, T>(agrees); });
  faster(name + "/ours", name + "/cpp_rational", 5);
}

template <class T>
void add_type() {
  add_operation<ops::SegmentTest2d, T>(
      [](const auto& in) { return rational::check_segment_test(in.p1, in.p2, in.q1, in.q2); });
  add_operation<ops::SegmentIntersect2d, T>(
      [](const auto& in) { return rational::check_segment_intersect(in.p1, in.p2, in.q1, in.q2); });
  add_operation<ops::ThreePlanes, T>([](const auto& in) {
    return rational::check_three_planes(in.planes[0], in.planes[1], in.planes[2]);
  });
}

void add_audits() {
  add_type<float>();
  add_type<double>();
}

const Section section(add_audits);

}  // namespace
}  // namespace plumbline::bench
