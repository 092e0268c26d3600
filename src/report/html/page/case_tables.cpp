// The tables of a finding's case: its input, and the subject's answer beside the right one.
//
// Only wrong numbers are marked red. One that shares half its digits with the right number is not,
// unless it is the very number that failed. The order of corners and the sign of a rotation's
// quaternion make no difference.

#include <cstdlib>

#include "format/members.hpp"
#include "format/numbers.hpp"
#include "report/html/page/sections.hpp"
#include "report/html/pictures/pictures.hpp"

namespace plumbline::report::html {
namespace {

using format::Json;

/// The rest of a longer value is in the JSON result.
constexpr std::size_t most_words = 64;

/// What `stable` allows an answer that is not ill-conditioned.
constexpr Number rounding_ulps = 64;

/// A number or a word of a value, with the brackets and the comma around it.
struct Word {
  std::string before, text, after;

  /// Empty unless it is a finite number.
  std::optional<Number> number;
  bool wrong = false;
};

using Words = std::vector<Word>;

Word word_of(const Json& value, Type type) {
  char* end = nullptr;
  const Number x = std::strtold(value.text.c_str(), &end);
  if (value.text.empty() || *end != '\0' || !std::isfinite(x)) {
    return {"", cut_short(value.text, 600), "", std::nullopt};
  }

  // A float needs fewer digits than the double that stores it. A short number may be an index.
  const Number stored = round_to(Type::f64, x);
  const bool shorter =
      type == Type::f32 && value.text.size() > 7 && round_to(type, stored) == stored;
  return {"", shorter ? format::write_short_number(stored, type).text : value.text, "", x};
}

void add_words_of(const Json& value, Type type, Words& words) {
  if (value.kind != Json::Kind::array || value.items.empty()) {
    words.push_back(word_of(value.kind == Json::Kind::array ? Json::of("[]") : value, type));
    return;
  }

  const std::size_t first = words.size();
  for (const Json& item : value.items) {
    if (words.size() > first) {
      words.back().after += ", ";
    }
    add_words_of(item, type, words);
  }
  words[first].before += "[";
  words.back().after += "]";
}

Words words_of(const Json* value, Type type) {
  Words words;
  if (value != nullptr) {
    add_words_of(*value, type, words);
  }
  return words;
}

Number largest_in(const Words& words) {
  Number largest = 0;
  for (const Word& word : words) {
    largest = std::max(largest, std::fabs(word.number.value_or(0)));
  }
  return largest;
}

bool any_wrong(const Words& words) { return std::ranges::any_of(words, &Word::wrong); }

/// Runs of text, each `marked` or not.
Json runs_of(const Words& words) {
  Json runs = Json::array();
  std::string plain = words.empty() ? "-" : "";
  const auto add = [&](const std::string& text, bool marked) {
    runs.items.push_back(
        Json::object().add("text", Json::of(text)).add("marked", Json::flag(marked)));
  };
  for (const Word& word : std::span(words).first(std::min(words.size(), most_words))) {
    plain += word.before + (word.wrong ? "" : word.text);
    if (word.wrong) {
      add(std::exchange(plain, ""), false);
      add(word.text, true);
    }
    plain += word.after;
  }
  add(plain + (words.size() > most_words ? "\u2026" : ""), false);
  return runs;
}

/// One output of both answers.
struct Output {
  Words got, right;

  /// The numbers of an item, if it is a list in no fixed order; else 0.
  std::size_t item_size = 0;

  /// -1 if the reply is compared with the negated right answer.
  Number sign = 1;

  [[nodiscard]] bool agree(const Word& a, const Word& b, Number tolerance) const {
    return a.number && b.number ? std::fabs(*a.number - sign * *b.number) <= tolerance
                                : a.text == b.text;
  }

  /// False if nothing differs by more than the tolerance.
  bool mark(Number tolerance) {
    for (Words* side : {&got, &right}) {
      std::ranges::for_each(*side, [](Word& word) { word.wrong = true; });
    }
    const std::size_t size = std::max<std::size_t>(item_size, 1);
    for (std::size_t i = 0; i + size <= got.size(); i += size) {
      const std::size_t end = item_size == 0 ? std::min(i + 1, right.size()) : right.size();
      std::size_t j = item_size == 0 ? i : 0;
      while (j + size <= end && !pair_off(i, j, size, tolerance)) {
        j += size;
      }
    }
    return any_wrong(got) || any_wrong(right);
  }

  /// Unmarks two items, if they agree and the right one has no partner yet.
  bool pair_off(std::size_t i, std::size_t j, std::size_t size, Number tolerance) {
    for (std::size_t k = 0; k < size; ++k) {
      if (!right[j + k].wrong || !agree(got[i + k], right[j + k], tolerance)) {
        return false;
      }
    }
    for (std::size_t k = 0; k < size; ++k) {
      got[i + k].wrong = right[j + k].wrong = false;
    }
    return true;
  }
};

class AnswerTable {
 public:
  explicit AnswerTable(const Json& finding)
      : finding_(finding),
        type_(shown_type(finding)),
        answers_{record("got"), record("exact"), format::optional_text(finding, "field")} {
    // Whole numbers arrive unrounded.
    const Json* input = format::member(finding, "case").find("in");
    if (input != nullptr && format::text_at(finding, "type").starts_with('f')) {
      for (const Json& value : input->items) {
        scene_ = std::max(scene_, largest_in(words_of(&value, type_)));
      }
    }
    complete_answers(finding, answers_);
  }

  [[nodiscard]] Json rows() const {
    std::vector<std::string> names;
    for (const Json* side : {&answers_.got, &answers_.right}) {
      for (const std::string& name : side->keys) {
        add_once(names, name);
      }
    }
    std::stable_partition(names.begin(), names.end(), [](const auto& n) { return n == "kind"; });

    return format::array_of(names, [&](const std::string& name) {
      const Output output = compared(name);
      return Json::object()
          .add("label", Json::of(name))
          .add("got", runs_of(output.got))
          .add("right", runs_of(output.right))
          .add("differs", Json::flag(any_wrong(output.got) || any_wrong(output.right)));
    });
  }

 private:
  [[nodiscard]] Json record(std::string_view key) const {
    return finding_.find(key) != nullptr ? *finding_.find(key) : Json::object();
  }

  /// By the role where the finding states one, and else by the built-in operations' names.
  [[nodiscard]] bool is_one_of(const std::string& name, std::initializer_list<const char*> roles,
                               std::initializer_list<const char*> names) const {
    const Json* all = finding_.find("roles");
    const Json* outputs = all != nullptr ? all->find("out") : nullptr;
    return outputs != nullptr
               ? std::ranges::count(roles, format::optional_text(*outputs, name)) != 0
               : std::ranges::count(names, name) != 0;
  }

  /// Two values differ only by rounding if they share half their digits. A value that should be
  /// zero has the rounding of what it is made from.
  [[nodiscard]] Number rounding_of(const std::string& name, const Output& output) const {
    const bool in_world_units =
        is_one_of(name, {"point", "vector", "length"},
                  {"point", "point1", "point2", "end", "distance", "position", "corners", "joints",
                   "tip", "error", "min", "max"});
    const Number source = in_world_units ? scene_ : std::min(scene_, 1.0L);
    return std::max(std::sqrt(epsilon_of(type_)) * largest_in(output.right),
                    rounding_ulps * epsilon_of(type_) * source);
  }

  [[nodiscard]] Output compared(const std::string& name) const {
    Output output{words_of(answers_.got.find(name), type_),
                  words_of(answers_.right.find(name), type_)};

    // What one side leaves out is no difference, but for a NaN. Nor is a difference from an
    // output that complete_answers made up, unless the finding is about that output.
    const bool is_example = !output.right.empty() && record("exact").find(name) == nullptr;
    if (is_example && name == answers_.example) {
      output.right.front().before.insert(0, "such as ");
    }
    if (output.got.empty() || output.right.empty() ||
        (is_example && answers_.wrong_output != name)) {
      for (Word& word : output.got) {
        word.wrong = format::text_at(finding_, "class") == "non_finite" && !word.number &&
                     (word.text.ends_with("nan") || word.text.ends_with("inf"));
      }
      return output;
    }

    if (format::text_at(finding_, "check") == "zero_sign") {
      for (Word& word : output.got) {
        word.wrong = word.number == 0 && word.text.starts_with('-');
      }
      return output;
    }

    mark_differences(name, output);
    return output;
  }

  void mark_differences(const std::string& name, Output& output) const {
    // Pairing takes time with the square of the length.
    output.item_size = name == "corners" && output.got.size() < 3000 ? 3 : 0;
    Number tolerance = rounding_of(name, output);

    // q and -q are one rotation, unless the sign is all that the judge can have failed.
    if (is_one_of(name, {"rotation"}, {"q", "rotation"}) && points_away(output)) {
      output.sign = -1;
      if (name == answers_.wrong_output && !output.mark(tolerance)) {
        output.sign = 1;
      }
    }

    // The judge may have failed a smaller difference than that. The largest differences are then
    // marked.
    for (int i = 0; !output.mark(tolerance) && name == answers_.wrong_output && tolerance > 0;
         ++i) {
      tolerance = i < 48 ? tolerance / 4 : 0;
    }
  }

  static bool points_away(const Output& output) {
    Number product = 0;
    for (std::size_t i = 0; i < std::min(output.got.size(), output.right.size()); ++i) {
      product += output.got[i].number.value_or(0) * output.right[i].number.value_or(0);
    }
    return product < 0;
  }

  const Json& finding_;
  Type type_;
  Answers answers_;

  /// The largest number of the input.
  Number scene_ = 0;
};

}  // namespace

Json input_rows(const Json& finding) {
  const Type type = shown_type(finding);
  const Json* input = format::member(finding, "case").find("in");
  Json rows = Json::array();
  for (std::size_t i = 0; input != nullptr && i < input->keys.size(); ++i) {
    rows.items.push_back(Json::object()
                             .add("label", Json::of(input->keys[i]))
                             .add("runs", runs_of(words_of(&input->items[i], type))));
  }
  return rows;
}

Json answer_rows(const Json& finding) { return AnswerTable(finding).rows(); }

}  // namespace plumbline::report::html
