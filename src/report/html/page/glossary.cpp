// The page's glossary. Each problem and each row of the grid links to the terms that it uses.

#include <cctype>

#include "format/members.hpp"
#include "report/html/page/sections.hpp"

namespace plumbline::report::html {
namespace {

using format::Json;

struct Term {
  std::string_view id, name;

  /// A text uses the term if it has a word that starts with one of these, in either case.
  std::array<std::string_view, 4> spellings;
  std::string_view meaning;
};

// clang-format off
constexpr auto general_terms = std::to_array<Term>({
    {"allowance", "allowance", {"allowance"},
     "The largest error that the contract accepts for a case."},
    {"baseline", "baseline", {"baseline"},
     "A file of findings that you have accepted. They are shown, but fail a run only if they get "
     "worse."},
    {"invariant", "broken rule", {"broken rule", "invariant", "relation"},
     "The answer breaks a rule that every right answer keeps. An invariant is a rule for one call, "
     "such as \"the point is on both lines\". A relation ties calls together, such as \"swapping "
     "the segments changes nothing\"."},
    {"case", "case", {},
     "One input to a function. The one that is shown has been simplified, and still fails."},
    {"contract", "contract", {"contract", "stable"},
     "What a function is held to. Under stable, an answer passes if it is close to the exact "
     "answer of some input within rounding of the one given. Under exact, every decision must be "
     "right, and every number correctly rounded or within a stated bound."},
    {"convention", "convention", {"convention"},
     "The function is right under another definition, such as another order of rows and columns. "
     "Mend the binding, not the function."},
    {"degenerate", "degenerate", {"degenera"},
     "Input at which the usual answer ceases to exist or to be unique, such as parallel lines, a "
     "triangle with no area or a vector of length 0."},
    {"boundary", "edge case", {"edge case"},
     "A wrong decision that no rounding can excuse, such as a miss for segments that share an "
     "end."},
    {"everyday", "everyday input", {"everyday"},
     "Input of ordinary size that still fails when all its numbers are moved well away. Nothing "
     "about it is special, so your program will meet it."},
    {"excused", "excused", {"excused"},
     "The answer is not the exact one, but rounding the input could have led to it. That is no "
     "failure."},
    {"types", "f32, f64, i32, i64", {"f32", "f64", "i32", "i64"},
     "The type of the numbers: float, double, and integers of 32 and 64 bits."},
    {"flags", "fast-math, fused multiply-add, flush-to-zero",
     {"fast-math", "fused multiply", "flush-to"},
     "Settings that change how a program rounds. They let it reorder arithmetic, round a * b + c "
     "only once, and replace the smallest floats by 0."},
    {"finding", "finding", {"finding"},
     "The failures of one function and type that break the same check on the same class of input. "
     "Its id stays the same from run to run."},
    {"kind", "kind", {"kind"},
     "The part of an answer that says what sort of answer it is, such as point, parallel or none."},
    {"nan", "NaN", {"nan"},
     "\"Not a number\", which 0 / 0 and the root of a negative number give. It spreads to all that "
     "is computed from it."},
    {"nearness", "nearness to degeneracy", {"nearness"},
     "How many ulps the right answer moves when the input moves by one. It is near 1 for easy "
     "input, and grows as lines turn parallel or a matrix singular."},
    {"operation", "operation", {},
     "A task with a known right answer, such as where two segments meet. A subject binds its own "
     "functions to operations."},
    {"oracle", "oracle", {"oracle"},
     "The part of Plumbline that computes the right answer, with no rounding."},
    {"problem", "problem", {},
     "Findings that have one cause, so that one repair should end them all. Where the cause was "
     "not located, they are those of one function with the same sort of symptom."},
    {"proved-range", "proved range", {"proved_range", "proved range"},
     "The largest integer coordinate up to which the source code shows that nothing overflows, for "
     "every input. For a float version, that nothing is rounded."},
    {"regime", "regime", {"regime"},
     "A family of inputs that is built on purpose, and named for what it builds: parallel has "
     "parallel lines, and near_parallel lines that are almost so. Most are harder than a game's "
     "input, so the share of cases that fail is no rate for your program."},
    {"remark", "remark", {"remark"},
     "Something in a model that is allowed, but may not be meant. It fails no run."},
    {"safe-range", "safe range", {"safe_range", "safe range"},
     "The largest integer coordinate up to which a search found no wrong answer. It is no proof."},
    {"scene", "scene", {"the scene"},
     "All the shapes of one case. An error of 10% of the scene is a tenth of their extent."},
    {"shard", "shard", {"shard"}, "One part of a run that was split among machines."},
    {"skipped", "skipped", {"skipped", "declined", "undecided"},
     "A case with no verdict: its input is ruled out, the subject declined it, or it could not be "
     "decided whether rounding excuses the answer."},
    {"special", "special positions", {"special position"},
     "Exact coincidences, such as points in line or a shared corner. Random input has none, but "
     "grids and snapping editors are full of them."},
    {"subject", "subject", {"subject"}, "The code under test: a library, or your own functions."},
    {"ulp", "ulp", {"ulp", "neighbouring floats"},
     "A unit in the last place: the step from one floating-point number to the next. Near 1 it is "
     "0.00000012 for a float."},
    {"world", "world", {"world", "units"},
     "The range of sizes that the cases keep to, from the smallest shape to the largest "
     "coordinate. A world unit is the unit of those coordinates, such as a metre."},
    {"decision", "wrong decision", {"wrong decision"},
     "A wrong hit, miss, sign, kind or count, as opposed to a wrong number."},
    {"wrong-number", "wrong number", {"wrong number", "inaccurate"},
     "A number is further from the right one than the contract allows. In the table of a case, "
     "only such numbers are red."},
    {"multiple", "x rounding", {"as a multiple"},
     "An error as a multiple of what rounding the input does to the right answer. The stable "
     "contract allows 64."},
});
// clang-format on

/// The regimes whose names do not say enough. A text uses one only if it is just that name.
constexpr auto regime_terms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"random", "plain random input, with nothing special about it."},
    {"grid", "small whole coordinates, among which exact coincidences are common."},
    {"nudged", "another regime's cases, with up to three numbers moved by up to 4 ulps."},
    {"far", "another regime's cases, moved far from the origin."},
    {"tiny", "another regime's cases, scaled down toward the smallest size of the world."},
    {"huge", "another regime's cases, scaled up toward the largest size of the world."},
    {"subnormal", "numbers so small that a float holds them with fewer digits."},
    {"mixed_scales", "numbers of very different sizes in one case."},
    {"extreme", "numbers at the ends of the type's range."},
    {"non_finite", "input that holds a NaN or an infinity."},
    {"t_junction", "a segment that ends on another."},
    {"prism", "three planes that meet in pairs, in three parallel lines."},
    {"pencil", "three planes that share one line."},
    {"cancelling", "large terms whose sum is small."},
    {"drifted", "rotations that are a little off unit length."},
    {"grazing", "rays or lines that are almost parallel to the surface."},
});

bool has_word(std::string_view text, std::string_view start) {
  for (std::size_t at = 0; !start.empty() && (at = text.find(start, at)) != text.npos; ++at) {
    if (at == 0 || std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0) {
      return true;
    }
  }
  return false;
}

/// Each text in lower case, between line feeds. Markup and code are left out.
void add_texts(const Json& data, std::string& all) {
  if (data.kind == Json::Kind::string) {
    for (const unsigned char c : data.text) {
      all += static_cast<char>(std::tolower(c));
    }
    all += '\n';
  }
  for (std::size_t i = 0; i < data.items.size(); ++i) {
    const std::string_view key = i < data.keys.size() ? data.keys[i] : std::string_view();
    if (key != "svg" && key != "code" && key != "anchor") {
      add_texts(data.items[i], all);
    }
  }
}

Json term_json(std::string_view id, std::string_view name) {
  return Json::object().add("id", Json::of(id)).add("term", Json::of(name));
}

/// Calls `use` with the name and the meaning of each regime that the texts name.
void for_regimes_in(const std::string& texts, const auto& use) {
  for (const auto& [name, meaning] : regime_terms) {
    if (texts.find("\n" + std::string(name) + "\n") != std::string::npos) {
      use(name, meaning);
    }
  }
}

}  // namespace

Json terms_in(const Json& data) {
  std::string texts = "\n";
  add_texts(data, texts);

  Json terms = Json::array();
  for (const Term& term : general_terms) {
    if (std::ranges::any_of(term.spellings, [&](auto start) { return has_word(texts, start); })) {
      terms.items.push_back(term_json(term.id, term.name));
    }
  }
  for_regimes_in(texts, [&](auto name, auto) { terms.items.push_back(term_json(name, name)); });
  return terms;
}

Json glossary_for(const Json& page) {
  std::string texts = "\n";
  add_texts(page, texts);

  Json terms = format::array_of(general_terms, [](const Term& term) {
    return term_json(term.id, term.name).add("meaning", Json::of(term.meaning));
  });
  for_regimes_in(texts, [&](auto name, auto meaning) {
    terms.items.push_back(
        term_json(name, name).add("meaning", Json::of("The regime of " + std::string(meaning))));
  });
  return terms;
}

}  // namespace plumbline::report::html
