// What the C++ tests of the tool share: subjects, contracts, and short ways to audit and to judge.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "engine/audit.hpp"
#include "properties/catalog.hpp"
#include "report/report.hpp"
#include "subjects/in_process.hpp"
#include "tests/hit_normals.hpp"

namespace plumbline::check {

// GoogleTest would otherwise print the bytes.
inline void PrintTo(const Target& target, std::ostream* out) { *out << name_of(target); }

}  // namespace plumbline::check

namespace plumbline::testing {

using namespace check;
using properties::catalog;

inline const Contract exact_contract{ContractKind::exact, true, {}, 0};
inline const Contract stable_contract{ContractKind::stable, true, {}, 0};

/// The oracle's own answer stands in for an operation that the library does not offer, and
/// every ray's hit has a normal.
inline Subject& ours() {
  static subjects::InProcess library = subjects::ours(catalog());
  static subjects::InProcess subject = [] {
    subjects::InProcess all = subjects::ours(catalog());
    properties::added_normals::add_to<ops::RayTriangle3d>(all, library, catalog());
    properties::added_normals::add_to<ops::RayBox3d>(all, library, catalog());
    properties::added_normals::add_to<ops::RaySphere3d>(all, library, catalog());
    for (const Operation& op : catalog().operations()) {
      for (const Type type : op.types) {
        if (!all.offers({&op, type, {}})) {
          all.bind(op.name, type,
                   [&op, type](const Record& in) { return op.truth(type, in).nearest(); });
        }
      }
    }
    return all;
  }();
  return subject;
}

inline Subject& textbook() {
  static subjects::InProcess subject = subjects::textbook(catalog());
  return subject;
}

inline std::vector<Target> all_targets() {
  std::vector<Target> targets;
  for (const Operation& op : catalog().operations()) {
    for (const Type type : op.types) {
      targets.push_back({&op, type, {}});
    }
  }
  return targets;
}

inline std::string test_name(const ::testing::TestParamInfo<Target>& info) {
  std::string name = name_of(info.param);
  std::replace(name.begin(), name.end(), ' ', '_');
  return name;
}

inline format::StoredCase parse_case(const std::string& line) {
  std::istringstream input(line);
  return format::CaseReader(input, "test", catalog()).next().value();
}

/// The verdict on `out`, as the reply of a subject in its own process.
inline Verdict judge_record(const Target& target, const Record& in, const Record& out,
                            const Contract& contract = stable_contract) {
  const Reply reply{Reply::Status::answered, out, {}};
  return judge_reply({target, in, target.truth(in), reply, true}, contract);
}

/// The same, where `in` and `out` are the members of JSON objects.
inline Verdict judge_text(std::string_view op, std::string_view type, const std::string& in,
                          const std::string& out, const Contract& contract = stable_contract,
                          std::string_view convention = {}) {
  const auto stored =
      parse_case(R"({"op":")" + std::string(op) + R"(","type":")" + std::string(type) +
                 R"(","in":{)" + in + R"(},"out":{)" + out + "}}");
  auto [target, input] = stored.content;
  target.conventions = convention.empty() ? 0 : with_convention(*target.op, 0, convention);
  return judge_record(target, input, stored.expected.value(), contract);
}

/// The check that fails, or else the outcome.
inline std::string said(const Verdict& verdict) {
  return std::string(verdict.fault ? verdict.fault->check
                                   : outcome_names()[static_cast<std::size_t>(verdict.outcome)]);
}

inline Result run_audit(Subject& subject, const Contract& contract, std::uint64_t cases,
                        std::uint64_t seed = 1, const std::vector<std::string>& ops = {},
                        const std::vector<std::string>& types = {}) {
  engine::AuditOptions options;
  options.selection = {catalog(), ops, types, {}};
  options.cases = cases;
  options.seed = seed;
  return engine::audit(std::array{engine::TestedSubject{&subject, contract}}, options);
}

/// The first cases that a `stable` audit would draw.
inline std::vector<Record> first_stable_cases(const Target& target, std::uint64_t count) {
  const Generator generator(*target.op, target.type, default_stable_world);
  std::vector<Record> inputs;
  inputs.reserve(count);
  for (std::uint64_t i = 0; i < count; ++i) {
    inputs.push_back(generator.draw(i % generator.regimes().size(), engine::default_seed, i));
  }
  return inputs;
}

/// Our math for one operation, with `spoil` applied to each reply.
template <class Op, class Spoil>
subjects::InProcess spoiled(Spoil spoil, Type type = Type::f64) {
  subjects::InProcess subject("spoiled", catalog());
  subject.bind(Op::name, type, [spoil, type](const Record& record) {
    const Target target{&catalog().find(Op::name), type, {}};
    auto out = check::unpack<typename Op::template Out<Number>>(ours().run_one(target, record).out);
    spoil(check::unpack<typename Op::template In<Number>>(record), out);

    Record reply = check::pack(out);
    std::transform(reply.numbers.begin(), reply.numbers.end(), reply.numbers.begin(),
                   [type](Number x) { return round_to(type, x); });
    return reply;
  });
  return subject;
}

}  // namespace plumbline::testing
