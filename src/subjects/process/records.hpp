// Converts between the tool's records and their bytes in a frame. The layout is described in
// <plumbline/sdk/frames.hpp>.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "check/model/type.hpp"

namespace plumbline::subjects {

/// Writes and reads the inputs or the outputs of one function.
struct RecordCodec {
  std::span<const check::Field> fields;
  check::Type type;

  /// Whether every number is a long double, as it is for a program built with the first SDK.
  bool long_doubles = false;

  [[nodiscard]] std::string write(const check::Record& record) const;

  /// Empty unless `bytes` is exactly one record. It does not check the shapes.
  [[nodiscard]] std::optional<check::Record> read(std::string_view bytes) const;
};

}  // namespace plumbline::subjects
