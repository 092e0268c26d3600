// What the tool and a subject in another process say to each other.
//
// 1. The subject prints a greeting: one line of JSON with its name and functions (greeting.cpp). It
//    may define operations of its own there (definitions.hpp).
// 2. If the greeting asks for them, the tool sends the operations' signatures (signatures.cpp).
// 3. The tool sends cases, and the subject replies to each, in order (dialogue.cpp). These are
// lines
//    of JSON, which is the public protocol, or the private binary frames of the C++ SDK.
//
// Nothing that a subject says is trusted: fuzz/targets/replies.cpp feeds these readers any bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "check/model/subject.hpp"
#include "format/json.hpp"

namespace plumbline::subjects {

/// Lines of JSON, the C++ SDK's frames, or the frames of its first release, in which every number
/// was a long double.
enum class Framing : std::uint8_t { lines, frames, long_double_frames };

struct Greeting {
  /// The catalog that it was read with, plus the operations that the subject defines.
  check::Catalog catalog;

  /// Its targets are in the greeting's own order, and it has no arguments.
  check::SubjectInfo info;
  Framing framing = Framing::lines;

  /// Whether it asks to be told what its operations take and return.
  bool wants_signatures = false;
};

/// Like every reader here, it throws InputError for anything that the protocol does not allow.
Greeting read_greeting(std::string_view line, const check::Catalog& catalog);

/// Refuses outputs of the wrong shape, and a kind that is none of ours. The judge indexes by both.
void check_output(const check::Record& out, const check::Operation& op);

/// What the Python and JavaScript modules must know of an operation.
format::Json signature_of(const check::Operation& op);

/// The line that goes before the first case, if the greeting asks for it.
std::string signatures_line(const Greeting& greeting);

/// Removes a line that is not blank from the front of `bytes`. Empty if none is whole yet.
std::optional<std::string_view> take_line(std::string_view& bytes);

/// Writes the cases of one function, and reads its replies.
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
