#include "fuzz/mutation/picking.hpp"

namespace plumbline::fuzz {

using namespace check;

std::vector<Tuple> shuffled_tuples(EditedCase& edit) {
  std::vector<Tuple> tuples;
  const std::vector<Field>& fields = edit.target.op->inputs;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const check::Slot& slot = edit.scene.record().slots[i];
    const std::uint32_t width = fields[i].rank == 0 ? 1 : slot.sizes[fields[i].rank - 1];
    for (std::uint32_t at = 0; at < slot.count && !is_decision(fields[i]); at += width) {
      tuples.push_back({fields[i].role, {&edit.scene[slot.offset + at], width}});
    }
  }
  edit.draw.shuffle(tuples);
  return tuples;
}

std::array<Tuple, 4> some_tuples(EditedCase& edit) {
  std::vector<Tuple> tuples = shuffled_tuples(edit);
  const std::size_t width = tuples.front().numbers.size();
  std::erase_if(tuples, [&](const Tuple& tuple) { return tuple.numbers.size() != width; });
  return {tuples[0], tuples[1 % tuples.size()], tuples[2 % tuples.size()],
          tuples[3 % tuples.size()]};
}

const Group& any_group(EditedCase& edit) {
  return edit.scene.groups()[edit.draw.index(edit.scene.groups().size())];
}

Number& any_member(EditedCase& edit, const Group& group) {
  return edit.scene[group.members[edit.draw.index(group.members.size())]];
}

Number& any_number(EditedCase& edit) { return any_member(edit, any_group(edit)); }

}  // namespace plumbline::fuzz
