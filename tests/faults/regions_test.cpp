// Triangulations and booleans: verdicts on single replies, the sweep against plain counting, and
// the usual bad algorithms.

#include <cmath>
#include <numeric>
#include <set>

#include "check/regions/certificates.hpp"
#include "tests/support.hpp"

namespace plumbline::testing::regions {
namespace {

using namespace check::regions;

constexpr std::string_view tiling = ops::TriangulatePolygon2d::name;
constexpr std::string_view boolean = ops::PolygonBoolean2d::name;

Verdict verdict_on(std::string_view op, const Record& in, const Record& out,
                   const Contract& contract = stable_contract) {
  return judge_record({&catalog().find(op), Type::f64, {}}, in, out, contract);
}

format::StoredCase case_of(std::string_view op, const std::string& in, const std::string& out) {
  return parse_case(R"({"op":")" + std::string(op) + R"(","type":"f64","in":{)" + in +
                    R"(},"out":{)" + out + "}}");
}

Verdict tiled(const std::string& in, const std::string& triangles,
              const Contract& contract = stable_contract) {
  return judge_text(tiling, "f64", in, R"("triangles":)" + triangles, contract);
}

Verdict clipped(const std::string& in, const std::string& rings,
                const Contract& contract = stable_contract) {
  return judge_text(boolean, "f64", in, R"("rings":)" + rings, contract);
}

std::string class_of(std::string_view op, const std::string& in) {
  const Case content =
      case_of(op, in, op == tiling ? R"("triangles":[])" : R"("rings":[])").content;
  return std::string(content.target.truth(content.in).input.id);
}

const std::string square = R"("polygon":[[0,0],[4,0],[4,4],[0,4]])";

TEST(Tilings, AnyDiagonalAndAnyWindingPass) {
  for (const Contract& contract : {stable_contract, exact_contract}) {
    EXPECT_EQ(said(tiled(square, "[[0,1,2],[0,2,3]]", contract)), "passed");
    EXPECT_EQ(said(tiled(square, "[[3,1,0],[1,2,3]]", contract)), "passed");
  }
}

TEST(Tilings, EachFaultHasItsCheck) {
  EXPECT_EQ(said(tiled(square, "[]")), "gap");
  EXPECT_EQ(said(tiled(square, "[[0,1,2]]")), "gap");
  EXPECT_EQ(said(tiled(square, "[[0,1,2],[0,2,4]]")), "indices");
  EXPECT_EQ(said(tiled(square, "[[0,1,2],[0,2,-1]]")), "indices");

  // The areas add up in the first, and the signed borders in the second.
  EXPECT_EQ(said(tiled(square, "[[0,1,2],[0,1,3]]")), "overlap");
  EXPECT_EQ(said(tiled(square, "[[0,1,2],[0,2,3],[0,1,3],[3,1,0]]")), "overlap");
  EXPECT_EQ(said(tiled(R"("polygon":[[0,0],[2,1],[4,0],[2,4]])", "[[0,2,3],[0,1,2]]")), "outside");
  EXPECT_EQ(said(tiled(square + R"(,"holes":[[[1,1],[2,1],[1,2]]])", "[[0,1,2],[0,2,3]]")),
            "outside");
}

TEST(Tilings, CornersMayBeSkippedOrLieOnAnEdge) {
  const std::string straight = R"("polygon":[[0,0],[2,0],[4,0],[4,0],[4,4],[0,4],[0,0]])";
  EXPECT_EQ(said(tiled(straight, "[[6,3,4],[0,4,5]]", exact_contract)), "passed");
  EXPECT_EQ(said(tiled(straight, "[[0,2,4],[0,4,5],[0,1,2],[2,3,4],[5,5,5]]")), "passed");

  // Corner 3 is in the middle of the first triangle's long side.
  const std::string notched = R"("polygon":[[0,0],[4,0],[4,4],[2,2],[0,4]])";
  EXPECT_EQ(said(tiled(notched, "[[0,1,2],[0,3,4]]", exact_contract)), "passed");
}

TEST(Tilings, OnlyASliverThatRoundingFlattensIsExcused) {
  const auto ignoring_dent = [](const std::string& depth, const Contract& contract) {
    return said(tiled(R"("polygon":[[0,0],[0.5,)" + depth + "],[1,0],[1,1],[0,1]]",
                      "[[0,2,3],[0,3,4]]", contract));
  };
  EXPECT_EQ(ignoring_dent("1e-15", stable_contract), "excused");
  EXPECT_EQ(ignoring_dent("-1e-15", stable_contract), "excused");
  EXPECT_EQ(ignoring_dent("5e-15", stable_contract), "outside");
  EXPECT_EQ(ignoring_dent("-5e-15", stable_contract), "gap");
  EXPECT_EQ(ignoring_dent("5e-324", exact_contract), "outside");
}

TEST(Tilings, AGapIsAsWideAsItsLargestCircle) {
  const Number width = tiled(R"("polygon":[[0,0],[4,0],[0,3]])", "[]").error.absolute;
  EXPECT_LE(width, 2);
  EXPECT_GE(width, 1.75);
}

TEST(Tilings, OnlyValidPolygonsHaveAUsualClass) {
  const auto with = [](const std::string& holes) {
    return class_of(tiling, square + R"(,"holes":)" + holes);
  };
  EXPECT_EQ(with("[]"), "convex");
  EXPECT_EQ(with("[[[1,1],[2,1],[1,2]]]"), "with_holes");
  EXPECT_EQ(with("[[[0,0],[2,1],[1,2]]]"), "touching_hole");
  EXPECT_EQ(with("[[[2,0],[2,1],[1,2]],[[2,0],[3,1],[3,2]]]"), "touching_hole");
  EXPECT_EQ(with("[[[2,0],[2,4],[1,2]]]"), "cut_apart");
  for (const char* holes :
       {"[[]]", "[[[1,1]]]", "[[[1,1],[2,2],[3,3]]]", "[[[1,0],[2,0],[1,2]]]",
        "[[[5,5],[6,5],[5,6]]]", "[[[3,1],[5,1],[3,2]]]", "[[[2,2],[4,1],[5,2],[4,3]]]",
        "[[[-1,-1],[20,-1],[-1,20]]]", "[[[1,1],[3,1],[1,3]],[[1.2,1.2],[2,1.2],[1.2,2]]]",
        "[[[1,1],[3,1],[1,3]],[[3,1],[3,3],[1,3]]]"}) {
    EXPECT_EQ(with(holes), "bad_hole") << holes;
  }
  for (const std::string outline :
       {"[]", "[[0,0],[1,1],[1,1]]", "[[0,0],[4,4],[4,0],[0,4]]", "[[0,0],[4,0],[6,0],[4,0],[0,4]]",
        "[[0,0],[4,0],[4,4],[2,0],[0,4]]", "[[0,0],[4,0],[0,4],[0,0],[4,0],[0,4]]"}) {
    EXPECT_EQ(said(tiled(R"("polygon":)" + outline, "[[9,9,9]]")), "skipped") << outline;
  }
}

std::string two_squares(int operation) {
  return R"("a":[[0,0],[4,0],[4,4],[0,4]],"b":[[2,2],[2,6],[6,6],[6,2]],"operation":)" +
         std::to_string(operation);
}

TEST(Booleans, RingsAreReadByTheEvenOddRule) {
  const std::string shared = "[[2,2],[4,2],[4,4],[2,4]]";
  const std::vector<std::string> replies{"[" + shared + "]",
                                         "[" + shared + "," + shared + "," + shared + "]",
                                         "[[],[[9,9]],[[7,7],[8,9]]," + shared + "]",
                                         "[[[2,2],[4,2],[4,4]],[[2,2],[2,4],[4,4],[3,3]]]"};
  for (const std::string& rings : replies) {
    EXPECT_EQ(said(clipped(two_squares(0), rings, exact_contract)), "passed") << rings;
  }
  EXPECT_EQ(said(clipped(two_squares(2), "[[[0,0],[4,0],[4,4],[0,4]]," + shared + "]")), "passed");
  EXPECT_EQ(said(clipped(two_squares(0), "[" + shared + "," + shared + "]")), "missing_piece");
  EXPECT_EQ(said(clipped(two_squares(0), "[[[2,2],[4,2],[2,4],[4,4]]]")), "missing_piece");
  EXPECT_EQ(said(clipped(two_squares(0), "[[[0,0],[4,0],[4,4],[0,4]]]")), "extra_piece");
  EXPECT_EQ(said(clipped(two_squares(0), R"([[[2,2],[4,2],["nan",4]]])")), "value");
}

TEST(Booleans, APieceIsAsLargeAsItsDistanceFromTheEdges) {
  const Verdict empty = clipped(two_squares(0), "[]");
  EXPECT_EQ(said(empty), "missing_piece");
  EXPECT_NEAR(static_cast<double>(empty.error.absolute), 1, 0.125);

  // However thin or small it is.
  const std::string right = "[[[2,2],[4,2],[4,4],[2,4]],";
  EXPECT_EQ(said(clipped(two_squares(0), right + "[[0,0],[4,1e-300],[4,0]]]")), "passed");
  EXPECT_EQ(said(clipped(two_squares(0), right + "[[0,0],[2,2],[1e-300,0]]]")), "extra_piece");
  EXPECT_EQ(said(clipped(two_squares(0), right + "[[0,1],[1e308,-1e308],[0,0]]]")), "extra_piece");
}

TEST(Booleans, ACornerMayBeOffByRounding) {
  const auto with_corner = [](const std::string& x, const Contract& contract) {
    return said(clipped(two_squares(0), "[[[2,2],[4,2],[4,4],[" + x + ",4]]]", contract));
  };
  EXPECT_EQ(with_corner("2.0000000000000004", exact_contract), "passed");
  EXPECT_EQ(with_corner("2.00000000000005", exact_contract), "missing_piece");
  EXPECT_EQ(with_corner("2.00000000000005", stable_contract), "passed");
  EXPECT_EQ(with_corner("2.0000000000002", stable_contract), "missing_piece");
  EXPECT_EQ(with_corner("1.9999999999998", stable_contract), "extra_piece");
}

TEST(Booleans, AnotherOperationIsRefused) {
  EXPECT_ANY_THROW(class_of(boolean, two_squares(3)));
  EXPECT_EQ(class_of(boolean, two_squares(2)), "crossing");
}

/// Its teeth are `teeth` long, so that two such combs at right angles cross 4 teeth^2 times.
Ring long_comb(int teeth, bool upright) {
  Ring ring{{-2, 1.0L * teeth}, {-2, 0}};
  for (int i = 0; i < teeth; ++i) {
    ring.insert(ring.end(), {{-1, i + 0.25L}, {teeth + 1.0L, i + 0.5L}, {-1, i + 0.75L}});
  }
  for (V2& corner : ring) {
    corner = upright ? V2{corner.y, corner.x} : corner;
  }
  return ring;
}

TEST(Booleans, TooManyCrossingsAreRefused) {
  const auto complaint = [](int teeth) {
    return catalog().find(boolean).malformed(
        pack(ops::PolygonBooleanIn<Number>{long_comb(teeth, false), long_comb(teeth, true), 0}));
  };
  EXPECT_EQ(complaint(60), "");
  EXPECT_NE(complaint(200).find("100,000"), std::string_view::npos);
}

TEST(Tilings, TooManyTrianglesAreRefused) {
  const auto complaint = [](std::size_t holes) {
    return catalog().find(tiling).malformed(
        pack(ops::PolygonWithHolesIn<Number>{Ring(7), Rings(holes, Ring(3))}));
  };
  EXPECT_EQ(complaint(19'999), "");
  EXPECT_NE(complaint(20'000).find("100,000"), std::string_view::npos);
}

TEST(Regions, AScribbleIsAFindingWithoutAllItsCrossings) {
  Draw draw(Type::f64, {}, 1);
  const Ring comb = long_comb(1000, false);
  Ring scribble;
  std::vector<Triangle> triangles;
  for (int i = 0; i < 3000; ++i) {
    scribble.push_back(draw.point2());
    triangles.push_back({draw.integer(0, 3000), draw.integer(0, 3000), draw.integer(0, 3000)});
  }
  EXPECT_EQ(said(verdict_on(tiling, pack(ops::PolygonWithHolesIn<Number>{comb}),
                            pack(ops::TrianglesOut<Number>{triangles}))),
            "untangled");
  EXPECT_EQ(said(verdict_on(boolean, pack(ops::PolygonBooleanIn<Number>{comb, comb, 0}),
                            pack(ops::RingsOut<Number>{Rings{scribble}}))),
            "untangled");
}

/// By counting the edges to its right, in the arithmetic of T.
template <class T = Number>
bool contains(const Ring& ring, V2 p) {
  bool inside = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const V2 a = ring[i];
    const V2 b = ring[(i + 1) % ring.size()];
    inside ^=
        (a.y > p.y) != (b.y > p.y) && T(p.x) < T(a.x) + T(p.y - a.y) / T(b.y - a.y) * T(b.x - a.x);
  }
  return inside;
}

Number distance_to_edges(std::span<const Edge> edges, V2 p) {
  Number least = HUGE_VALL;
  for (const Edge& edge : edges) {
    const V2 step = edge.to - edge.from;
    const Number t = step == V2{} ? 0 : dot(p - edge.from, step) / dot(step, step);
    least = std::min(least, length_of(edge.from + step * std::clamp(t, 0.0L, 1.0L) - p));
  }
  return least;
}

// On so small a grid, edges overlap, stand upright, and cross three or more at a point.
TEST(Regions, TheSweepAndTheDepthAgreeWithSamples) {
  Draw draw(Type::f64, {}, 2);
  for (int round = 0; round < 300; ++round) {
    Rings rings(2);
    std::vector<Edge> edges;
    for (Ring& ring : rings) {
      std::generate_n(std::back_inserter(ring), 7, [&] { return draw.small2(); });
      add_ring(edges, ring, {1, 0, 0});
    }
    const std::vector<Trapezoid> pieces =
        arrangement_of(edges, 1000)->where([](const Winding& w) { return w[0] % 2 != 0; });
    const DeepestPoint deepest = deepest_point(pieces, edges);
    ASSERT_LT(std::fabs(deepest.depth - distance_to_edges(edges, deepest.at)), 1e-15L);
    ASSERT_NE(contains(rings[0], deepest.at), contains(rings[1], deepest.at));

    for (int sample = 0; sample < 100; ++sample) {
      const V2 p = draw.point2() * 2;
      const bool odd = contains(rings[0], p) != contains(rings[1], p);
      const auto holds_it = [p](const Trapezoid& piece) {
        return contains({piece.begin(), piece.end()}, p);
      };
      ASSERT_EQ(std::ranges::count_if(pieces, holds_it), odd ? 1 : 0) << round;
      ASSERT_TRUE(!odd || distance_to_edges(edges, p) <= 1.6L * deepest.depth) << round;
    }
  }
}

/// The classes of input in which a `stable` audit finds the function wrong.
template <class Op, class Function>
std::set<std::string_view> classes_that_fail(const Function& function, Type type = Type::f64) {
  subjects::InProcess subject("bad", catalog());
  subject.bind(Op::name, type, [&](const Record& in) {
    return pack(
        typename Op::template Out<Number>{function(unpack<typename Op::template In<Number>>(in))});
  });

  const Target target{&catalog().find(Op::name), type, {}};
  const Generator generator(*target.op, type, default_stable_world);
  const std::uint64_t cases = engine::default_cases / target.op->cost / 3;
  std::vector<Record> inputs;
  inputs.reserve(cases);
  for (std::uint64_t i = 0; i < cases; ++i) {
    inputs.push_back(generator.draw(i % generator.regimes().size(), engine::default_seed, i));
  }

  std::set<std::string_view> classes;
  for (const Trial& trial : Judge(subject, target, stable_contract).try_all(std::move(inputs))) {
    if (trial.verdict.fault) {
      classes.insert(trial.truth.input.id);
    }
  }
  return classes;
}

/// Ear clipping, with no holes. With the defaults it is right where no corner repeats.
struct EarClipping {
  /// A corner whose cross product is no larger is dropped as straight.
  Number epsilon = 0;
  bool ignores_corners_on_the_diagonal = false;
  bool sums_area_in_float = false;

  [[nodiscard]] int sense(const Ring& ring) const {
    float area = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const V2 next = ring[(i + 1) % ring.size()];
      area += static_cast<float>(ring[i].x * next.y) - static_cast<float>(ring[i].y * next.x);
    }
    return sums_area_in_float ? (area > 0 ? 1 : -1) : sense_of(ring);
  }

  std::optional<std::vector<Triangle>> operator()(const ops::PolygonWithHolesIn<Number>& in) const {
    if (in.holes) {
      return std::nullopt;
    }
    std::vector<int> left(in.polygon.size());
    std::iota(left.begin(), left.end(), 0);
    const auto at = [&](int index) { return in.polygon[static_cast<std::size_t>(index)]; };
    const int way = sense(in.polygon);

    std::vector<Triangle> triangles;
    for (std::size_t misses = 0; left.size() > 2 && misses++ < left.size();) {
      std::rotate(left.begin(), left.begin() + 1, left.end());
      const V2 a = at(left[0]), b = at(left[1]), c = at(left[2]);
      const bool blocked = std::any_of(left.begin() + 3, left.end(), [&](int other) {
        const V2 p = at(other);
        return std::min({way * turn(a, b, p), way * turn(b, c, p), way * turn(c, a, p)}) >=
               (ignores_corners_on_the_diagonal ? 1 : 0);
      });
      const bool is_ear = turn(a, b, c) == way && !blocked;
      if (is_ear) {
        triangles.push_back({left[0], left[1], left[2]});
      }
      if (is_ear || std::fabs(cross(b - a, c - b)) < epsilon) {
        left.erase(left.begin() + 1);
        misses = 0;
      }
    }
    return triangles;
  }
};

TEST(BadTriangulators, AreFoundFromTheRegimes) {
  const auto failing = [](const EarClipping& method, Type type = Type::f64) {
    return classes_that_fail<ops::TriangulatePolygon2d>(method, type);
  };
  EXPECT_EQ(failing({}), std::set<std::string_view>{"repeated_corner"});
  EXPECT_TRUE(failing({.epsilon = 1e-10L}).contains("concave"));
  EXPECT_TRUE(failing({.ignores_corners_on_the_diagonal = true}).contains("concave"));
  EXPECT_TRUE(failing({.sums_area_in_float = true}, Type::f32).contains("concave"));
}

/// Where the edges properly cross, by plain double arithmetic: the share of the way along each.
std::vector<Number> crossings_along(V2 p, V2 q, const Ring& other) {
  std::vector<Number> shares;
  for (std::size_t i = 0; i < other.size(); ++i) {
    const V2 step = other[(i + 1) % other.size()] - other[i];
    const auto det = static_cast<double>(cross(q - p, step));
    const double s = static_cast<double>(cross(other[i] - p, step)) / det;
    const double t = static_cast<double>(cross(other[i] - p, q - p)) / det;
    if (s > 0 && s < 1 && t > 0 && t < 1) {
      shares.push_back(s);
    }
  }
  return shares;
}

Rings right_rings(const ops::PolygonBooleanIn<Number>& in) {
  const Truth truth = catalog().find(boolean).truth(Type::f64, pack(in));
  return unpack<ops::RingsOut<Number>>(truth.nearest()).rings.value_or(Rings());
}

/// As in Greiner and Hormann's method, outlines that have no proper crossing are taken to be nested
/// or apart, and one corner decides which.
Rings by_one_corner(const ops::PolygonBooleanIn<Number>& in) {
  for (std::size_t i = 0; i < in.a.size(); ++i) {
    if (!crossings_along(in.a[i], in.a[(i + 1) % in.a.size()], in.b).empty()) {
      return right_rings(in);
    }
  }
  const bool a_in_b = contains<double>(in.b, in.a.front());
  const bool b_in_a = !a_in_b && contains<double>(in.a, in.b.front());
  Rings rings;
  if (a_in_b == (in.operation == 0)) {
    rings.push_back(in.a);
  }
  if (b_in_a == (in.operation != 1)) {
    rings.push_back(in.b);
  }
  return rings;
}

TEST(BadBooleans, OneCornerCannotTellNestedFromTouching) {
  const auto classes = classes_that_fail<ops::PolygonBoolean2d>(by_one_corner);
  for (const char* expected : {"identical", "shared_edge", "corner_on_outline"}) {
    EXPECT_TRUE(classes.contains(expected)) << expected;
  }
}

TEST(BadBooleans, AFixedGridOrALostHoleIsFound) {
  const auto snapped = [](const ops::PolygonBooleanIn<Number>& in) {
    Rings rings = right_rings(in);
    for (Ring& ring : rings) {
      for (V2& p : ring) {
        p = {std::rint(p.x * 0x1p30L) * 0x1p-30L, std::rint(p.y * 0x1p30L) * 0x1p-30L};
      }
    }
    return rings;
  };
  EXPECT_TRUE(classes_that_fail<ops::PolygonBoolean2d>(snapped).contains("crossing"));

  const auto without_holes = [](const ops::PolygonBooleanIn<Number>& in) {
    Rings rings = right_rings(in);
    std::erase_if(rings, [](const Ring& ring) { return sense_of(ring) < 0; });
    return rings;
  };
  const auto classes = classes_that_fail<ops::PolygonBoolean2d>(without_holes);
  EXPECT_TRUE(classes.contains("nested"));
  EXPECT_TRUE(classes.contains("crossing"));
}

TEST(EmptyLists, AreAnswersAlsoBesideAStrayKey) {
  const Target target{&catalog().find(tiling), Type::f64, {}};
  const auto out = format::Json::object()
                       .add("triangles", format::Json::array())
                       .add("deviation", format::Json::of("1"));
  EXPECT_EQ(format::read_answer(out, target).status, Reply::Status::answered);

  const Case nothing =
      case_of(boolean, R"("a":[[0,0],[1,0],[0,1]],"b":[[0,0],[1,0],[0,1]],"operation":2)",
              R"("rings":[])")
          .content;
  EXPECT_EQ(subjects::oracle_subject(catalog()).run_one(nothing.target, nothing.in).status,
            Reply::Status::answered);
}

}  // namespace
}  // namespace plumbline::testing::regions
