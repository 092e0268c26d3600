// Instances of templates. libclang cannot make one, so the headers are parsed again, followed by
// a line for each template that calls it. The types are then read from the aliases on that line.
#pragma once

#include <map>
#include <utility>

#include "scan/reader/declarations.hpp"

namespace plumbline::scan::reader {

/// What a template's first type is taken for, in the order of the tries. Any other is the scalar.
enum class Guess { scalar, vector, none };

inline Words namespaces_of(CXCursor cursor) {
  Words names;
  for (const CXCursor scope : scopes_of(cursor)) {
    if (scope.kind == CXCursor_Namespace) {
      names.push_back(name_of(scope));
    }
  }
  return names;
}

/// The library's own vector of three floats, for a parameter such as GLM's `genType`.
inline std::string vector_type_in(CXCursor scope) {
  for (const CXCursor child : children_of(scope)) {
    std::string name = name_of(child);
    std::transform(name.begin(), name.end(), name.begin(),
                   [](unsigned char c) { return std::tolower(c); });
    const bool is_alias =
        child.kind == CXCursor_TypedefDecl || child.kind == CXCursor_TypeAliasDecl;
    for (const char* usual : {"vec3", "vec3f", "v3f", "vector3", "vector3f", "float3"}) {
      if (name == usual && (is_alias || is_class(child))) {
        return "::" + qualified_name(child);
      }
    }
    if (child.kind == CXCursor_Namespace && !is_private_namespace(child)) {
      if (std::string found = vector_type_in(child); !found.empty()) {
        return found;
      }
    }
  }
  return {};
}

inline bool has_identifier(const std::string& text, const std::string& name) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = 0; !name.empty() && (at = text.find(name, at)) != std::string::npos; ++at) {
    if (!is_letter(at - 1) && !is_letter(at + name.size())) {
      return true;
    }
  }
  return false;
}

/// The source of one call of a template.
class Instance {
 public:
  Instance(const Declaration& declaration, std::string scalar, std::string first_type)
      : declaration_(declaration), scalar_(std::move(scalar)), next_type_(std::move(first_type)) {
    for (const CXCursor parameter : declaration.parameters) {
      parameter_types_.push_back(spelling_of(clang_getCursorType(parameter)));
    }
    if (declaration.is_member()) {
      owner_ = "::" + qualified_name(declaration.owner) + arguments_for(declaration.owner, {});
    }
    template_arguments = arguments_for(declaration.cursor, joined(parameter_types_, ","));
  }

  std::string template_arguments;

  /// The inner struct sees the names that the function's declaration saw.
  [[nodiscard]] std::string line(const std::string& name) const {
    const Words namespaces = namespaces_of(declaration_.cursor);
    std::string text = "struct " + name + " {" + aliases_;
    text += "using Owner = " + (owner_.empty() ? "void" : owner_) + "; struct Call";
    text += owner_.empty() ? " {" : " : Owner {";

    Words parameters, arguments;
    for (std::size_t i = 0; i < parameter_types_.size(); ++i) {
      const std::string number = std::to_string(i);
      text += "using P" + number + " = " + parameter_types_[i] + ";";
      parameters.push_back(joined({"P", number, " p", number}, ""));
      arguments.push_back(joined({"static_cast<decltype(p", number, ")&&>(p", number, ")"}, ""));
    }
    if (declaration_.has_object()) {
      parameters.emplace_back(clang_CXXMethod_isConst(declaration_.cursor) != 0
                                  ? "const Owner& object"
                                  : "Owner& object");
    }

    const std::string call = callee() + template_arguments + "(" + joined(arguments, ",") + ")";
    text += "static void call(" + joined(parameters, ",") + ") { using R = decltype(" + call +
            "); (void)" + call + "; } }; };";
    for (auto scope = namespaces.rbegin(); scope != namespaces.rend(); ++scope) {
      text.insert(0, "namespace " + *scope + " {").append("}");
    }
    return text + "\n";
  }

 private:
  [[nodiscard]] std::string callee() const {
    const std::string name = name_of(declaration_.cursor);
    return declaration_.has_object()  ? "object." + name
           : declaration_.is_member() ? "Owner::" + name
                                      : "::" + qualified_name(declaration_.cursor);
  }

  /// A number is taken for a dimension, and an enumeration for its first value.
  std::string value_for(CXCursor parameter) {
    if (parameter.kind == CXCursor_TemplateTypeParameter) {
      return std::exchange(next_type_, scalar_);
    }
    const CXType type = canonical(clang_getCursorType(parameter));
    return type.kind == CXType_Bool   ? "false"
           : type.kind == CXType_Enum ? "::" + declarable(type) + "(0)"
                                      : "3";
  }

  /// Gives each parameter a value. Returns those that `deduced` and the defaults leave open.
  std::string arguments_for(CXCursor declaration, const std::string& deduced) {
    Words values;
    std::size_t needed = 0;
    for (const CXCursor parameter : template_parameters(declaration)) {
      const std::string name = name_of(parameter);
      values.push_back(value_for(parameter));
      if (!has_identifier(deduced, name) && !has_default(parameter)) {
        needed = values.size();
      }
      if (!name.empty()) {
        aliases_ +=
            parameter.kind == CXCursor_TemplateTypeParameter ? "using " : "static constexpr auto ";
        aliases_ += name + " = " + values.back() + ";";
      }
    }
    values.resize(needed);
    return needed > 0 || declaration.kind == CXCursor_ClassTemplate
               ? "<" + joined(values, ", ") + ">"
               : "";
  }

  const Declaration& declaration_;
  std::string scalar_, next_type_, owner_, aliases_;
  Words parameter_types_;
};

/// Every alias below the cursor, by its name.
inline void add_aliases(CXCursor parent, std::map<std::string, CXType>& aliases) {
  for (const CXCursor child : children_of(parent)) {
    if (child.kind == CXCursor_TypeAliasDecl) {
      aliases.emplace(name_of(child), clang_getTypedefDeclUnderlyingType(child));
    } else {
      add_aliases(child, aliases);
    }
  }
}

/// The structs that the lines of the main file define, by their names.
inline void add_calls(CXCursor scope, std::map<std::string, CXCursor>& calls) {
  for (const CXCursor child : children_of(scope)) {
    if (clang_Location_isFromMainFile(clang_getCursorLocation(child)) == 0) {
      continue;
    }
    if (child.kind == CXCursor_Namespace) {
      add_calls(child, calls);
    } else {
      calls.emplace(name_of(child), child);
    }
  }
}

class Instantiation {
 public:
  /// `includes` is the text of the main file.
  Instantiation(std::vector<Declaration*> templates, std::string includes, std::string scalar,
                std::string vector)
      : templates_(std::move(templates)),
        guesses_(templates_.size(), Guess::scalar),
        includes_(std::move(includes)),
        scalar_(std::move(scalar)),
        vector_(std::move(vector)) {}

  /// The JSON of each template. An error in code that several of them share is reported for the
  /// first alone, so this parses until there is no error.
  std::map<const Declaration*, std::string> functions(const Words& flags) {
    while (true) {
      const Unit unit(source(), flags);
      if (!drop_failures(unit)) {
        return read(unit);
      }
    }
  }

 private:
  static std::string struct_name(std::size_t place) {
    return "PlumblineCall" + std::to_string(place);
  }

  [[nodiscard]] Instance instance(std::size_t place) const {
    return {*templates_[place], scalar_, guesses_[place] == Guess::vector ? vector_ : scalar_};
  }

  [[nodiscard]] std::string source() const {
    std::string text = includes_;
    for (std::size_t i = 0; i < templates_.size(); ++i) {
      text += guesses_[i] == Guess::none ? "\n" : instance(i).line(struct_name(i));
    }
    return text;
  }

  bool drop_failures(const Unit& unit) {
    const std::size_t first_line = std::count(includes_.begin(), includes_.end(), '\n') + 1;
    std::map<std::size_t, std::string> failures;
    for (const Diagnostic& error : unit.errors()) {
      for (const unsigned line : error.lines) {
        if (line >= first_line && line - first_line < templates_.size() &&
            guesses_[line - first_line] != Guess::none) {
          failures.emplace(line - first_line, error.message);
        }
      }
    }

    for (const auto& [place, message] : failures) {
      const bool has_more = guesses_[place] == Guess::scalar && !vector_.empty();
      guesses_[place] = has_more ? Guess::vector : Guess::none;
      templates_[place]->obstacle =
          has_more ? "" : "it is a template that takes neither a scalar nor a vector";
    }
    return !failures.empty();
  }

  [[nodiscard]] std::map<const Declaration*, std::string> read(const Unit& unit) const {
    std::map<std::string, CXCursor> calls;
    add_calls(unit.root(), calls);

    std::map<const Declaration*, std::string> functions;
    for (std::size_t i = 0; i < templates_.size(); ++i) {
      if (guesses_[i] == Guess::none) {
        continue;
      }
      std::map<std::string, CXType> aliases;
      add_aliases(calls.at(struct_name(i)), aliases);
      Signature signature{aliases.at("R"), aliases.at("Owner"), {}, instance(i).template_arguments};
      while (signature.parameters.size() < templates_[i]->parameters.size()) {
        signature.parameters.push_back(
            aliases.at("P" + std::to_string(signature.parameters.size())));
      }
      functions.emplace(templates_[i], function_json(*templates_[i], signature));
    }
    return functions;
  }

  std::vector<Declaration*> templates_;
  std::vector<Guess> guesses_;
  std::string includes_, scalar_, vector_;
};

}  // namespace plumbline::scan::reader
