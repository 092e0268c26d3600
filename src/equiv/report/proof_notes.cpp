// Turns a proof's JSON into the sentences of the report.

#include <fmt/format.h>

#include "equiv/report/proof_json.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "prove/own_operations.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;
using namespace format;

std::string place_text(const Json* place) {
  return place == nullptr ? "the SDK" : text_at(*place, "file") + ":" + member(*place, "line").text;
}

class ProofNotes {
 public:
  ProofNotes(const FunctionSummary& summary, std::vector<std::string>& notes)
      : summary_(summary),
        proof_(*summary.proof),
        notes_(notes),
        is_float_(!is_integer(summary.target.type)) {}

  void write() {
    if (proof_.find("range") == nullptr) {
      add("{}: not proved: {}.", summary_.title(), text_at(proof_, "reason"));
      quote_line(proof_.find("at"));
      std::ranges::for_each(items_at(proof_, "short_lists"), [this](auto& x) { short_list(x); });
      return;
    }

    const Json* limit = proof_.find("limit");
    add("{}: proved: {} within [-M, M] for M = {}{}.", summary_.title(), claim(),
        size_at(proof_, "range"), limit == nullptr ? whole_range() : "");
    if (is_float_ && is_set(proof_, "rounds_quotient")) {
      add("  The exception is a quotient that it returns, which is rounded.");
    }
    if (prove::has_assumption(*summary_.target.op)) {
      add("  That holds only for input that meets its `assume`.");
    }
    if (limit != nullptr) {
      explain(*limit);
      witness();
    }
    if (const Json* widen = proof_.find("widen")) {
      widening(*widen);
    }
    if (const std::uint64_t wrong = count_at(proof_, "wrong_within"); wrong != 0) {
      add("  That does not make it right: {} within the range had a wrong answer.",
          wrong == 1 ? "1 input" : fmt::format("{} inputs", wrong));
    }
    std::ranges::for_each(items_at(proof_, "compared"), [this](auto& x) { comparison(x); });
  }

 private:
  template <class... Parts>
  void add(fmt::format_string<Parts...> pattern, Parts&&... parts) {
    notes_.push_back(fmt::format(pattern, std::forward<Parts>(parts)...));
  }

  [[nodiscard]] const char* claim() const {
    return is_float_ ? "it is exact on whole numbers" : "nothing overflows";
  }

  /// An unsigned parameter holds more than a case can.
  [[nodiscard]] const char* whole_range() const {
    return summary_.target.op->defined_as ? ", the largest input that a case can have"
                                          : ", which is the whole range";
  }

  [[nodiscard]] std::string size_at(const Json& object, std::string_view key) const {
    return size_text(read_number(member(object, key), Type::i64), summary_.scale);
  }

  [[nodiscard]] std::string input_at(const Json& object) const {
    return input_text(member(object, "witness"), summary_.target.type, summary_.scale);
  }

  void quote_line(const Json* place) {
    if (place != nullptr && !text_at(*place, "text").empty()) {
      add("    {}", text_at(*place, "text"));
    }
  }

  void short_list(const Json& list) {
    if (list.find("range") == nullptr) {
      return add("  For lists of {} items it is not proved either: {}.", count_at(list, "items"),
                 text_at(list, "reason"));
    }
    const Json* limit = list.find("limit");
    add("  Only for lists of {} items{}, it is proved that {} for M = {}{}.",
        count_at(list, "items"),
        std::ranges::any_of(summary_.target.op->inputs, &Field::optional) ? " and no optional input"
                                                                          : "",
        claim(), size_at(list, "range"),
        limit == nullptr ? "" : ". The limit is at " + place_text(limit->find("at")));
  }

  void explain(const Json& limit) {
    const bool is_tight = is_set(proof_, "tight");
    if (const std::string what = optional_text(limit, "what"); !what.empty()) {
      add("  Beyond that it {}{}, at {}:", is_tight ? "" : "perhaps ", what,
          place_text(limit.find("at")));
      return quote_line(limit.find("at"));
    }

    add("  The limit is at {}:", place_text(limit.find("at")));
    quote_line(limit.find("at"));
    const std::string expression = optional_text(limit, "expression");
    const std::string value = expression.empty() ? "A value there" : "The value " + expression;
    const Json* use = limit.find("used_at");
    if (is_set(limit, "negative")) {
      return add("  {} {} negative one step further, and is used as unsigned{}.", value,
                 is_tight ? "is" : "may be", use == nullptr ? "" : " at " + place_text(use));
    }
    add("  {} {} {} bits one step further, and up to {} for any input. Its type {} {}.", value,
        is_tight ? "needs" : "may need", count_at(limit, "bits_needed"),
        count_at(limit, "bits_for_all"),
        text_at(limit, "cause") == "rounding" ? "has a mantissa of" : "has",
        count_at(limit, "bits"));
    if (use != nullptr) {
      add("  It may wrap where it is computed, but {} uses all its bits.", place_text(use));
    }
  }

  void witness() {
    if (!is_set(proof_, "tight")) {
      add("  No input one step further was found to fail, so the true limit may be higher.");
    }
    if (proof_.find("witness") != nullptr) {
      add("  It fails at {}: {}", size_at(proof_, "witness_size"), input_at(proof_));
      const bool stops = text_at(member(proof_, "limit"), "cause") == "stop";
      add("    Replayed on the subject, that input {}.", !is_set(proof_, "witness_wrong")
                                                             ? "still gives no wrong answer"
                                                         : stops ? "fails too"
                                                                 : "gives a wrong answer");
    }
  }

  void widening(const Json& widen) {
    const std::span<const Json> lines = items_at(widen, "lines");
    std::string places;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const bool is_same_file = i > 0 && text_at(lines[i], "file") == text_at(lines[i - 1], "file");
      places += i == 0 ? "" : i + 1 == lines.size() ? " and " : ", ";
      places += is_same_file ? member(lines[i], "line").text : place_text(&lines[i]);
    }

    const std::uint64_t bits = count_at(widen, "bits");
    const std::string type = bits == 53 ? "double" : fmt::format("{} bits", bits);
    const std::string name = optional_text(widen, "variable");
    const std::string variable = name == "return" ? "the returned value" : "`" + name + "`";
    add("  To go further, compute the statement{} at {} in {}{}. M would then be {}.",
        lines.size() > 1 ? "s" : "", places, type,
        name.empty() ? "" : ", and widen " + variable + " to match", size_at(widen, "range"));
  }

  void comparison(const Json& compared) {
    const std::string& with = text_at(compared, "with");
    const std::string other = with == "reference" ? "its reference" : "its " + with + " version";
    if (compared.find("same") == nullptr) {
      add("  Not proved to be the same as {}: {}.", other, text_at(compared, "reason"));
    } else if (is_set(compared, "same")) {
      add("  Proved: it computes the same as {} up to M = {}{}{}.", other,
          size_at(compared, "range"),
          is_set(compared, "rounds_quotient") ? ", before a returned quotient is rounded" : "",
          is_set(compared, "may_decline") ? ", wherever both answer" : "");
    } else {
      add("  It differs from {} at: {}", other, input_at(compared));
      add("    Replayed, it gives {}, and {} gives {}.",
          input_text(member(compared, "got"), Type::f64, {}), other,
          input_text(member(compared, "other_got"), Type::f64, {}));
    }
  }

  const FunctionSummary& summary_;
  const Json& proof_;
  std::vector<std::string>& notes_;
  bool is_float_;
};

}  // namespace

void note_proof(const FunctionSummary& summary, std::vector<std::string>& notes) {
  ProofNotes(summary, notes).write();
}

}  // namespace plumbline::equiv
