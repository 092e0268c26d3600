// libclang's C interface, with strings and vectors in place of its handles and callbacks.
#pragma once

#include <clang-c/Index.h>

#include <algorithm>
#include <plumbline/sdk/case_line.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace plumbline::scan::reader {

using sdk::json_string;
using Words = std::vector<std::string>;

inline std::string text_of(CXString string) {
  const char* characters = clang_getCString(string);
  std::string text = characters == nullptr ? "" : characters;
  clang_disposeString(string);
  return text;
}

inline std::string name_of(CXCursor cursor) { return text_of(clang_getCursorSpelling(cursor)); }

/// Of `text`, without any occurrence of `part`.
inline std::string erased(std::string text, const std::string& part) {
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos;) {
    text.erase(at, part.size());
  }
  return text;
}

inline std::string spelling_of(CXType type) {
  return erased(text_of(clang_getTypeSpelling(type)), "(anonymous namespace)::");
}

inline std::string joined(const Words& words, const std::string& separator) {
  std::string text;
  for (const std::string& word : words) {
    text += (&word == words.data() ? "" : separator) + word;
  }
  return text;
}

inline std::vector<CXCursor> children_of(CXCursor parent) {
  std::vector<CXCursor> children;
  clang_visitChildren(
      parent,
      [](CXCursor child, CXCursor, CXClientData all) {
        static_cast<std::vector<CXCursor>*>(all)->push_back(child);
        return CXChildVisit_Continue;
      },
      &children);
  return children;
}

inline std::vector<CXCursor> children_of(CXCursor parent, CXCursorKind kind) {
  std::vector<CXCursor> children = children_of(parent);
  const auto is_other = [kind](CXCursor child) { return child.kind != kind; };
  children.erase(std::remove_if(children.begin(), children.end(), is_other), children.end());
  return children;
}

/// Unlike its children, these are there for an instance of a template too.
inline std::vector<CXCursor> fields_of(CXType record) {
  std::vector<CXCursor> fields;
  clang_Type_visitFields(
      record,
      [](CXCursor field, CXClientData all) {
        static_cast<std::vector<CXCursor>*>(all)->push_back(field);
        return CXVisit_Continue;
      },
      &fields);
  return fields;
}

inline bool is_public(CXCursor member) {
  const CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(member);
  return access != CX_CXXPrivate && access != CX_CXXProtected;
}

inline bool is_class(CXCursor cursor) {
  return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
         cursor.kind == CXCursor_UnionDecl;
}

/// The named namespaces and classes around a declaration, the outermost first.
inline std::vector<CXCursor> scopes_of(CXCursor cursor) {
  std::vector<CXCursor> scopes;
  for (CXCursor scope = clang_getCursorSemanticParent(cursor); clang_isDeclaration(scope.kind) != 0;
       scope = clang_getCursorSemanticParent(scope)) {
    if (!name_of(scope).empty()) {
      scopes.insert(scopes.begin(), scope);
    }
  }
  return scopes;
}

/// Such as "glm::rotation".
inline std::string qualified_name(CXCursor cursor) {
  std::string name;
  for (const CXCursor scope : scopes_of(cursor)) {
    name += clang_Cursor_isInlineNamespace(scope) != 0 ? "" : name_of(scope) + "::";
  }
  return name + name_of(cursor);
}

struct Place {
  CXFile file = nullptr;
  unsigned line = 0;
};

/// For what a macro writes, where the macro is used.
inline Place place_of(CXSourceLocation location) {
  Place place;
  clang_getExpansionLocation(location, &place.file, &place.line, nullptr, nullptr);
  return place;
}

struct Diagnostic {
  std::string message, with_place;

  /// The lines of the main file that it or its notes point at.
  std::vector<unsigned> lines;
};

/// A parsed file whose text is in memory.
class Unit {
 public:
  Unit(const std::string& text, const Words& flags) : index_(clang_createIndex(0, 0)) {
    std::vector<const char*> arguments{"-x", "c++", "-w", "-ferror-limit=0",
                                       "-ftemplate-backtrace-limit=0"};
    for (const std::string& flag : flags) {
      arguments.push_back(flag.c_str());
    }
    CXUnsavedFile file{file_name, text.c_str(), text.size()};
    if (clang_parseTranslationUnit2(index_, file_name, arguments.data(),
                                    static_cast<int>(arguments.size()), &file, 1, 0,
                                    &unit_) != CXError_Success) {
      throw std::runtime_error("libclang does not accept the flags " + joined(flags, " "));
    }
  }
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;
  ~Unit() {
    clang_disposeTranslationUnit(unit_);
    clang_disposeIndex(index_);
  }

  [[nodiscard]] CXCursor root() const { return clang_getTranslationUnitCursor(unit_); }
  [[nodiscard]] CXFile file(const std::string& path) const {
    return clang_getFile(unit_, path.c_str());
  }

  [[nodiscard]] std::vector<Diagnostic> errors() const {
    std::vector<Diagnostic> errors;
    for (unsigned i = 0; i < clang_getNumDiagnostics(unit_); ++i) {
      CXDiagnostic error = clang_getDiagnostic(unit_, i);
      if (clang_getDiagnosticSeverity(error) >= CXDiagnostic_Error) {
        errors.push_back(
            {text_of(clang_getDiagnosticSpelling(error)),
             text_of(clang_formatDiagnostic(error, CXDiagnostic_DisplaySourceLocation)),
             {}});
        add_lines(error, errors.back().lines);
      }
      clang_disposeDiagnostic(error);
    }
    return errors;
  }

 private:
  static constexpr const char* file_name = "scanned.cpp";

  void add_lines(CXDiagnostic diagnostic, std::vector<unsigned>& lines) const {
    const Place place = place_of(clang_getDiagnosticLocation(diagnostic));
    if (place.file != nullptr && clang_File_isEqual(place.file, file(file_name)) != 0) {
      lines.push_back(place.line);
    }
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); ++i) {
      add_lines(clang_getDiagnosticInSet(notes, i), lines);
    }
  }

  CXIndex index_;
  CXTranslationUnit unit_ = nullptr;
};

/// Whether a parameter of a function or of a template has a default.
inline bool has_default(CXCursor parameter) {
  // In a macro, a parameter's tokens can run on into the function's body, so clang's own print of
  // it decides. That leaves out only the default of a template template parameter.
  if (parameter.kind != CXCursor_TemplateTemplateParameter) {
    return text_of(clang_getCursorPrettyPrinted(parameter, nullptr)).find(" = ") !=
           std::string::npos;
  }

  CXTranslationUnit unit = clang_Cursor_getTranslationUnit(parameter);
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(unit, clang_getCursorExtent(parameter), &tokens, &count);
  const bool found = std::any_of(tokens, tokens + count, [unit](CXToken token) {
    return text_of(clang_getTokenSpelling(unit, token)) == "=";
  });
  clang_disposeTokens(unit, tokens, count);
  return found;
}

/// A JSON object, written as it is built.
class Object {
 public:
  Object& raw(const std::string& key, const std::string& json) {
    members_.push_back(json_string(key) + ":" + json);
    return *this;
  }
  Object& text(const std::string& key, const std::string& value) {
    return raw(key, json_string(value));
  }
  Object& number(const std::string& key, long long value) {
    return raw(key, std::to_string(value));
  }
  Object& flag(const std::string& key, bool value) { return raw(key, value ? "true" : "false"); }
  Object& items(const std::string& key, const Words& jsons) {
    return raw(key, "[" + joined(jsons, ",") + "]");
  }
  Object& texts(const std::string& key, Words values) {
    for (std::string& value : values) {
      value = json_string(value);
    }
    return items(key, values);
  }

  [[nodiscard]] std::string json() const { return "{" + joined(members_, ",") + "}"; }

 private:
  Words members_;
};

}  // namespace plumbline::scan::reader
