// A subject with an operation of its own, which reads past its list at the end of a range.

#include <plumbline/sdk.hpp>
#include <vector>

namespace {

using Point = plumbline::Vec2<float>;

Point corner_at(const std::vector<Point>& outline, int per_mille) {
  const std::vector<Point> corners(outline.begin(), outline.end());
  const volatile float x = corners.data()[corners.size() * per_mille / 1000].x;
  static_cast<void>(x);
  return outline.front();
}

}  // namespace

PLUMBLINE_SUBJECT(defining) {
  using namespace plumbline::roles;
  defining.check("CornerAt", corner_at, polygon("outline"), integer("per_mille", 0, 1000));
}
