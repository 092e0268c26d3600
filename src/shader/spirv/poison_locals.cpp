#include "shader/spirv/poison_locals.hpp"

#include <bit>
#include <map>

namespace plumbline::shader {
namespace {

/// Not NaN or a huge number, which min or max would drop.
constexpr double unset_real = 1.2345678;

/// Not a valid kind, count or index.
constexpr std::int32_t unset_integer = -12345;

/// To fill a larger variable would slow the driver's compiler, so it starts as the driver likes.
constexpr std::uint64_t most_poisoned_scalars = 32;

constexpr std::uint32_t function_storage = 7;

class LocalPoisoner {
 public:
  explicit LocalPoisoner(Module& module) : module_(module) {}

  void poison() {
    for (auto& [opcode, operands] : module_.instructions) {
      if (opcode == op_constant) {
        lengths_[operands[1]] = operands[2];
      } else if (opcode == op_type_pointer) {
        pointees_[operands[0]] = operands[2];
      } else if (opcode != op_variable) {
        learn_type(opcode, operands);
      } else if (operands.size() == 3 && operands[2] == function_storage &&
                 values_.contains(pointees_[operands[0]])) {
        operands.push_back(values_.at(pointees_[operands[0]]).id);
      }
    }
  }

 private:
  struct Value {
    Id id;
    std::uint64_t scalars;
  };

  void learn_type(std::uint32_t opcode, const std::vector<std::uint32_t>& operands) {
    if (opcode == op_type_bool) {
      define(operands[0], op_constant_null, {}, 1);
    } else if (opcode == op_type_int && operands[1] == 32) {
      define(operands[0], op_constant, {static_cast<std::uint32_t>(unset_integer)}, 1);
    } else if (opcode == op_type_float && operands[1] == 32) {
      define(operands[0], op_constant,
             {std::bit_cast<std::uint32_t>(static_cast<float>(unset_real))}, 1);
    } else if (opcode == op_type_float && operands[1] == 64) {
      const auto bits = std::bit_cast<std::uint64_t>(unset_real);
      define(operands[0], op_constant,
             {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)}, 1);
    } else if (opcode == op_type_vector || opcode == op_type_matrix) {
      compose(operands[0], std::vector<Id>(operands[2], operands[1]));
    } else if (opcode == op_type_array && lengths_[operands[2]] <= most_poisoned_scalars) {
      compose(operands[0], std::vector<Id>(lengths_[operands[2]], operands[1]));
    } else if (opcode == op_type_struct) {
      compose(operands[0], {operands.begin() + 1, operands.end()});
    }
  }

  void compose(Id type, std::vector<Id> parts) {
    std::uint64_t scalars = 0;
    for (Id& part : parts) {
      if (!values_.contains(part)) {
        return;
      }
      scalars += values_.at(part).scalars;
      part = values_.at(part).id;
    }
    if (scalars != 0 && scalars <= most_poisoned_scalars) {
      define(type, op_constant_composite, std::move(parts), scalars);
    }
  }

  void define(Id type, std::uint32_t opcode, std::vector<std::uint32_t> words,
              std::uint64_t scalars) {
    values_[type] = {module_.add_constant(opcode, type, std::move(words)), scalars};
  }

  Module& module_;
  std::map<Id, std::uint32_t> lengths_;
  std::map<Id, Id> pointees_;

  /// For each type that is small enough.
  std::map<Id, Value> values_;
};

}  // namespace

Spirv with_poisoned_locals(const Spirv& module) {
  Module poisoned(module);
  LocalPoisoner(poisoned).poison();
  return poisoned.words();
}

}  // namespace plumbline::shader
