#include "properties/geometry/rays/watertight.hpp"

#include "properties/geometry/rays/rays.hpp"

namespace plumbline::properties::ray_triangle_3d {
namespace {

using In = ops::RayTriangleIn<Number>;
using Triangle = std::array<V3, 3>;

/// How far, in ulps of the scene, a subject's rounding is taken to move the ray.
constexpr Number blur_ulps = 64;

/// As a weight, the farthest from an edge that counts as on it. The mesh's rim is twice as far.
constexpr Number widest_seam = 0.125L;

/// Where the ray's line meets the plane. A Number has 11 bits to spare for a test of 64 ulps.
struct PlaneCrossing {
  PlaneCrossing(const In& in, Type type) : slope(dot(cross(in.b - in.a, in.c - in.a), in.d)) {
    const auto weight = [&](V3 p, V3 q) { return dot(in.d, cross(p - in.o, q - p)) / slope; };
    weights = {weight(in.b, in.c), weight(in.c, in.a), weight(in.a, in.b)};
    const Number t = dot(cross(in.b - in.a, in.c - in.a), in.a - in.o) / slope;
    point = in.o + in.d * t;

    const Number size =
        std::max({length_of(in.b - in.a), length_of(in.c - in.b), length_of(in.a - in.c)});
    const Number least_height = std::fabs(slope) / (length_of(in.d) * size);
    const Number reach = std::max(size_of(in.o), size_of(in.a) + 2 * size);
    const Number blur = blur_ulps * ulp_of(type, reach) / least_height;
    seam = std::min(blur, widest_seam);
    behind = t * length_of(in.d) < -blur * size;
    sure = blur <= widest_seam && t * length_of(in.d) > blur * size;
  }

  [[nodiscard]] bool is_near(Number weight) const {
    return std::any_of(weights.begin(), weights.end(),
                       [&](Number w) { return std::fabs(w - weight) <= seam; });
  }

  Number slope;
  std::array<Number, 3> weights{};
  V3 point{};

  /// How near an edge, as a weight, rounding may decide on which side the ray passes.
  Number seam = 0;

  /// Whether the plane is plainly behind the ray, and whether no rounding lets it miss the mesh.
  bool behind = false, sure = false;
};

/// The other five of the six triangles that meet at a corner in a regular mesh. They start at
/// different corners, since many tests treat the three edges differently.
std::vector<Triangle> neighbours_at(const Triangle& triangle, std::size_t corner) {
  const V3 hub = triangle[corner];
  const V3 q = triangle[(corner + 1) % 3];
  const V3 r = triangle[(corner + 2) % 3];
  const std::array rim{r, hub + (r - q), hub + (hub - q), hub + (hub - r), hub + (q - r), q};

  std::vector<Triangle> mesh;
  for (std::size_t i = 0; i + 1 < rim.size(); ++i) {
    Triangle& next = mesh.emplace_back(Triangle{hub, rim[i], rim[i + 1]});
    std::rotate(next.begin(), next.begin() + i % 3, next.end());
  }
  return mesh;
}

std::vector<Triangle> quarters_of(const In& in) {
  const V3 ab = (in.a + in.b) * 0.5L;
  const V3 bc = (in.b + in.c) * 0.5L;
  const V3 ca = (in.c + in.a) * 0.5L;
  return {{ab, bc, ca}, {in.a, ab, ca}, {ab, in.b, bc}, {ca, bc, in.c}};
}

/// Empty unless the ray passes through a seam of the mesh.
std::vector<Triangle> mesh_around(const In& in, bool hit, const PlaneCrossing& at_plane) {
  const auto [least, most] = std::minmax_element(at_plane.weights.begin(), at_plane.weights.end());
  if (hit) {
    return *least > at_plane.seam && at_plane.is_near(0.5L) ? quarters_of(in)
                                                            : std::vector<Triangle>();
  }
  const auto corner = static_cast<std::size_t>(most - at_plane.weights.begin());
  return std::fabs(*least) <= at_plane.seam ? neighbours_at({in.a, in.b, in.c}, corner)
                                            : std::vector<Triangle>();
}

bool meets_an_edge_exactly(const In& in, const Triangle& triangle) {
  const auto meets = [&](V3 p, V3 q) {
    return dot(exact(in.d), cross(exact(p) - exact(in.o), exact(q) - exact(in.o))).is_zero();
  };
  const auto& [a, b, c] = triangle;
  return meets(a, b) || meets(b, c) || meets(c, a);
}

}  // namespace

Holds watertight(const In& in, const ops::RayTriangleOut<Number>& out, Caller& caller) {
  if (out.kind != Kind::point && out.kind != Kind::none) {
    return {};
  }
  const PlaneCrossing at_plane(in, caller.type());
  if (!std::isnormal(at_plane.slope) || at_plane.behind ||
      front_sense(caller.conventions()) * at_plane.slope > 0) {
    return {};
  }

  const auto hits = [&](const Triangle& triangle) -> Holds {
    const auto round = [&](V3 p) {
      const Type type = caller.type();
      return V3{round_to(type, p.x), round_to(type, p.y), round_to(type, p.z)};
    };
    const auto reply = caller.run<ops::RayTriangle3d>(
        {in.o, in.d, round(triangle[0]), round(triangle[1]), round(triangle[2])});
    return reply && reply->kind ? Holds(reply->kind == Kind::point) : Holds();
  };

  const std::vector<Triangle> mesh = mesh_around(in, out.kind == Kind::point, at_plane);
  const auto excepted = [&](const Triangle& triangle) {
    return meets_an_edge_exactly(in, triangle);
  };
  if (mesh.empty() ||
      (open_edges.in(caller.conventions()) && std::any_of(mesh.begin(), mesh.end(), excepted))) {
    return {};
  }
  std::vector<Holds> replies(mesh.size());
  std::transform(mesh.begin(), mesh.end(), replies.begin(), hits);

  // A function that also misses the same triangle's middle has another fault than a leak.
  const V3 shift = at_plane.point - (in.a * 0.5L + (in.b + in.c) * 0.25L);
  const Holds hits_middle = hits({in.a + shift, in.b + shift, in.c + shift});

  if (std::count(replies.begin(), replies.end(), true) != 0) {
    return true;
  }
  const bool all_missed = std::count(replies.begin(), replies.end(), false) == std::ssize(replies);
  return all_missed && at_plane.sure && hits_middle == true ? Holds(false) : Holds();
}

}  // namespace plumbline::properties::ray_triangle_3d
