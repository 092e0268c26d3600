// An operation's input or output as a JSON object, following its field list.
#pragma once

#include <span>

#include "check/model/operation.hpp"
#include "format/json.hpp"

namespace plumbline::format {

/// These throw InputError, with the path of the field. Keys that are not fields are ignored.
check::Record read_input(const Json& object, const check::Operation& op, check::Type type);

/// Any field may be left out, and a null number is a NaN.
check::Record read_output(const Json& object, const check::Operation& op, check::Type type);

bool has_output(const check::Operation& op, std::string_view key);

/// Such as "a:point[3] t:parameter". Stored records can be read again as long as it stays the same.
std::string layout_of(std::span<const check::Field> fields);

enum class Digits : std::uint8_t {
  exact,  ///< For programs, which read a number as a double.
  brief,  ///< For people. It reads back the same in the case's own type.
};

Json write_record(const check::Record& record, std::span<const check::Field> fields,
                  check::Type type, Digits digits = Digits::exact);

}  // namespace plumbline::format
