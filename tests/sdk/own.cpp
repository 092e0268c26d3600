// A subject that checks a function of every form. The answers only move inputs about, so that a
// test can tell where each number went. Without arguments it serves all their parts, as an exact
// build does.

#include <plumbline/sdk.hpp>

using namespace plumbline::roles;

struct Flat {
  float x, y;
};

struct Point {
  float x, y, z;
};

struct Wide {
  double xyz[3];
};

struct Sphere {
  Point center;
  float radius;
};

struct Triangle {
  Point a, b, c;
};

enum class Side : std::uint8_t { left, right };

struct Hit {
  float t;
  Side side;
  bool inside;
  std::vector<std::size_t> faces;
};

/// Only getters, and no default constructor.
class Closed {
 public:
  Closed(float x, float y, float z) : numbers_{z, y, x} {}
  [[nodiscard]] float x() const { return numbers_[2]; }
  [[nodiscard]] float y() const { return numbers_[1]; }
  [[nodiscard]] float z() const { return numbers_[0]; }
  [[nodiscard]] float along(int axis) const noexcept { return numbers_[2 - axis]; }

 private:
  float numbers_[3];
};

struct Swapped {
  float z = 0, y = 0, x = 0;
};

class WFirst {
 public:
  WFirst(float w, float x, float y, float z) : w_(w), v_{x, y, z} {}
  [[nodiscard]] Point v() const { return v_; }
  [[nodiscard]] float w() const { return w_; }

 private:
  float w_;
  Point v_;
};

/// To assign to `normal()` compiles, and changes nothing.
class Wall {
 public:
  Wall() = default;
  Wall(Closed normal, float distance) : d(distance), normal_(normal) {}
  [[nodiscard]] Closed normal() const { return normal_; }

  float d = 0;

 private:
  Closed normal_{0, 0, 0};
};

struct Columns {
  float columns[4][4];
};

struct PaddedRows {
  float rows[3][4];
};

PLUMBLINE_CONVERT(Vec3<float>, Closed, x(), y(), z());
PLUMBLINE_CONVERT_ALSO(Vec3<float>, Swapped, x, y, z);
PLUMBLINE_CONVERT(Quat<float>, WFirst, v().x, v().y, v().z, w());
PLUMBLINE_CONVERT(Plane<float>, Wall, normal(), d);
PLUMBLINE_CONVERT(Mat4<float>, Columns, by_columns);
PLUMBLINE_CONVERT(Mat3<float>, PaddedRows, by_rows);

namespace {

template <class T>
T second(T, const T* b) noexcept {
  return *b;
}

Sphere around_last(const std::vector<Point>& points) {
  return {points.empty() ? Point{} : points.back(), static_cast<float>(points.size())};
}

bool find(Point p, float& t, const float (&d)[2], Flat* at) {
  t = p.z;
  *at = {d[1], d[0]};
  return p.x > 0;
}

std::vector<std::array<unsigned, 3>> fan(const std::vector<Flat>& outline) {
  std::vector<std::array<unsigned, 3>> triangles;
  for (unsigned i = 2; i < outline.size(); ++i) {
    triangles.push_back({0, i - 1, i});
  }
  return triangles;
}

void check_conditions(plumbline::Bindings& own) {
  own.check("sphere", around_last, list(point("points")))
      .gives(point("center"), length("radius"))
      .assume([](const std::vector<Point>& points) { return !points.empty(); })
      .assume([](const std::vector<Point>& points) { return points[0].x > 0; })
      .ensure("radius", [](Sphere got, const auto& points) { return got.radius - points[0].y; })
      .ensure("\"z\"", [](const Sphere& got, const auto&) { return got.center.z == 7; })
      .without("scaling");

  own.check("find", find, point("p"), direction("d"))
      .reference([](Point p, float& t, const float(&)[2], Flat*) {
        t = p.y;
        return true;
      })
      .ensure("sum", [](bool found, float t, Flat at, Point p, const float(&d)[2]) {
        return found ? t + at.y : p.y + d[1];
      });

  own.check(
         "maybe", [](Point p) { return p.x > 0 ? std::optional(p) : std::nullopt; }, unit("p"))
      .ensure("y", [](std::optional<Point> got, Point) { return got ? got->y : -1; });

  own.check(
         "wider", [](Point p) { return p; }, offset("p"))
      .reference([](Point p) {
        return Wide{{p.z, p.y, p.x}};
      });

  own.check("fan", fan, polygon("outline")).ensure("last", [](const auto& triangles, const auto&) {
    return triangles.back()[2];
  });
}

void check_plain_types(plumbline::Bindings& own) {
  own.check("second", second<float>, number("a", -2, 0.5), angle("b"));
  own.check("second", second<double>, number("a", -2, 0.5), angle("b"));
  own.check(
      "mixed", [](double t, Flat p) { return std::pair(t, p); }, parameter("t"), point("p"));
  own.check(
      "parts",
      [](const Sphere& s, Triangle t) {
        return std::array{s.center, t.c};
      },
      members(point("center"), length("radius")), list(point("corners")));
  own.check(
      "hit",
      [](float t, Side side, bool inside) {
        return Hit{t, side, inside, {4, SIZE_MAX}};
      },
      length("t"), integer("side", 0, 1), integer("inside", 0, 1));
  own.check(
         "flip", [](Sphere s, Sphere& out) { out = s; }, plane("p"))
      .gives(plane());
  own.check(
      "faces",
      [](const std::vector<std::array<int, 3>>& faces, float x) { return std::tuple(faces, x); },
      list(integer("faces", 0, 9), 1, 4), number("x"));
  own.check(
      "big", [](float x) { return static_cast<std::int64_t>(x); }, number("x"));
}

void check_declared_types(plumbline::Bindings& own) {
  own.check("along", &Closed::along, point("p"), integer("axis", 0, 2));
  own.check(
      "swap",
      [](const std::vector<Closed>& all) {
        return Swapped{all[0].z(), all[0].y(), all[1].x()};
      },
      list(point("all"), 2, 2));
  own.check(
         "turn", [](WFirst q) { return WFirst(q.v().x, q.w(), 0, 0); }, rotation("q"))
      .gives(rotation("r"));
  own.check(
         "wall",
         [](const Wall& wall) {
           return Wall({wall.d, 0, 0}, wall.normal().z());
         },
         plane("p"))
      .gives(plane());
  own.check(
      "matrices",
      [](const Columns& m, PaddedRows r) {
        return PaddedRows{{{m.columns[3][0], r.rows[1][0]}}};
      },
      transform("m"), rotation("r"));

  namespace ops = plumbline::ops;
  own.bind<ops::QuatRotate, float>([](auto in) {
    return Swapped{native(in.q).w(), native(in.v).x(), plumbline::native<Swapped>(in.v).z};
  });
}

}  // namespace

/// Stands in for the exact build's runtime. The upper half of a request's tag is the part.
int plumbline_serve_exact_build(const plumbline::sdk::ExactBuildHost* host) {
  std::fputs(host->greeting, host->replies);
  for (plumbline::sdk::Header header{};
       std::fread(&header, sizeof header, 1, host->requests) == 1;) {
    std::string record(header.size, '\0');
    std::size_t size = std::fread(record.data(), 1, record.size(), host->requests);
    const char* frame =
        host->call(host->server, header.tag & 0xFFFF, header.tag >> 16, record.data(), &size);
    std::fwrite(frame, 1, size, host->replies);
  }
  return std::fflush(host->replies);
}

int main(int argc, char** argv) {
  plumbline::sdk::Server server("own");
  plumbline::Bindings own(server);
  check_conditions(own);
  check_plain_types(own);
  check_declared_types(own);
  return argc > 1 ? server.run(argc, argv) : server.serve_as_exact_build();
}
