#include "shader/program.hpp"

#include <future>
#include <thread>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "shader/frontend/harness.hpp"
#include "shader/spirv/fill_variables.hpp"
#include "shader/spirv/poison_locals.hpp"
#include "shader/spirv/trace_built_ins.hpp"

namespace plumbline::shader {
namespace {

bool has_binding_prefix(const Token& token) {
  return token.text.starts_with(binding_prefix) &&
         !is_one_of(token, {"plumbline_decline", "plumbline_kind_only"});
}

/// Whether it starts like `plumbline_`, but in another letter case, without its `_`, or with up to
/// two letters in a row wrong.
bool has_misspelt_prefix(const Token& token) {
  const std::string_view right = binding_prefix.substr(0, binding_prefix.size() - 1);
  const std::string word = check::lower_case(token.text.substr(0, token.text.find('_')));
  const auto head = std::ranges::mismatch(word, right).in2 - right.begin();
  const auto tail =
      std::mismatch(word.rbegin(), word.rend(), right.rbegin(), right.rend()).first - word.rbegin();
  const bool is_near = head + tail + 2 >= std::max(std::ssize(word), std::ssize(right));
  return !token.text.starts_with(binding_prefix) && (is_near || word.starts_with(right));
}

bool is_called(const Token& name, std::span<const Item> items) {
  return std::ranges::any_of(items, [&](const Item& item) {
    return std::ranges::any_of(
        item.tokens, [&](const Token& token) { return &token != &name && token == name.text; });
  });
}

std::vector<const Item*> bound_among(std::span<const Item> items, const Source& source) {
  std::vector<const Item*> bound;
  for (const Item& item : items) {
    if (item.has_body() && has_binding_prefix(item.tokens[*item.name_at])) {
      bound.push_back(&item);
    }

    // Otherwise a misspelt or misplaced binding would be left out in silence.
    if (item.has_body()) {
      const Token& name = item.tokens[*item.name_at];
      if (has_misspelt_prefix(name) && !is_called(name, items)) {
        source.refuse(name.line, name.text + " binds nothing. The name must start with " +
                                     std::string(binding_prefix));
      }
    }
    for (std::size_t at = 0; !item.name_at && at + 1 < item.tokens.size(); ++at) {
      if (has_binding_prefix(item.tokens[at]) && item.tokens[at + 1] == "(") {
        source.refuse(
            item.tokens[at].line,
            item.tokens[at].text + " must be at the top level. Is a ; missing before it?");
      }
    }
  }
  if (bound.empty()) {
    source.refuse(0, "it binds no operation. Add a function such as plumbline_quat_slerp");
  }
  return bound;
}

/// `words` are those in the brackets of a #pragma plumbline(...). Throws InputError.
void follow_pragma(const std::vector<Tokens>& words, Program& program) {
  const auto is_one_word = [](const Tokens& part) { return part.size() == 1; };
  const bool is_plain = std::ranges::all_of(words, is_one_word);
  if (is_plain && words.size() == 1 && words[0][0] == "assume_unit") {
    program.assumes_unit = true;
    return;
  }
  if (!is_plain || words.size() != 2) {
    throw check::InputError(
        "expected #pragma plumbline(assume_unit) or #pragma plumbline(OP, CONVENTION)");
  }

  const std::string name = std::string(binding_prefix) + words[0][0].text;
  bool is_bound = false;
  for (Function& function : program.functions) {
    if (check::Target& target = function.binding.target; function.binding.signature.name == name) {
      target.conventions = with_convention(*target.op, target.conventions, words[1][0].text);
      is_bound = true;
    }
  }
  if (!is_bound) {
    throw check::InputError("there is no function " + name);
  }
}

/// The preprocessor drops the spaces in a pragma.
void follow_pragmas(std::span<const Item> items, const Source& source, Program& program) {
  constexpr std::string_view start = "#pragma plumbline";
  for (const Item& item : items) {
    const Token& first = item.tokens.front();
    if (!first.text.starts_with(start)) {
      continue;
    }
    Tokens words = tokens_of(std::string_view(first.text).substr(start.size()));
    std::erase_if(words, [](const Token& word) { return is_one_of(word, {"(", ")"}); });
    try {
      follow_pragma(split(words, ","), program);
    } catch (const check::InputError& error) {
      source.refuse(first.line, error.what());
    }
  }
}

/// On all cores. If several tasks throw, the error is that of the first.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& task) {
  const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
  std::vector<std::future<void>> results;
  for (std::size_t i = 0; i < count + cores; ++i) {
    if (i >= cores) {
      results[i - cores].get();
    }
    if (i < count) {
      results.push_back(std::async(std::launch::async, task, i));
    }
  }
}

std::vector<Item> items_in(const Source& source, const Glslang& glslang) {
  const Tokens tokens = tokens_of(glslang.preprocessed(source));
  std::optional<std::vector<Item>> items = items_of(tokens);
  if (!items) {
    const std::size_t last = tokens.back().line;
    static_cast<void>(glslang.compiled(source.text(), source, last));
    source.refuse(last, "a bracket or a declaration is left open");
  }
  return std::move(*items);
}

}  // namespace

Program program_of(const Source& source, const Glslang& glslang, const check::Catalog& catalog) {
  const std::vector<Item> items = items_in(source, glslang);
  const std::vector<const Item*> bound = bound_among(items, source);

  Program program;
  for (const Item* item : bound) {
    Binding binding = binding_of(Declarations(source, items).signature_of(*item), catalog, source);
    for (const Function& other : program.functions) {
      if (other.binding.target == binding.target) {
        source.refuse(binding.signature.line, name_of(binding.target) +
                                                  " is bound twice; name one function " +
                                                  binding.signature.name + "_other");
      }
    }
    program.functions.push_back({std::move(binding), {}, {}});
  }
  follow_pragmas(items, source, program);

  // Each has a module of its own, so that a device which lacks doubles can run the others.
  for_each_index(bound.size(), [&](std::size_t i) {
    Function& function = program.functions[i];
    const std::string text =
        harness_text(function.binding, excerpt_for(*bound[i], items, source), source.language());
    function.module = with_variables_filled(
        with_poisoned_locals(glslang.compiled(text, source, function.binding.signature.line)));
    function.traced = with_traced_built_ins(function.module);
  });
  return program;
}

}  // namespace plumbline::shader
