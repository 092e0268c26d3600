// What a run learns about a function besides its row and findings: the sets that it covered, how
// the function compares with its float version, and its safe or proved range.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "check/judge/result.hpp"
#include "equiv/lattice.hpp"
#include "format/json.hpp"

namespace plumbline::equiv {

/// What may be said of an input. Those from `compared` on need a float version.
enum class Mark : std::uint8_t {
  checked,
  wrong,
  declined,

  // Where both types hold the input, and both versions answered.
  compared,
  differ,
  only_integer_wrong,
  only_float_wrong,
  both_wrong,

  /// Each version is right about the input that it received, and their decisions differ.
  conversion_only,
};
inline constexpr std::size_t mark_count = 9;

struct Marked {
  std::uint64_t count = 0;

  /// The place in its set of the first such input.
  std::uint64_t first = 0;

  void add(const Marked& more);
};

struct Marks {
  std::array<Marked, mark_count> by_mark{};

  Marked& operator[](Mark mark) { return by_mark[static_cast<std::size_t>(mark)]; }
  const Marked& operator[](Mark mark) const { return by_mark[static_cast<std::size_t>(mark)]; }
  void add(const Marks& more);
};

struct Coverage {
  SetName name;
  std::vector<Number> values;
  Marks marks{};
};

/// All of these are the subject's integers.
struct SafeRange {
  /// Empty if even all zeros fail, if every input was declined, or if the search was not finished.
  std::optional<Number> limit;

  /// A failing input, one step beyond the limit. There is none if nothing failed.
  std::vector<Number> witness;

  /// The largest coordinate in any input that the subject did not decline.
  Number answered = 0;

  bool finished = false;

  /// Whether some size a little beyond the witness passed. Such a fault has no edge to bisect for.
  bool scattered = false;
};

struct Study {
  std::string subject;
  check::Target target;
  Scale scale;
  std::optional<check::Type> against{};
  std::vector<Coverage> sets{};
  std::optional<SafeRange> range{};

  /// As in proof_json.hpp. Where it has no range, the search has been run.
  std::optional<format::Json> proof{};
};

struct Run {
  check::Result result;
  std::vector<Study> studies;
};

/// For `merge`, in a private form.
format::Json write_studies(const std::vector<Study>& studies);

/// Adds one shard's studies to those of the others. Throws InputError.
void add_studies(std::vector<Study>& sum, const format::Json& shard, const check::Catalog& catalog);

}  // namespace plumbline::equiv
