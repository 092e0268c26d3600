// Comparisons of floats give libFuzzer no feedback, so random bytes almost never find a degeneracy.
// These mutations make one.

#include <algorithm>
#include <cmath>

#include "check/generate.hpp"
#include "check/scene.hpp"
#include "fuzz/bytes.hpp"
#include "properties/catalog.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using namespace plumbline;
using namespace check;

Record redrawn(const Target& target, Draw& draw, unsigned seed) {
  const Generator generator(*target.op, target.type, {});
  return generator.draw(draw.index(generator.regimes().size()), seed, 0);
}

Record mutated(const Case& content, Draw& draw, unsigned seed) {
  Scene scene(content.target.op->inputs, content.in);
  if (scene.groups().empty() || draw.one_in(6)) {
    return redrawn(content.target, draw, seed);
  }

  const Group& to = scene.groups()[draw.index(scene.groups().size())];
  const Group& from = scene.groups()[draw.index(scene.groups().size())];
  Number& x = scene[to.members[draw.index(to.members.size())]];
  const Number factor = std::scalbn(1.0L, draw.integer(-64, 64));

  switch (draw.integer(0, 5)) {
    case 0:
      x = scene[from.members[draw.index(from.members.size())]] * draw.sign();
      break;
    case 1:
      for (std::size_t i = 0; i < std::min(to.members.size(), from.members.size()); ++i) {
        scene[to.members[i]] = scene[from.members[i]];
      }
      break;
    case 2:
      scene.scale(to, draw.one_in(2) ? -1 : factor);
      break;
    case 3:
      scene.scale(factor);
      break;
    default:
      x = draw.nudged(x);
  }
  return scene.rounded(content.target.type);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  std::optional<Case> content = fuzz::decode({data, size}, properties::catalog());
  if (!content || seed % 4 == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }

  Draw draw(content->target.type, {}, seed);
  content->in = mutated(*content, draw, seed);
  const std::vector<std::uint8_t> bytes = fuzz::encode(*content);
  if (bytes.empty() || bytes.size() > max_size) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  std::copy(bytes.begin(), bytes.end(), data);
  return bytes.size();
}
