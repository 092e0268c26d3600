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

  /// From 0 up, the index of a parameter or an instruction's result. From -1 down, of a constant.
  std::vector<std::int64_t> operands;

  /// What they mean depends on the opcode.
  std::vector<std::int64_t> numbers;

  /// False in the standard library and in the SDK, where a report shows the caller's line instead.
  bool is_users = false;
};

/// A function of the program.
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

/// How the subject's own build differs from clang's.
struct Build {
  bool has_fast_math = false;
  bool has_other_compiler = false;
};

struct Program {
  std::vector<Routine> routines;
  std::vector<Constant> constants;
  std::vector<Global> globals;
  std::vector<std::string> files;

  /// The static constructors, and last `main`.
  std::vector<std::size_t> starts;

  Build build{};
};

/// Throws RunError if the text is cut short.
Program read_program(std::istream& text);

/// The symbol demangled, without its parameters.
std::string readable_name(const std::string& symbol);

}  // namespace plumbline::prove
