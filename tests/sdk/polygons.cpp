// Functions that take and give lists of rings. polygons.py and polygons.mjs have the same ones.

#include <cstdlib>
#include <plumbline/record.hpp>
#include <plumbline/sdk.hpp>

namespace {

using namespace plumbline;
using Located = ops::PointInPolygonIn<double>;

bool contains(const std::vector<Vec2<double>>& ring, Vec2<double> p) {
  bool inside = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2<double> a = ring[i];
    const Vec2<double> b = ring[(i + 1) % ring.size()];
    const double left = (a.x - p.x) * (b.y - p.y);
    const double right = (a.y - p.y) * (b.x - p.x);
    inside = inside != ((a.y > p.y) != (b.y > p.y) && (b.y > a.y ? left > right : left < right));
  }
  return inside;
}

bool contains_with_holes(const Located& in, std::size_t most_holes) {
  bool inside = contains(in.polygon, in.p);
  for (std::size_t i = 0; in.holes && i < in.holes->size() && i < most_holes; ++i) {
    inside = inside != contains((*in.holes)[i], in.p);
  }
  return inside;
}

/// Adds the call to the file that the environment names, if it names one.
template <class Op, class Result>
Result recorded(const typename Op::template In<double>& in, Result result) {
  if (const char* path = std::getenv("RECORD_TO")) {
    std::FILE* file = std::fopen(path, "a");
    record<Op, double>(file, in, result);
    std::fclose(file);
  }
  return result;
}

}  // namespace

PLUMBLINE_SUBJECT(mine) {
  mine.bind<ops::PointInPolygon2d, double>(
      [](const Located& in) {
        return recorded<ops::PointInPolygon2d>(in, contains_with_holes(in, SIZE_MAX));
      },
      "right");
  mine.bind<ops::PointInPolygon2d, double>(
      [](const Located& in) { return contains_with_holes(in, 1); }, "one_hole");
  mine.bind<ops::PolygonBoolean2d, double>([](const ops::PolygonBooleanIn<double>& in) {
    using Rings = ops::Rings<double>;
    return recorded<ops::PolygonBoolean2d>(in, in.operation == 0 ? Rings() : Rings{in.a, {}, in.b});
  });
}
