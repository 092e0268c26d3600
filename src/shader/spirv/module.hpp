// A compiled shader as a list of instructions, for the passes that change it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace plumbline::shader {

/// From the SPIR-V specification, whose headers the tool does not depend on.
enum Opcode : std::uint32_t {
  op_name = 5,
  op_ext_inst_import = 11,
  op_ext_inst = 12,
  op_entry_point = 15,
  op_capability = 17,
  op_type_void = 19,
  op_type_bool = 20,
  op_type_int = 21,
  op_type_float = 22,
  op_type_vector = 23,
  op_type_matrix = 24,
  op_type_array = 28,
  op_type_struct = 30,
  op_type_pointer = 32,
  op_constant = 43,
  op_constant_composite = 44,
  op_constant_null = 46,
  op_function = 54,
  op_function_parameter = 55,
  op_function_call = 57,
  op_variable = 59,
  op_load = 61,
  op_store = 62,
  op_access_chain = 65,
  op_decorate = 71,
  op_vector_shuffle = 79,
  op_composite_construct = 80,
  op_composite_extract = 81,
  op_i_add = 128,
  op_f_div = 136,
  op_s_less_than = 177,
  op_phi = 245,
  op_loop_merge = 246,
  op_label = 248,
  op_branch = 249,
  op_branch_conditional = 250,
};

using Spirv = std::vector<std::uint32_t>;
using Id = std::uint32_t;

struct Instruction {
  std::uint32_t opcode;
  std::vector<std::uint32_t> operands;

  /// The string that follows its first operand.
  [[nodiscard]] std::string text() const;
};

using Instructions = std::vector<Instruction>;

class Module {
 public:
  /// Throws RunError if the words are damaged.
  explicit Module(std::span<const std::uint32_t> words);

  [[nodiscard]] Spirv words() const;

  /// By their numbers in SPIR-V.
  [[nodiscard]] std::vector<std::uint32_t> capabilities() const;

  Id new_id();

  /// Appends an instruction that has a result, and returns its id, which is new unless it is given.
  Id add(std::uint32_t opcode, Id type, std::vector<std::uint32_t> operands, Id result = 0);

  /// The same for a constant or a pointer type. words() puts those after the module's own.
  Id add_constant(std::uint32_t opcode, Id type, std::vector<std::uint32_t> value);
  Id add_pointer_type(std::uint32_t storage, Id pointee);

  Instructions instructions;

 private:
  Spirv header_;
  Instructions declarations_;
};

}  // namespace plumbline::shader
