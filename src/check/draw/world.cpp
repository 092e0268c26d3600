#include "check/draw/world.hpp"

#include "check/model/scene.hpp"

namespace plumbline::check {

int trespasses(const Operation& op, const Record& in, const World& world) {
  if (world.is_full()) {
    return 0;
  }

  const Scene scene(op.inputs, in);
  const Number feature = op.feature(in);
  const Number spacing = scene.smallest_feature();
  int count = (scene.extent() > world.max ? 1 : 0) + (spacing != 0 && spacing < world.min ? 1 : 0) +
              (feature != 0 && feature < world.min ? 1 : 0);
  for (std::size_t field = 0; field < op.inputs.size(); ++field) {
    const auto t = numbers_of(in, field);
    count += op.inputs[field].name == "t" && (t.front() < 0 || t.front() > 1) ? 1 : 0;
  }
  return count;
}

}  // namespace plumbline::check
