// What the judge and the reports know of the device that runs a shader.
#pragma once

#include <string>
#include <string_view>

#include "check/model/record.hpp"

namespace plumbline::check {

struct Device {
  std::string name, driver;
  bool is_gpu = false;

  /// What it was seen to do with floats that are not `precise`.
  bool flushes_subnormals = false;
  bool fuses = false;
  bool reorders = false;
};

/// One call of a built-in function, such as `acos`, against its correctly rounded value.
struct BuiltInError {
  std::string name;

  /// Such as "acos(0.5)".
  std::string call;

  Number absolute = 0;
  Number ulps = 0;
};

/// The option that makes a finding of a failure that only a built-in causes.
inline constexpr std::string_view strict_built_ins_option = "--strict-built-ins";

/// The check of such a finding is this, and then the built-in's name.
inline constexpr std::string_view built_in_check = "built_in_";

}  // namespace plumbline::check
