// A type as JSON: what it is called, and where its numbers lie.
#pragma once

#include "scan/reader/clang.hpp"

namespace plumbline::scan::reader {

/// No type of geometry is nested deeper, and the tool's JSON reader has a limit.
inline constexpr int deepest_type = 6;

inline CXType canonical(CXType type) { return clang_getCanonicalType(type); }
inline bool is_const(CXType type) { return clang_isConstQualifiedType(canonical(type)) != 0; }

inline bool is_reference(CXType type) {
  return canonical(type).kind == CXType_LValueReference ||
         canonical(type).kind == CXType_RValueReference;
}

/// One step toward the type that a name stands for. The type itself if there is no such step.
inline CXType unaliased(CXType type) {
  if (type.kind == CXType_Elaborated) {
    return clang_Type_getNamedType(type);
  }
  return type.kind == CXType_Typedef
             ? clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type))
             : type;
}

/// The first type of this kind that the names lead to, so that its parts keep their own names.
inline CXType as_written(CXType type) {
  while (type.kind == CXType_Elaborated || type.kind == CXType_Typedef) {
    type = unaliased(type);
  }
  return type.kind == canonical(type).kind ? type : canonical(type);
}

/// The aliases that lead to the type, the outermost first.
inline std::vector<CXCursor> aliases_of(CXType type) {
  std::vector<CXCursor> aliases;
  for (; type.kind == CXType_Elaborated || type.kind == CXType_Typedef; type = unaliased(type)) {
    if (type.kind == CXType_Typedef) {
      aliases.push_back(clang_getTypeDeclaration(type));
    }
  }
  return aliases;
}

/// How to declare a variable of the type, without const, outside any namespace. An alias is
/// preferred, since it may carry an alignment.
inline std::string declarable(CXType type) {
  for (const CXCursor alias : aliases_of(type)) {
    const std::vector<CXCursor> scopes = scopes_of(alias);
    const auto is_namespace = [](CXCursor scope) { return scope.kind == CXCursor_Namespace; };
    if (std::all_of(scopes.begin(), scopes.end(), is_namespace) &&
        !is_const(clang_getTypedefDeclUnderlyingType(alias))) {
      return qualified_name(alias);
    }
  }
  const std::string spelling = spelling_of(canonical(type));
  return spelling.rfind("const ", 0) == 0 ? spelling.substr(6) : spelling;
}

inline std::string type_json(CXType type, int depth = 0);

inline std::string member_json(const std::string& name, long long offset, bool open, CXType type,
                               int depth) {
  return Object()
      .text("name", name)
      .number("offset", offset)
      .flag("public", open)
      .raw("type", type_json(type, depth + 1))
      .json();
}

/// A base class is a member with no name. libclang does not give its offset, so it must be alone.
inline void add_record(Object& object, CXType record, int depth) {
  const CXCursor declaration = clang_getTypeDeclaration(record);
  std::vector<CXCursor> bases = children_of(declaration, CXCursor_CXXBaseSpecifier);
  const auto is_empty = [](CXCursor base) {
    return clang_Type_getSizeOf(clang_getCursorType(base)) == 1;
  };
  bases.erase(std::remove_if(bases.begin(), bases.end(), is_empty), bases.end());

  Words members;
  for (const CXCursor base : bases) {
    members.push_back(member_json("", 0, is_public(base), clang_getCursorType(base), depth));
  }
  bool is_plain = bases.size() <= 1;
  for (const CXCursor field : fields_of(record)) {
    const CXType type = clang_getCursorType(field);
    const bool unnamed = clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type)) != 0;
    const long long offset = clang_Cursor_getOffsetOfField(field) / 8;
    is_plain = is_plain && clang_Cursor_isBitField(field) == 0 && (offset == 0 || !members.empty());
    members.push_back(
        member_json(unnamed ? "" : name_of(field), offset, is_public(field), type, depth));
  }

  object
      .text("kind", !is_plain                                ? "other"
                    : declaration.kind == CXCursor_UnionDecl ? "union"
                                                             : "record")
      .items("members", members);
  if (const CXType first = clang_Type_getTemplateArgumentAsType(record, 0);
      first.kind != CXType_Invalid) {
    object.raw("item", type_json(first, depth + 1));
  }
}

inline void add_enumeration(Object& object, CXType type) {
  Words values;
  for (const CXCursor constant :
       children_of(clang_getTypeDeclaration(type), CXCursor_EnumConstantDecl)) {
    values.push_back(std::to_string(clang_getEnumConstantDeclValue(constant)));
  }
  object.text("kind", "enum").items("values", values);
}

inline std::string type_json(CXType type, int depth) {
  const CXType plain = canonical(type);
  Words names;
  for (const CXCursor alias : aliases_of(type)) {
    names.push_back(name_of(alias));
  }
  names.push_back(name_of(clang_getTypeDeclaration(plain)));

  Object object;
  const long long size = clang_Type_getSizeOf(plain);
  object.text("spelling", declarable(type))
      .texts("names", names)
      .number("size", std::max(size, 0LL));
  if (plain.kind == CXType_Void) {
    return object.text("kind", "void").json();
  }

  const CXTypeKind kind = size < 0 || depth > deepest_type ? CXType_Invalid : plain.kind;
  if (kind == CXType_Float || kind == CXType_Double) {
    object.text("kind", "real");
  } else if (kind == CXType_Bool) {
    object.text("kind", "bool");
  } else if (kind >= CXType_UChar && kind <= CXType_LongLong && kind != CXType_Char_S &&
             kind != CXType_UInt128) {
    object.text("kind", "integer");
  } else if (kind == CXType_Enum) {
    add_enumeration(object, plain);
  } else if (kind == CXType_ConstantArray || kind == CXType_Vector || kind == CXType_ExtVector) {
    object.text("kind", kind == CXType_ConstantArray ? "array" : "simd")
        .number("count", clang_getNumElements(plain))
        .raw("item", type_json(clang_getElementType(as_written(type)), depth + 1));
  } else if (kind == CXType_Record) {
    add_record(object, plain, depth);
  } else {
    object.text("kind", "other");
  }
  return object.json();
}

/// How a parameter or a result is passed, and the type of the value behind it.
inline Object passed(CXType type) {
  const CXTypeKind kind = canonical(type).kind;
  const bool is_pointer = kind == CXType_Pointer || kind == CXType_IncompleteArray;
  CXType value = type;
  if (kind == CXType_IncompleteArray) {
    value = clang_getElementType(as_written(type));
  } else if (is_pointer || is_reference(type)) {
    value = clang_getPointeeType(as_written(type));
  }

  const bool is_shared =
      is_pointer || kind == CXType_LValueReference || kind == CXType_ConstantArray;
  const bool is_fixed = is_const(value) || (kind == CXType_IncompleteArray && is_const(type));
  Object object;
  object.flag("pointer", is_pointer)
      .flag("moved", kind == CXType_RValueReference)
      .flag("mutable", is_shared && !is_fixed)
      .raw("type", type_json(value));
  return object;
}

}  // namespace plumbline::scan::reader
