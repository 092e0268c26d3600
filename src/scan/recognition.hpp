// Tells whether a function is one of the built-in operations, under some order of its arguments
// and some conventions.
#pragma once

#include "scan/easy_cases.hpp"
#include "scan/probe.hpp"
#include "scan/wiring.hpp"

namespace plumbline::scan {

/// What the functions of one scan have in common.
struct Library {
  const check::Catalog& catalog;
  const Probe& probe;
  EasyCases& cases;

  /// The word that their names start with, if any.
  Words prefix;

  bool by_columns;
};

/// It must pass nearly all easy cases. If its name says what it is, it need only pass some cases.
std::optional<Wiring> recognised(const Function& function, const Library& library);

}  // namespace plumbline::scan
