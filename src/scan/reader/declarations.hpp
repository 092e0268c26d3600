// The functions that some headers declare, and how to call each. Constructors, private methods and
// the namespaces `detail` and `internal` are passed over.
#pragma once

#include <functional>
#include <set>

#include "scan/reader/types.hpp"

namespace plumbline::scan::reader {

inline bool is_template_parameter(CXCursor cursor) {
  return cursor.kind == CXCursor_TemplateTypeParameter ||
         cursor.kind == CXCursor_NonTypeTemplateParameter ||
         cursor.kind == CXCursor_TemplateTemplateParameter;
}

inline std::vector<CXCursor> template_parameters(CXCursor declaration) {
  std::vector<CXCursor> all = children_of(declaration);
  all.erase(std::remove_if(all.begin(), all.end(), std::not_fn(is_template_parameter)), all.end());
  return all;
}

struct Declaration {
  CXCursor cursor;

  /// Its class, or a null cursor.
  CXCursor owner;

  /// Without the last inputs that have a default.
  std::vector<CXCursor> parameters{};

  /// Why it cannot be called, or empty.
  std::string obstacle{};

  [[nodiscard]] bool is_member() const { return clang_Cursor_isNull(owner) == 0; }
  [[nodiscard]] bool has_object() const {
    return is_member() && clang_CXXMethod_isStatic(cursor) == 0;
  }
  [[nodiscard]] bool is_template() const {
    return cursor.kind == CXCursor_FunctionTemplate || owner.kind == CXCursor_ClassTemplate;
  }
  [[nodiscard]] bool is_operator() const {
    const std::string name = name_of(cursor);
    return name.rfind("operator", 0) == 0 && name.size() > 8 && name[8] != '_' &&
           std::isalnum(static_cast<unsigned char>(name[8])) == 0;
  }
};

inline bool may_be_written(CXCursor parameter) {
  const CXType target = clang_getPointeeType(canonical(clang_getCursorType(parameter)));
  return target.kind != CXType_Invalid && !is_const(target);
}

/// Such a parameter is drawn even if it has a default. With `maxDistance = 100` left as it is, the
/// answer would depend on a number that no case shows.
inline bool is_a_limit(CXCursor parameter) {
  const std::string name = name_of(parameter);
  const CXTypeKind kind = canonical(clang_getCursorType(parameter)).kind;
  return (kind < CXType_Bool || kind > CXType_LongLong) &&
         (name.find("max") != std::string::npos || name.find("Max") != std::string::npos ||
          name.find("imit") != std::string::npos);
}

inline Declaration declaration_of(CXCursor cursor) {
  const std::vector<CXCursor> scopes = scopes_of(cursor);
  const bool is_member = !scopes.empty() && scopes.back().kind != CXCursor_Namespace;
  Declaration declaration{cursor, is_member ? scopes.back() : clang_getNullCursor()};

  const CXType type = clang_getCursorType(cursor);
  std::vector<CXCursor> parameters = children_of(cursor, CXCursor_ParmDecl);
  while (!parameters.empty() && has_default(parameters.back()) &&
         !may_be_written(parameters.back()) && !is_a_limit(parameters.back())) {
    parameters.pop_back();
  }
  declaration.parameters = parameters;

  const auto is_plain = [](CXCursor scope) {
    return scope.kind == CXCursor_Namespace || is_class(scope);
  };
  const bool in_template = is_member && scopes.back().kind == CXCursor_ClassTemplate;
  if (clang_isFunctionTypeVariadic(type) != 0) {
    declaration.obstacle = "it takes any number of arguments";
  } else if (!std::all_of(scopes.begin(), scopes.end() - (in_template ? 1 : 0), is_plain)) {
    declaration.obstacle = "it is in a partial specialisation, or in a class inside a template";
  }
  return declaration;
}

/// Helpers that a library keeps to itself are in these.
inline bool is_private_namespace(CXCursor scope) {
  const std::string name = name_of(scope);
  return scope.kind == CXCursor_Namespace &&
         (name == "detail" || name == "details" || name == "internal" || name == "std");
}

class Collector {
 public:
  Collector(const Unit& unit, const Words& headers) {
    for (const std::string& header : headers) {
      files_.push_back(unit.file(header));
    }
    visit(unit.root());
  }

  std::vector<Declaration> declarations;

 private:
  [[nodiscard]] bool is_in_a_header(CXCursor cursor) const {
    CXFile file = place_of(clang_getCursorLocation(cursor)).file;
    return file != nullptr && std::any_of(files_.begin(), files_.end(), [file](CXFile header) {
             return clang_File_isEqual(file, header) != 0;
           });
  }

  static bool is_function(CXCursor cursor) {
    const CXCursorKind kind = cursor.kind == CXCursor_FunctionTemplate
                                  ? clang_getTemplateCursorKind(cursor)
                                  : cursor.kind;
    return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod;
  }

  void visit(CXCursor parent) {
    for (const CXCursor child : children_of(parent)) {
      // A friend is public wherever it stands.
      if (is_private_namespace(child) || (!is_public(child) && child.kind != CXCursor_FriendDecl &&
                                          parent.kind != CXCursor_FriendDecl)) {
        continue;
      }
      if (!is_function(child)) {
        if (child.kind == CXCursor_Namespace || child.kind == CXCursor_LinkageSpec ||
            child.kind == CXCursor_UnexposedDecl ||
            (clang_isDeclaration(child.kind) != 0 && is_in_a_header(child))) {
          visit(child);
        }
      } else if (is_in_a_header(child) && !is_housekeeping(child) &&
                 clang_getCursorAvailability(child) < CXAvailability_NotAvailable &&
                 !(parent.kind == CXCursor_FriendDecl && is_member_elsewhere(child)) &&
                 seen_.insert(text_of(clang_getCursorUSR(child))).second) {
        declarations.push_back(declaration_of(child));
      }
    }
  }

  static bool is_housekeeping(CXCursor function) {
    const std::string name = name_of(function);
    return name == "operator=" || name.rfind("operator new", 0) == 0 ||
           name.rfind("operator delete", 0) == 0;
  }

  static bool is_member_elsewhere(CXCursor function) {
    return declaration_of(function).is_member();
  }

  std::vector<CXFile> files_;
  std::set<std::string> seen_;
};

/// The types of one function, or of one instance of a template.
struct Signature {
  CXType result, owner;
  std::vector<CXType> parameters;

  /// Such as "<float>", where the arguments of a call do not tell.
  std::string template_arguments{};
};

inline Signature signature_of(const Declaration& declaration) {
  Signature signature{
      clang_getCursorResultType(declaration.cursor), clang_getCursorType(declaration.owner), {}};
  for (const CXCursor parameter : declaration.parameters) {
    signature.parameters.push_back(clang_getCursorType(parameter));
  }
  return signature;
}

/// What the header says, whether it can be called or not.
inline Object heading_of(const Declaration& declaration) {
  const Place place = place_of(clang_getCursorLocation(declaration.cursor));
  Object object;
  object.text("name", name_of(declaration.cursor))
      .text("class", declaration.is_member() ? name_of(declaration.owner) : "")
      .text("qualified", qualified_name(declaration.cursor))
      .text("file", text_of(clang_getFileName(place.file)))
      .number("line", place.line)
      .text("comment", text_of(clang_Cursor_getRawCommentText(declaration.cursor)))
      .text("obstacle", declaration.obstacle);
  return object;
}

inline std::string function_json(const Declaration& declaration, const Signature& signature) {
  Words parameters;
  for (std::size_t i = 0; i < signature.parameters.size(); ++i) {
    parameters.push_back(
        passed(signature.parameters[i]).text("name", name_of(declaration.parameters[i])).json());
  }

  Object object = heading_of(declaration);
  object.items("parameters", parameters)
      .raw("result",
           passed(signature.result).flag("reference", is_reference(signature.result)).json())
      .text("template_arguments", signature.template_arguments)
      .flag("operator", declaration.is_operator());
  if (declaration.has_object()) {
    const bool changes = clang_CXXMethod_isConst(declaration.cursor) == 0;
    object.raw("object",
               Object().flag("mutable", changes).raw("type", type_json(signature.owner)).json());
  } else if (declaration.is_member()) {
    object.text("scope", declarable(signature.owner));
  } else if (is_class(clang_getCursorLexicalParent(declaration.cursor))) {
    object.flag("friend", true);
  }
  return object.json();
}

}  // namespace plumbline::scan::reader
