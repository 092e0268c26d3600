// What the tool and a subject in another process say to each other, in lines or in frames.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "check/model/subject.hpp"
#include "format/json.hpp"

namespace plumbline::subjects {

/// Lines of JSON, the C++ SDK's frames, or those of its first release.
enum class Framing : std::uint8_t { lines, frames, long_double_frames };

struct Greeting {
  /// The one that it was read with, and the operations that it defines.
  check::Catalog catalog;

  /// Its targets are in the greeting's own order, and it has no arguments.
  check::SubjectInfo info;
  Framing framing = Framing::lines;

  /// Whether it asks to be told what its operations take and return.
  bool wants_signatures = false;
};

/// These throw InputError, with the cause, for anything that the protocol does not allow.
Greeting read_greeting(std::string_view line, const check::Catalog& catalog);

/// The judge indexes by shapes and kinds, and a subject's lists and enumerations can hold anything.
void check_output(const check::Record& out, const check::Operation& op);

/// What the Python and JavaScript modules must know of an operation.
format::Json signature_of(const check::Operation& op);

/// The line that goes before the first case, if the greeting asks for it.
std::string signatures_line(const Greeting& greeting);

/// Removes a line that is not blank from the front of `bytes`. Empty if none is whole yet.
std::optional<std::string_view> take_line(std::string_view& bytes);

/// The cases and replies of one function.
class Dialogue {
 public:
  Dialogue(const Greeting& greeting, const check::Target& target);

  void put_case(std::string& bytes, std::uint64_t id, const check::Record& in) const;

  /// Removes the reply to case `id` from the front of `bytes`. Empty if it is not whole yet.
  std::optional<check::Reply> take_reply(std::string_view& bytes, std::uint64_t id) const;

 private:
  const check::Target& target_;
  Framing framing_;
  std::uint32_t place_;
};

}  // namespace plumbline::subjects
