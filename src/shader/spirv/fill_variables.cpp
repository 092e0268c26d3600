#include "shader/spirv/fill_variables.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace plumbline::shader {
namespace {

/// A larger value is stored part by part.
constexpr std::uint64_t most_scalars_at_once = 128;

constexpr std::uint32_t private_storage = 6;
constexpr std::uint32_t dont_unroll = 2;

struct Layout {
  std::uint64_t scalars = 1;

  /// A struct's members, or an array's element and length.
  std::vector<Id> parts{};
  std::uint32_t length = 0;
};

struct Pointer {
  /// 0 stands for a place that holds zeros.
  Id id = 0;

  std::uint32_t storage = 0;
  Id pointee = 0;
};

class VariableFiller {
 public:
  explicit VariableFiller(Module& module) : module_(module) {}

  void rewrite() {
    for (Instruction& instruction : std::exchange(module_.instructions, {})) {
      const std::uint32_t opcode = instruction.opcode;
      if (function_ == entry_point_ && opcode != op_label && opcode != op_variable) {
        for (const Pointer& global : std::exchange(unset_globals_, {})) {
          copy(global, {});
        }
      }

      learn(instruction);
      if (const std::optional<Pointer> from = source_of_large_copy(instruction)) {
        copy(pointers_.at(instruction.operands[0]), *from);
      } else {
        module_.instructions.push_back(std::move(instruction));
      }
    }

    // A loop splits its block, so a phi must now name the last part of that block.
    for (auto& [opcode, operands] : module_.instructions) {
      const bool is_original = opcode == op_phi && old_phis_.contains(operands[1]);
      for (std::size_t i = 3; is_original && i < operands.size(); i += 2) {
        operands[i] = last_parts_.at(operands[i]);
      }
    }
  }

 private:
  void learn(const Instruction& instruction) {
    const auto& [opcode, operands] = instruction;
    if (opcode == op_entry_point) {
      entry_point_ = operands[1];
    } else if (opcode == op_function) {
      function_ = operands[1];
    } else if (opcode == op_label) {
      block_ = last_parts_[operands[0]] = operands[0];
    } else if (opcode == op_phi) {
      old_phis_.insert(operands[1]);
    } else if (opcode == op_constant) {
      constants_[operands[1]] = operands[2];
    } else if (opcode == op_variable || opcode == op_function_parameter ||
               opcode == op_access_chain) {
      const Pointer type = pointers_[operands[0]];
      pointers_[operands[1]] = {operands[1], type.storage, type.pointee};
      if (opcode == op_variable && operands.size() == 3 && type.storage == private_storage) {
        unset_globals_.push_back(pointers_[operands[1]]);
      }
    } else {
      learn_type(instruction);
    }
  }

  void learn_type(const Instruction& instruction) {
    const auto& [opcode, operands] = instruction;
    if (opcode == op_type_bool) {
      bool_type_ = operands[0];
    } else if (opcode == op_type_int && operands[1] == 32 && operands[2] == 1) {
      int_type_ = operands[0];
    } else if (opcode == op_type_pointer) {
      pointers_[operands[0]] = {0, operands[1], operands[2]};
    } else if (opcode == op_type_vector || opcode == op_type_matrix) {
      layouts_[operands[0]] = {layouts_[operands[1]].scalars * operands[2]};
    } else if (opcode == op_type_array && constants_.contains(operands[2])) {
      const std::uint32_t length = constants_.at(operands[2]);
      layouts_[operands[0]] = {layouts_[operands[1]].scalars * length, {operands[1]}, length};
    } else if (opcode == op_type_struct) {
      Layout layout{0, {operands.begin() + 1, operands.end()}};
      for (const Id member : layout.parts) {
        layout.scalars += layouts_[member].scalars;
      }
      layouts_[operands[0]] = layout;
    }
  }

  /// If the instruction stores a large value that is unchanged where it was loaded from, that
  /// place.
  /// The load is then unused, and the driver drops it.
  std::optional<Pointer> source_of_large_copy(const Instruction& instruction) {
    const auto& [opcode, operands] = instruction;
    std::optional<Pointer> source;
    if (opcode == op_load && layouts_[operands[0]].scalars > most_scalars_at_once) {
      fresh_loads_[operands[1]] = pointers_.at(operands[2]);
    } else if (opcode == op_store && fresh_loads_.contains(operands[1])) {
      source = fresh_loads_.at(operands[1]);
    }
    if (opcode == op_store || opcode == op_function_call || opcode == op_ext_inst ||
        opcode == op_label) {
      fresh_loads_.clear();
    }
    return source;
  }

  Id integer(std::uint32_t value) { return module_.add_constant(op_constant, int_type_, {value}); }

  Pointer part_of(const Pointer& whole, Id index, Id type) {
    if (whole.id == 0) {
      return {};
    }
    const Id pointer_type = module_.add_pointer_type(whole.storage, type);
    return {module_.add(op_access_chain, pointer_type, {whole.id, index}), whole.storage, type};
  }

  void put(std::uint32_t opcode, std::vector<std::uint32_t> operands) {
    if (opcode == op_label) {
      last_parts_[block_] = operands[0];
    }
    module_.instructions.push_back({opcode, std::move(operands)});
  }

  void copy(const Pointer& to, const Pointer& from) {
    const Layout layout = layouts_[to.pointee];
    if (layout.scalars <= most_scalars_at_once) {
      put(op_store, {to.id, from.id == 0 ? module_.add_constant(op_constant_null, to.pointee, {})
                                         : module_.add(op_load, to.pointee, {from.id})});
    } else if (layout.length != 0) {
      copy_items(to, from, layout);
    } else {
      for (std::uint32_t member = 0; member < layout.parts.size(); ++member) {
        const Id index = integer(member);
        copy(part_of(to, index, layout.parts[member]), part_of(from, index, layout.parts[member]));
      }
    }
  }

  void copy_items(const Pointer& to, const Pointer& from, const Layout& array) {
    const Id before = last_parts_.at(block_);
    const Id head = module_.new_id();
    const Id body = module_.new_id();
    const Id step = module_.new_id();
    const Id after = module_.new_id();
    const Id next = module_.new_id();

    put(op_branch, {head});
    put(op_label, {head});
    const Id index = module_.add(op_phi, int_type_, {integer(0), before, next, step});
    const Id is_inside = module_.add(op_s_less_than, bool_type_, {index, integer(array.length)});
    put(op_loop_merge, {after, step, dont_unroll});
    put(op_branch_conditional, {is_inside, body, after});

    put(op_label, {body});
    copy(part_of(to, index, array.parts[0]), part_of(from, index, array.parts[0]));
    put(op_branch, {step});

    put(op_label, {step});
    module_.add(op_i_add, int_type_, {index, integer(1)}, next);
    put(op_branch, {head});
    put(op_label, {after});
  }

  Module& module_;
  Id entry_point_ = 0;
  Id bool_type_ = 0;
  Id int_type_ = 0;
  std::map<Id, Layout> layouts_;
  std::map<Id, std::uint32_t> constants_;

  /// Pointers, and their types.
  std::map<Id, Pointer> pointers_;

  std::vector<Pointer> unset_globals_;

  /// Where each large value came from that has been loaded since memory may last have changed.
  std::map<Id, Pointer> fresh_loads_;

  /// Where the instruction in hand is.
  std::optional<Id> function_;
  Id block_ = 0;

  /// The last part of each block that the module had.
  std::map<Id, Id> last_parts_;
  std::set<Id> old_phis_;
};

}  // namespace

Spirv with_variables_filled(const Spirv& module) {
  Module rewritten(module);
  VariableFiller(rewritten).rewrite();
  return rewritten.words();
}

}  // namespace plumbline::shader
