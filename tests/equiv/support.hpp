// What the tests of equiv share.
#pragma once

#include "equiv/equiv.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {

inline equiv::Options options_for(const std::string& op, const std::vector<std::string>& types) {
  equiv::Options options;
  options.run.selection = {catalog(), {op}, types, {}};
  return options;
}

/// Our math's answer, for a subject that is right except where a test spoils it.
template <class Op, class T>
typename Op::template Out<T> right_answer(const typename Op::template In<T>& in) {
  const Target target{&catalog().find(Op::name), ops::type_of<T>(), {}};
  return check::unpack<typename Op::template Out<T>>(ours().run_one(target, check::pack(in)).out);
}

}  // namespace plumbline::testing
