// What the tests of the suite share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "engine/audit.hpp"
#include "properties/catalog.hpp"
#include "report/report.hpp"
#include "subjects/in_process.hpp"

namespace plumbline::check {

// GoogleTest would otherwise print the bytes.
inline void PrintTo(const Target& target, std::ostream* out) { *out << name_of(target); }

}  // namespace plumbline::check

namespace plumbline::testing {

using namespace check;
using properties::catalog;

inline const Contract exact_contract{Standard::exact, true, {}, 0};
inline const Contract stable_contract{Standard::stable, true, {}, 0};

inline Subject& ours() {
  static subjects::InProcess subject = subjects::ours(catalog());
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

inline Result run_audit(Subject& subject, const Contract& contract, std::uint64_t cases,
                        std::uint64_t seed = 1, const std::vector<std::string>& ops = {},
                        const std::vector<std::string>& types = {}) {
  engine::AuditOptions options;
  options.selection = {catalog(), ops, types, {}};
  options.cases = cases;
  options.seed = seed;
  return engine::audit(std::array{engine::Entrant{&subject, contract}}, options);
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
