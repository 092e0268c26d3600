#include "shader/spirv/trace_built_ins.hpp"

#include <bit>
#include <map>
#include <utility>

#include "shader/device/built_ins.hpp"

namespace plumbline::shader {
namespace {

/// A float or a vector of floats.
struct FloatType {
  Id id;
  std::uint32_t bits, width;
};

class Tracer {
 public:
  explicit Tracer(Module& module) : module_(module) {}

  /// False if there was nothing to trace.
  bool trace() {
    for (Instruction& instruction : std::exchange(module_.instructions, {})) {
      learn(instruction);
      if (!trace_call(instruction)) {
        module_.instructions.push_back(std::move(instruction));
      }
    }

    for (auto& [opcode, operands] : module_.instructions) {
      if (opcode == op_decorate && moved_.contains(operands[0])) {
        operands[0] = moved_.at(operands[0]);
      }
    }
    return !moved_.empty();
  }

 private:
  void learn(const Instruction& instruction) {
    const auto& [opcode, operands] = instruction;
    if (opcode == op_name) {
      named_[instruction.text()] = operands[0];
    } else if (opcode == op_ext_inst_import && instruction.text() == "GLSL.std.450") {
      standard_set_ = operands[0];
    } else if (opcode == op_type_void) {
      void_type_ = operands[0];
    } else if (opcode == op_type_float) {
      floats_[operands[0]] = {operands[0], operands[1], 1};
    } else if (opcode == op_type_vector && floats_.contains(operands[1])) {
      floats_[operands[0]] = {operands[0], floats_.at(operands[1]).bits, operands[2]};
    } else if (opcode == op_type_pointer) {
      pointees_[operands[0]] = operands[2];
    } else if (opcode == op_variable) {
      pointees_[operands[1]] = pointees_[operands[0]];
    } else if (operands.size() >= 2 && floats_.contains(operands[0])) {
      // After the annotations, a type comes first only as the type of a result.
      values_[operands[1]] = floats_.at(operands[0]);
    }
  }

  void store(const std::string& variable, Id value) {
    module_.instructions.push_back({op_store, {named_.at(variable), value}});
  }

  /// The last component fills the rest.
  void store_widened(const std::string& variable, Id value, std::uint32_t width) {
    const Id type = pointees_.at(named_.at(variable));
    const std::uint32_t last = width - 1;
    store(variable, width == 1
                        ? module_.add(op_composite_construct, type, {value, value, value, value})
                        : module_.add(op_vector_shuffle, type,
                                      {value, value, 0, 1, std::min(2U, last), last}));
  }

  void load_narrowed(const std::string& variable, FloatType type, Id result) {
    const Id wide = module_.add(op_load, pointees_.at(named_.at(variable)), {named_.at(variable)});
    if (type.width == 1) {
      module_.add(op_composite_extract, type.id, {wide, 0}, result);
    } else {
      std::vector<std::uint32_t> operands{wide, wide, 0, 1, 2, 3};
      operands.resize(2 + type.width);
      module_.add(op_vector_shuffle, type.id, std::move(operands), result);
    }
  }

  Id code_constant(std::uint32_t built_in, FloatType argument) {
    const CallCode code{static_cast<std::uint8_t>(built_in),
                        static_cast<std::uint8_t>(argument.width),
                        static_cast<std::uint8_t>(argument.bits / 8), 0};
    return module_.add_constant(op_constant, pointees_.at(named_.at("plb_code")),
                                {std::bit_cast<std::uint32_t>(code)});
  }

  /// The traced value takes the call's id, so that nothing else has to change.
  bool trace_call(Instruction call) {
    std::vector<std::uint32_t>& operands = call.operands;
    const bool is_standard = call.opcode == op_ext_inst && operands[2] == standard_set_;
    const std::uint32_t built_in = is_standard ? operands[3] : division;
    if ((!is_standard && call.opcode != op_f_div) || argument_count(built_in) == 0) {
      return false;
    }

    const Id first = operands[is_standard ? 4 : 2];
    const Id last = operands.back();
    if (!values_.contains(first) || !floats_.contains(operands[0])) {
      return false;
    }
    const FloatType argument = values_.at(first);
    const FloatType type = floats_.at(operands[0]);
    const std::string bits = std::to_string(type.bits);
    if (!named_.contains("plb_trace" + bits + "(")) {
      return false;
    }

    const Id value = module_.new_id();
    const Id result = std::exchange(operands[1], value);
    moved_[result] = value;
    module_.instructions.push_back(std::move(call));

    store("plb_code", code_constant(built_in, argument));
    store_widened("plb_a" + bits, first, argument.width);
    store_widened("plb_b" + bits, last, argument.width);
    store_widened("plb_value" + bits, value, type.width);
    module_.add(op_function_call, void_type_, {named_.at("plb_trace" + bits + "(")});
    load_narrowed("plb_value" + bits, type, result);
    return true;
  }

  Module& module_;
  std::map<std::string, Id> named_;
  Id standard_set_ = 0;
  Id void_type_ = 0;

  /// The float types, and the types of the values that have one.
  std::map<Id, FloatType> floats_, values_;

  /// For pointer types and for variables.
  std::map<Id, Id> pointees_;

  /// The new id of each traced call.
  std::map<Id, Id> moved_;
};

}  // namespace

std::optional<Spirv> with_traced_built_ins(const Spirv& module) {
  Module traced(module);
  return Tracer(traced).trace() ? std::optional(traced.words()) : std::nullopt;
}

}  // namespace plumbline::shader
