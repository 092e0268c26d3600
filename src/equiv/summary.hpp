// What a run learns about a function besides its row and findings: the sets that it covered, how
// the function compares with its float version, and its safe or proved range.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "check/judge/result.hpp"
#include "equiv/grid/sets.hpp"
#include "format/json.hpp"

namespace plumbline::equiv {

/// What a set's inputs are counted as. The categories from `compared` on need a float version.
enum class Category : std::uint8_t {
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
inline constexpr std::size_t category_count = 9;

struct Count {
  std::uint64_t count = 0;

  /// The place in its set of the first such input.
  std::uint64_t first = 0;

  void add(const Count& more);
};

struct CategoryCounts {
  std::array<Count, category_count> by_category{};

  Count& operator[](Category category) { return by_category[static_cast<std::size_t>(category)]; }
  const Count& operator[](Category category) const {
    return by_category[static_cast<std::size_t>(category)];
  }
  void add(const CategoryCounts& more);
};

/// One set of a grid run, and what became of its inputs.
struct Coverage {
  SetName name;
  std::vector<Number> values;
  CategoryCounts counted{};
};

/// The result of a search. Its numbers are the subject's integers.
struct SafeRange {
  /// Empty if even all zeros fail, if every input was declined, or if the search was not finished.
  std::optional<Number> limit;

  /// A failing input, one step beyond the limit. There is none if nothing failed.
  std::vector<Number> witness;

  /// The largest coordinate in any input that the subject did not decline.
  Number answered = 0;

  bool finished = false;

  /// Whether some size a little beyond the witness passed. The true limit may then be far lower.
  bool scattered = false;
};

struct FunctionSummary {
  std::string subject;
  check::Target target;
  Scale scale;
  std::optional<check::Type> against{};
  std::vector<Coverage> sets{};
  std::optional<SafeRange> range{};

  /// As in report/proof_json.hpp. If it has no range, the search has been run instead.
  std::optional<format::Json> proof{};

  [[nodiscard]] std::string title() const { return subject + " " + name_of(target); }

  /// Whether a row, a finding or the like is of the same function.
  [[nodiscard]] bool is_about(const auto& x) const {
    return x.subject == subject && x.target == target;
  }

  /// As the subject's integer. Empty if there is no proof.
  [[nodiscard]] std::optional<Number> proved_range() const;
};

struct Run {
  check::Result result;
  std::vector<FunctionSummary> summaries;
};

/// One of the subject's integers in JSON. Null stands for none.
format::Json integer_json(std::optional<Number> x);
std::optional<Number> integer_at(const format::Json& object, std::string_view key);

/// For `merge`, in a private form.
format::Json write_summaries(const std::vector<FunctionSummary>& summaries);

/// Adds one shard's summaries to those of the others. Throws InputError.
void add_summaries(std::vector<FunctionSummary>& sum, const format::Json& shard,
                   const check::Catalog& catalog);

}  // namespace plumbline::equiv
