// Reads the head of a function, and the declarations that it depends on.
#pragma once

#include "shader/frontend/tokens.hpp"
#include "shader/frontend/types.hpp"

namespace plumbline::shader {

/// A parameter, a result, or a member of one.
struct Variable {
  std::string name;
  ValueType type;

  /// 0 unless it is an array of a fixed size.
  std::uint32_t array_size = 0;

  /// Whether it is an array with no size, or an HLSL buffer.
  bool is_buffer = false;

  bool is_in = true;
  bool is_out = false;
};

struct Signature {
  std::string name;
  std::uint32_t line = 0;
  std::vector<Variable> parameters{};

  /// As it is written.
  std::string result_type{};

  /// None for void, one with no name for a plain value, or the members of a struct.
  std::vector<Variable> results{};
};

/// `T name[]` or `StructuredBuffer<T> name`, by the places of its tokens.
struct BufferDeclaration {
  std::size_t first, element, name, last;
};

/// The one whose first token is at `at`, if there is one.
std::optional<BufferDeclaration> buffer_at(std::span<const Token> tokens, std::size_t at);

/// Looks names up among the top-level items of a source. Both must outlive it.
class Declarations {
 public:
  Declarations(const Source& source, std::span<const Item> items)
      : source_(source), items_(items) {}

  /// It sees through HLSL's typedefs.
  [[nodiscard]] std::optional<ValueType> type_named(const std::string& name) const;

  /// Throws RunError for a type that cannot be bound.
  [[nodiscard]] Signature signature_of(const Item& function) const;

 private:
  [[nodiscard]] ValueType type_of(const Token& token) const;
  [[nodiscard]] std::uint32_t size_in(std::span<const Token> tokens, std::uint32_t line) const;
  [[nodiscard]] Variable variable_in(Tokens tokens, std::uint32_t line) const;
  [[nodiscard]] std::vector<Variable> members_of(const Token& type) const;

  const Source& source_;
  std::span<const Item> items_;
};

}  // namespace plumbline::shader
