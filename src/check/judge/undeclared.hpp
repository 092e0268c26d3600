// Tells from easy cases which of its operation's conventions a function follows without saying so.
#pragma once

#include "check/judge/judge.hpp"

namespace plumbline::check {

/// Beyond those that `target` declares. The same function always gives the same.
Conventions undeclared_conventions(Subject& subject, const Target& target);

/// What to tell the user of them.
std::string describe_undeclared(const Operation& op, Conventions undeclared);

}  // namespace plumbline::check
