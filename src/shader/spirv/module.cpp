#include "shader/spirv/module.hpp"

#include <algorithm>
#include <cstring>

#include "check/model/errors.hpp"

namespace plumbline::shader {
namespace {

constexpr std::size_t header_words = 5;
constexpr std::size_t id_bound_word = 3;

}  // namespace

std::string Instruction::text() const {
  const auto* start = reinterpret_cast<const char*>(operands.data() + 1);
  return {start, strnlen(start, (operands.size() - 1) * sizeof(std::uint32_t))};
}

Module::Module(std::span<const std::uint32_t> words) {
  if (words.size() <= header_words) {
    throw check::RunError("glslang wrote no module");
  }
  header_.assign(words.begin(), words.begin() + header_words);
  for (words = words.subspan(header_words); !words.empty();) {
    const std::size_t count = words[0] >> 16;
    if (count == 0 || count > words.size()) {
      throw check::RunError("a compiled shader is damaged; empty the cache");
    }
    instructions.push_back({words[0] & 0xFFFF, {words.data() + 1, words.data() + count}});
    words = words.subspan(count);
  }
}

Spirv Module::words() const {
  Instructions joined = instructions;
  joined.insert(std::ranges::find(joined, op_function, &Instruction::opcode), declarations_.begin(),
                declarations_.end());

  Spirv all = header_;
  for (const auto& [opcode, operands] : joined) {
    all.push_back(static_cast<std::uint32_t>(operands.size() + 1) << 16 | opcode);
    all.insert(all.end(), operands.begin(), operands.end());
  }
  return all;
}

std::vector<std::uint32_t> Module::capabilities() const {
  std::vector<std::uint32_t> all;
  for (const auto& [opcode, operands] : instructions) {
    if (opcode == op_capability) {
      all.push_back(operands[0]);
    }
  }
  return all;
}

Id Module::new_id() { return header_[id_bound_word]++; }

Id Module::add(std::uint32_t opcode, Id type, std::vector<std::uint32_t> operands, Id result) {
  result = result != 0 ? result : new_id();
  operands.insert(operands.begin(), {type, result});
  instructions.push_back({opcode, std::move(operands)});
  return result;
}

Id Module::add_constant(std::uint32_t opcode, Id type, std::vector<std::uint32_t> value) {
  value.insert(value.begin(), {type, new_id()});
  return declarations_.emplace_back(Instruction{opcode, std::move(value)}).operands[1];
}

Id Module::add_pointer_type(std::uint32_t storage, Id pointee) {
  return declarations_.emplace_back(Instruction{op_type_pointer, {new_id(), storage, pointee}})
      .operands[0];
}

}  // namespace plumbline::shader
