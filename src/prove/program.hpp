// A subject's code, as the exporter has read it from clang's bitcode.
#pragma once

#include <istream>
#include <string>
#include <vector>

#include "prove/exporter/opcodes.hpp"

namespace plumbline::prove {

struct Instruction {
  Opcode opcode;

  /// The bytes of its result. A width is an integer's bits, or a float's digits.
  std::uint32_t size, width, operand_width;

  std::uint32_t file, line;

  /// For `unknown`, what it does. Otherwise the variable that its statement sets, or "return".
  std::string text;

  /// From 0 up, a value of its function. From -1 down, a constant of the program.
  std::vector<std::int64_t> operands;

  std::vector<std::int64_t> numbers;

  /// False in the standard library and in the SDK, where a report shows the caller's line instead.
  bool is_users = false;
};

struct Routine {
  std::string name;

  /// For each parameter, the bytes that the call copies of what it points to.
  std::vector<std::int64_t> parameters;

  /// Empty if its code is elsewhere.
  std::vector<Instruction> body;
};

struct Constant {
  ConstantKind kind;
  std::uint32_t size;
  std::string text;
  std::vector<std::int64_t> numbers;
};

struct Global {
  std::string name;

  /// The index of a constant, or -1 if the contents are not known.
  std::int64_t contents;
  bool is_constant;
};

struct Program {
  std::vector<Routine> routines;
  std::vector<Constant> constants;
  std::vector<Global> globals;
  std::vector<std::string> files;

  /// The static constructors, and last `main`.
  std::vector<std::size_t> starts;

  /// Whether the subject's own build may reorder floating-point arithmetic.
  bool has_fast_math = false;

  /// Whether the subject is built by another compiler than the clang that read it.
  bool has_other_compiler = false;
};

/// Throws RunError if the text is cut short.
Program read_program(std::istream& text);

/// As the source has it, without parameters.
std::string readable_name(const std::string& symbol);

}  // namespace plumbline::prove
