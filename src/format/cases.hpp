// Cases and replies as JSON, and files of them.
//
// A file is JSON Lines or one array. Unknown keys, key order, a byte-order mark, CRLF and blank
// lines make no difference. A file of offline answers has three more kinds of line:
//
//   the subject's greeting          first, with the operations that it defines
//   "plumbline_neighbour":true      a further call, which tests the next case for leaks
//   {"end":true,"unbound":N}        last; without it, the program was stopped or crashed
#pragma once

#include <deque>
#include <fstream>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include "check/model/subject.hpp"
#include "format/records.hpp"

namespace plumbline::format {

/// Marks a line that is no case of its own, but a further call for the next case of its function.
inline constexpr std::string_view neighbour_key = "plumbline_neighbour";

/// Such a call, as of the same ray against the next triangle of a mesh.
struct Neighbour {
  check::Case asked;
  check::Reply reply;
};

struct StoredCase {
  check::Case content;
  std::optional<Json> id;
  std::optional<check::Record> expected;

  /// The file and line, then the note if there is one.
  std::string origin;

  /// For the subject `recorded`: the status and message of its reply. The numbers are in
  /// `expected`.
  check::Reply ending{};
  std::vector<Neighbour> neighbours{};

  [[nodiscard]] check::Reply recorded_reply() const;
};

/// What a file that a subject wrote for `--plumbline-answer` has besides its cases.
struct AnswersFrame {
  /// As one line. Empty in any other file of cases.
  std::string greeting;

  /// Whether the line that ends the answers has yet to come, or never came.
  bool open = false;
  bool cut_short = false;

  /// The cases for which the subject had no function.
  std::uint64_t unbound = 0;
};

/// The reply of a function that returned something which is no answer.
check::Reply unusable_reply(std::string_view what_came);

/// The reply with these outputs. It is unusable if they seem to be misnamed. Throws InputError.
check::Reply read_answer(const Json& out, const check::Target& target);

/// The member `conventions` of a case or a row, which is left out if there are none.
void add_conventions(Json& object, const check::Target& target);
check::Conventions read_conventions(const Json& object, const check::Operation& op);

/// Throws InputError, without a file or a line.
StoredCase read_case(const Json& object, const check::Catalog& catalog);

/// The same for a line that a subject wrote. An `out` that cannot be read is then the subject's
/// fault, as in a live audit, and gives a crash.
StoredCase read_answered_case(const Json& object, const check::Catalog& catalog);

class CaseReader {
 public:
  /// Told, once for each field, of an ignored key that is the field's name in another style.
  using Warn = std::function<void(const std::string& message)>;

  /// "-" is standard input. Throws InputError if the file cannot be read.
  CaseReader(const std::string& path, const check::Catalog& catalog, Warn warn = {});
  CaseReader(std::istream& input, std::string name, const check::Catalog& catalog);

  /// Empty at the end. Throws InputError, with the file, the line, the field and the cause.
  std::optional<StoredCase> next();

  /// The greeting that the file starts with, or null. Call it before `next`, so that the catalog
  /// can gain the operations that it defines. Throws InputError.
  const Json* opening_greeting();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// As far as the file has been read.
  [[nodiscard]] const AnswersFrame& frame() const { return frame_; }

 private:
  [[nodiscard]] std::string place() const;
  bool take_frame_line(const Json& object);
  bool take_neighbour(const Json& object);
  std::vector<Neighbour> neighbours_of(const check::Target& target);
  [[nodiscard]] StoredCase read_line(const Json& object) const;
  void warn_of_restyled(const Json& object, const check::Operation& op);

  std::ifstream file_;
  JsonStream stream_;
  std::string name_;
  const check::Catalog& catalog_;
  Warn warn_;
  std::set<std::string> warned_of_;
  AnswersFrame frame_;
  std::optional<Json> read_ahead_;

  /// Those that wait for their case.
  std::deque<Neighbour> neighbours_;
};

/// Adds `op`, `type`, `in` and any `function` to `object`.
Json write_case(const check::Target& target, const check::Record& in, Digits digits = Digits::exact,
                Json object = Json::object());

/// `out`, or `skip`, `crash` or `hang` with the message, added to `object`.
Json write_reply(const check::Target& target, const check::Reply& reply,
                 Json object = Json::object());

}  // namespace plumbline::format
