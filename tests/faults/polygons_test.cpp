// `stable` on point location, areas and hulls: the usual mistakes are found, and the usual
// differences between libraries are not blamed.

#include "tests/faults/sound/polygons.hpp"

#include <cfloat>
#include <cmath>
#include <set>

#include "engine/shrink/simplify.hpp"
#include "fuzz/mutation/bytes.hpp"
#include "fuzz/mutation/mutations.hpp"
#include "tests/support.hpp"

namespace plumbline::testing::polygons {
namespace {

namespace good = sound::polygons;
using Point = Vec2<float>;
using Ring = std::vector<Point>;
using Located = ops::PointInPolygonIn<float>;
using Names = std::set<std::string>;

/// Each finding as its check, and as that with its class of input.
template <class Op, class T = float, class Function>
Names found_in(Function function, std::uint64_t cases = 500) {
  subjects::InProcess subject("usual", catalog());
  subject.bind<Op, T>(function);
  const Target& target = subject.info().targets.front();
  const std::vector<Record> inputs = first_stable_cases(target, cases);

  Names names;
  for (const Trial& trial : Judge(subject, target, stable_contract).try_all(inputs)) {
    if (trial.verdict.fault) {
      const std::string check(trial.verdict.fault->check);
      names.insert({check, check + "/" + std::string(trial.truth.input.id)});
    }
  }
  return names;
}

/// The even-odd rule, by a test of whether the ray from p crosses the edge from a to b.
template <class T = float, class Crosses>
Names found_in_crossing_test(Crosses crosses, std::uint64_t cases = 500) {
  const auto locate = [crosses](const ops::PointInPolygonIn<T>& in) {
    bool inside = false;
    good::for_each_edge(in, [&](auto a, auto b) { inside = inside != crosses(a, b, in.p); });
    return inside ? Kind::inside : Kind::outside;
  };
  return found_in<ops::PointInPolygon2d, T>(locate, cases);
}

float crossing_x(Point a, Point b, Point p) {
  return a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y);
}

/// The check that fails, or else the outcome, for `out` as the reply of a program.
std::string verdict(const std::string& op, const std::string& in, const std::string& out,
                    const std::string& type = "f64", std::string_view convention = {}) {
  return said(judge_text(op, type, in, out, stable_contract, convention));
}

TEST(LocationFaults, ACornerOnTheRayIsCountedTwice) {
  const Names found = found_in_crossing_test([](Point a, Point b, Point p) {
    return a.y != b.y && std::min(a.y, b.y) <= p.y && p.y <= std::max(a.y, b.y) &&
           good::turn_about(p, a, b) * (b.y - a.y) > 0;
  });
  EXPECT_TRUE(found.contains("kind/level_with_corner"));
  EXPECT_FALSE(found.contains("kind/inside"));
}

TEST(LocationFaults, AnEpsilonInTheDivisorMovesTheEdgesOfSmallShapes) {
  const Names found = found_in_crossing_test([](Point a, Point b, Point p) {
    return (a.y > p.y) != (b.y > p.y) &&
           p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y + 1e-5F);
  });
  EXPECT_TRUE(found.contains("kind"));
}

TEST(LocationFaults, AnEdgeThatIsRoundedFromEitherEndLeaksAndDoesNothingWorse) {
  const Names found = found_in_crossing_test(
      [](Point a, Point b, Point p) {
        return (a.y > p.y) != (b.y > p.y) && p.x < crossing_x(a, b, p);
      },
      3000);
  EXPECT_TRUE(found.contains("watertight"));
  EXPECT_FALSE(found.contains("kind"));
}

TEST(LocationFaults, AnIntegerQuotientIsTruncated) {
  const Names found = found_in_crossing_test<std::int64_t>(
      [](auto a, auto b, auto p) {
        return (a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y);
      },
      2000);
  EXPECT_TRUE(found.contains("kind"));
}

TEST(LocationFaults, ATestForTheInteriorAloneDoesNotLeak) {
  const auto interior = [](const Located& in) {
    return good::locate(in) == Kind::inside ? Kind::inside : Kind::outside;
  };
  EXPECT_EQ(found_in<ops::PointInPolygon2d>(interior), Names());
}

TEST(LocationFaults, AFunctionWithAWordForTheBoundaryMustUseItOnLevelEdgesToo) {
  const Names found = found_in<ops::PointInPolygon2d>([](const Located& in) {
    bool on_rising_edge = false;
    good::for_each_edge(in, [&](Point a, Point b) {
      on_rising_edge |= (a.y > in.p.y) != (b.y > in.p.y) && good::turn_about(in.p, a, b) == 0;
    });
    if (on_rising_edge) {
      return Kind::boundary;
    }
    return good::contains(in) ? Kind::inside : Kind::outside;
  });
  EXPECT_TRUE(found.contains("finds_boundary/on_edge"));
  EXPECT_TRUE(found.contains("finds_boundary/on_corner"));
}

TEST(LocationFaults, AnUndeclaredRuleIsNamedAndNotBlamed) {
  const Names by_winding = found_in<ops::PointInPolygon2d>([](const Located& in) {
    int winding = 0;
    good::for_each_edge(in, [&](Point a, Point b) {
      const int rise = static_cast<int>(b.y > in.p.y) - static_cast<int>(a.y > in.p.y);
      winding += static_cast<float>(rise) * good::turn_about(in.p, a, b) > 0 ? rise : 0;
    });
    return winding != 0 ? Kind::inside : Kind::outside;
  });
  EXPECT_TRUE(by_winding.contains("convention/wound_twice"));
  EXPECT_FALSE(by_winding.contains("kind"));

  const Names by_outline = found_in<ops::PointInPolygon2d>([](const Located& in) {
    return good::locate(Located{in.polygon, in.p});
  });
  EXPECT_TRUE(by_outline.contains("convention/in_hole"));
  EXPECT_FALSE(by_outline.contains("kind"));
}

using InTriangle = ops::PointInTriangleIn<float>;

/// `accepts` decides by the weights u and v of b and c.
template <class Accepts>
Names found_in_barycentric_test(Accepts accepts) {
  const auto locate = [accepts](const InTriangle& in) {
    const float area = good::turn_about(in.a, in.b, in.c);
    return accepts(good::turn_about(in.a, in.p, in.c) / area,
                   good::turn_about(in.a, in.b, in.p) / area)
               ? Kind::inside
               : Kind::outside;
  };
  return found_in<ops::PointInTriangle2d>(locate, 3000);
}

TEST(TriangleFaults, AnEpsilonOnTheWeightsTakesInPointsOutside) {
  const Names found = found_in_barycentric_test(
      [](float u, float v) { return u >= -1e-4F && v >= -1e-4F && u + v <= 1 + 1e-4F; });
  EXPECT_TRUE(found.contains("kind/outside"));
}

TEST(TriangleFaults, OneStrictComparisonLeavesAnEdgeToNeitherNeighbour) {
  const Names found =
      found_in_barycentric_test([](float u, float v) { return u >= 0 && v >= 0 && u + v < 1; });
  EXPECT_TRUE(found.contains("watertight/on_edge"));
}

TEST(TriangleFaults, ATestForTheInteriorAloneDoesNotLeak) {
  const auto interior = [](const InTriangle& in) {
    return good::locate_in_triangle(in) == Kind::inside ? Kind::inside : Kind::outside;
  };
  EXPECT_EQ(found_in<ops::PointInTriangle2d>(interior, 3000), Names());
}

TEST(TriangleFaults, SignsAloneAreWrongOnlyForATriangleWithNoArea) {
  const auto by_signs = [](const InTriangle& in) {
    const auto side = [&](Point a, Point b) { return good::turn_about(in.p, a, b); };
    const auto [least, most] = std::minmax({side(in.a, in.b), side(in.b, in.c), side(in.c, in.a)});
    return least < 0 && most > 0 ? Kind::outside : Kind::inside;
  };
  EXPECT_EQ(found_in<ops::PointInTriangle2d>(by_signs, 3000), (Names{"kind", "kind/no_area"}));
}

TEST(TriangleFaults, AFunctionWithAWordForTheBoundaryMustUseItOnEveryEdge) {
  const auto forgets_an_edge = [](const InTriangle& in) {
    const Kind kind = good::locate_in_triangle(in);
    return kind == Kind::boundary && good::turn_about(in.p, in.b, in.c) == 0 ? Kind::inside : kind;
  };
  EXPECT_TRUE(
      found_in<ops::PointInTriangle2d>(forgets_an_edge, 3000).contains("finds_boundary/on_edge"));
}

TEST(LocationVerdicts, EitherSideIsFairOnlyOnOrWithinRoundingOfAnEdge) {
  const auto says = [](const std::string& p, const std::string& kind) {
    return verdict("point_in_polygon_2d", R"("polygon":[[0,0],[4,0],[0,4]],"p":)" + p,
                   R"("kind":")" + kind + "\"");
  };
  EXPECT_EQ(says("[2,2]", "inside"), "excused");
  EXPECT_EQ(says("[2,2]", "outside"), "excused");
  EXPECT_EQ(says("[2,2.000000000000001]", "inside"), "excused");
  EXPECT_EQ(says("[2,2.000000000000001]", "boundary"), "excused");
  EXPECT_EQ(says("[2,2.000000000001]", "inside"), "kind");
  EXPECT_EQ(says("[2,2.000000000001]", "boundary"), "kind");

  // The line of an edge is no edge.
  EXPECT_EQ(says("[5.1,0]", "boundary"), "kind");
  EXPECT_EQ(says("[1,1.1]", "none"), "kind");
}

TEST(LocationVerdicts, ASmallIntegerBesideAnEdgeHasNoExcuse) {
  EXPECT_EQ(verdict("point_in_polygon_2d", R"("polygon":[[0,0],[9,0],[0,7]],"p":[4,4])",
                    R"("kind":"inside")", "i32"),
            "kind");
}

ops::PolygonAreaOut<float> about_the_origin(const ops::PolygonIn<float>& in) {
  float twice_area = 0;
  Point moment{};
  for (std::size_t i = 0; i < in.polygon.size(); ++i) {
    const Point a = in.polygon[i];
    const Point b = in.polygon[(i + 1) % in.polygon.size()];
    const float part = a.x * b.y - a.y * b.x;
    twice_area += part;
    moment = {moment.x + (a.x + b.x) * part, moment.y + (a.y + b.y) * part};
  }
  return {{}, twice_area / 2, Point{moment.x / (3 * twice_area), moment.y / (3 * twice_area)}};
}

TEST(AreaFaults, TheShoelaceSumAboutTheOriginCancelsOnAMap) {
  const Names area = found_in<ops::PolygonArea2d>(
      [](const auto& in) {
        return ops::PolygonAreaOut<float>{{}, about_the_origin(in).area};
      },
      200);
  EXPECT_TRUE(area.contains("value/far_from_origin"));

  const Names centroid = found_in<ops::PolygonArea2d>(
      [](const auto& in) {
        return ops::PolygonAreaOut<float>{{}, {}, about_the_origin(in).centroid};
      },
      200);
  EXPECT_TRUE(centroid.contains("value/far_from_origin"));
}

TEST(AreaFaults, TheMeanOfTheCornersIsNoCentroid) {
  const auto mean = [](const ops::PolygonIn<float>& in) {
    Point sum{};
    for (const Point corner : in.polygon) {
      sum = {sum.x + corner.x, sum.y + corner.y};
    }
    const auto count = static_cast<float>(in.polygon.size());
    return ops::PolygonAreaOut<float>{{}, {}, Point{sum.x / count, sum.y / count}};
  };
  EXPECT_TRUE(found_in<ops::PolygonArea2d>(mean, 100).contains("value/clockwise"));
}

TEST(AreaFaults, AnEpsilonRefusesSmallPolygons) {
  const auto guarded = [](const ops::PolygonIn<float>& in) {
    const auto out = good::area_of(in);
    return std::fabs(out.area.value_or(0)) > FLT_EPSILON ? out : decltype(out){Kind::degenerate};
  };
  EXPECT_TRUE(found_in<ops::PolygonArea2d>(guarded).contains("kind"));
}

TEST(AreaFaults, AnAreaWithNoSignIsAConvention) {
  const auto size = [](const ops::PolygonIn<float>& in) {
    return ops::PolygonAreaOut<float>{{}, std::fabs(good::area_of(in).area.value_or(0))};
  };
  const Names found = found_in<ops::PolygonArea2d>(size, 100);
  EXPECT_TRUE(found.contains("convention"));
  EXPECT_FALSE(found.contains("value"));

  const auto shoelace = [](const ops::PolygonIn<float>& in) {
    return ops::PolygonAreaOut<float>{{}, std::fabs(*about_the_origin(in).area)};
  };
  const Names with_fault = found_in<ops::PolygonArea2d>(shoelace, 100);
  EXPECT_TRUE(with_fault.contains("convention"));
  EXPECT_TRUE(with_fault.contains("value/far_from_origin"));

  const std::string clockwise = R"("polygon":[[0,0],[0,3],[2,0]])";
  EXPECT_EQ(verdict("polygon_area_2d", clockwise, R"("area":3)"), "value");
  EXPECT_EQ(verdict("polygon_area_2d", clockwise, R"("area":3)", "f64", "unsigned"), "passed");
  EXPECT_EQ(verdict("polygon_area_2d", clockwise, R"("area":3)", "f64", "clockwise"), "passed");
  EXPECT_EQ(verdict("polygon_area_2d", clockwise, R"("area":-3)", "f64", "unsigned"), "value");
}

/// Clockwise, closed, and with the points inside its edges. That is sound only in integers.
template <class T>
good::Ring<T> closed_hull_of(const ops::Points2dIn<T>& in) {
  good::Ring<T> hull = good::monotone_chain(
      in.points, [](auto a, auto b, auto c) { return good::turn_about(a, b, c) < 0; });
  std::reverse(hull.begin(), hull.end());
  if (!hull.empty()) {
    hull.push_back(Vec2<T>(hull.front()));
  }
  return hull;
}

/// Graham's scan, with the points in order of a rounded angle about the lowest.
Ring scan_by_angle(const ops::Points2dIn<float>& in) {
  Ring points = in.points;
  const Point hub = *std::min_element(points.begin(), points.end(), [](Point a, Point b) {
    return std::tie(a.y, a.x) < std::tie(b.y, b.x);
  });
  const auto key = [hub](Point p) {
    return std::pair(std::atan2(p.y - hub.y, p.x - hub.x), std::hypot(p.x - hub.x, p.y - hub.y));
  };
  std::stable_sort(points.begin(), points.end(), [&](Point a, Point b) { return key(a) < key(b); });

  Ring hull;
  for (const Point point : points) {
    while (hull.size() > 1 && good::turn_about(hull.rbegin()[1], hull.back(), point) < 0) {
      hull.pop_back();
    }
    hull.push_back(point);
  }
  return hull;
}

TEST(HullFaults, CloseCollinearPointsComeOutInTheWrongOrder) {
  const Names found = found_in<ops::ConvexHull2d>(scan_by_angle);
  EXPECT_TRUE(found.contains("convex_order/spread"));
  EXPECT_TRUE(found.contains("convex_order/point_on_edge"));
}

TEST(HullFaults, AnEpsilonDropsTheCornersOfSmallShapes) {
  const auto hull = [](const ops::Points2dIn<float>& in) {
    return good::monotone_chain(
        in.points, [](auto a, auto b, auto c) { return good::turn_about(a, b, c) <= 1e-6F; });
  };
  EXPECT_TRUE(found_in<ops::ConvexHull2d>(hull).contains("holds_every_point/spread"));
}

TEST(HullFaults, KeepingATurnThatRoundsToZeroKeepsAPointDeepInside) {
  const Ring hull = closed_hull_of<float>({{{1, 1}, {-1, 0}, {0, 0}, {1e-8F, 0}}});
  ASSERT_EQ(hull.size(), 7U);
  EXPECT_EQ(verdict("convex_hull_2d", R"("points":[[1,1],[-1,0],[0,0],[1e-8,0]])",
                    R"("hull":[[0,0],[1e-8,0],[1,1],[1e-8,0],[0,0],[-1,0],[0,0]])", "f32"),
            "convex_order");
}

TEST(HullFaults, IntegersHaveNoAllowance) {
  const auto hull = [](const ops::Points2dIn<std::int64_t>& in) {
    return good::monotone_chain(
        in.points, [](auto a, auto b, auto c) { return good::turn_about(a, b, c) <= 1; });
  };
  EXPECT_TRUE((found_in<ops::ConvexHull2d, std::int64_t>(hull).contains("holds_every_point")));
  EXPECT_EQ((found_in<ops::ConvexHull2d, std::int64_t>(closed_hull_of<std::int64_t>)), Names());
}

TEST(PolygonConventions, LetABoolAndAClosedRingMeetTheExactContract) {
  using Whole = std::int64_t;
  subjects::InProcess subject("usual", catalog());
  subject.bind<ops::ConvexHull2d, Whole>(closed_hull_of<Whole>);
  subject.bind<ops::PointInPolygon2d, Whole>([](const ops::PointInPolygonIn<Whole>& in) {
    return good::locate(in) == Kind::outside ? Kind::outside : Kind::inside;
  });

  for (Target target : subject.info().targets) {
    const Generator generator(*target.op, target.type, default_stable_world);
    const auto failures = [&] {
      int count = 0;
      for (std::uint64_t i = 0; i < 200; ++i) {
        const Record in = generator.draw(i % generator.regimes().size(), 1, i);
        const Reply reply = subject.run_one(target, in);
        count +=
            judge_reply({target, in, target.truth(in), reply, true}, exact_contract).fault ? 1 : 0;
      }
      return count;
    };
    EXPECT_GT(failures(), 0);
    target.conventions =
        with_convention(*target.op, 0, target.op->has_kind() ? "no_boundary" : "any_order");
    EXPECT_EQ(failures(), 0);
  }
}

TEST(HullVerdicts, AnyStartAndDirectionWillDoButNoOtherRing) {
  for (const std::string type : {"f32", "i32"}) {
    const auto gives = [&](const std::string& hull) {
      return verdict("convex_hull_2d", R"("points":[[0,0],[6,0],[6,6],[0,6],[2,0],[4,0],[3,1]])",
                     R"("hull":)" + hull, type);
    };
    EXPECT_EQ(gives("[[6,6],[6,0],[0,0],[0,6]]"), "passed");
    EXPECT_EQ(gives("[[0,0],[2,0],[4,0],[6,0],[6,6],[0,6],[0,0]]"), "excused");
    EXPECT_EQ(gives("[[0,0],[4,0],[2,0],[6,0],[6,6],[0,6]]"), "convex_order");
    EXPECT_EQ(gives("[[0,0],[3,1],[6,0],[6,6],[0,6]]"), "convex_order");
    EXPECT_EQ(gives("[[0,0],[6,6],[6,0],[0,6]]"), "convex_order");
    EXPECT_EQ(gives("[[0,0],[6,0],[6,6],[0,6],[0,0],[6,0],[6,6],[0,6]]"), "convex_order");
    EXPECT_EQ(gives("[[2,0],[6,0],[6,6],[0,6]]"), "holds_every_point");
    EXPECT_EQ(gives("[]"), "holds_every_point");
    EXPECT_EQ(gives("[[0,0],[7,0],[6,6],[0,6]]"), "input_points");
  }
}

TEST(HullVerdicts, RoundingMayReorderTwinsButNotCutTheTipOfANeedle) {
  const auto box = [](const std::string& hull) {
    return verdict("convex_hull_2d",
                   R"("points":[[-0.2,-0.1],[1e-17,-0.1],[-1e-17,-0.1],[0.2,-0.1],[0,0.1]])",
                   R"("hull":)" + hull);
  };
  EXPECT_EQ(box("[[-0.2,-0.1],[1e-17,-0.1],[-1e-17,-0.1],[0.2,-0.1],[0,0.1]]"), "excused");
  EXPECT_EQ(box("[[-0.2,-0.1],[0.2,-0.1],[1e-17,-0.1],[0.2,-0.1],[0,0.1]]"), "convex_order");

  const auto needle = [](const std::string& hull) {
    return verdict("convex_hull_2d", R"("points":[[0,0],[0.1,0.3],[0.2,0.6],[0.3,0.9]])",
                   R"("hull":)" + hull);
  };
  EXPECT_NE(needle("[[0.3,0.9],[0,0]]"), "holds_every_point");
  EXPECT_EQ(needle("[[0,0],[0.2,0.6]]"), "holds_every_point");
}

Case with_three_holes() {
  return parse_case(R"({"op":"point_in_polygon_2d","type":"f64","in":{"p":[1,2],
      "polygon":[[0,0],[9,0],[9,9],[0,9]],
      "holes":[[[1,1],[2,1],[1,3]],[[4,4]],[[5,5],[6,5],[6,6],[5,7],[4,6]]]}})")
      .content;
}

TEST(ListsOfRings, StayWholeWhenTheFuzzerChangesALengthOrSplices) {
  const auto [target, in] = with_three_holes();
  const Generator generator(*target.op, target.type, {});
  std::set<std::vector<Number>> sizes;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Draw draw(target.type, {}, seed);
    const Record resized = fuzz::with_other_length(target, in, draw);
    const Record other = generator.draw(seed % generator.regimes().size(), 1, seed);
    for (const Record& changed : {resized, fuzz::spliced(target, in, other, draw)}) {
      ASSERT_EQ(target.op->malformed(changed), "") << seed;
    }
    ASSERT_TRUE(fuzz::decode(fuzz::encode({target, resized}), target).has_value());
    sizes.emplace(numbers_of(resized, 3).begin(), numbers_of(resized, 3).end());
  }
  EXPECT_EQ(sizes,
            (std::set<std::vector<Number>>{{3, 1, 5}, {3, 1, 6}, {2, 1, 5}, {3, 5}, {3, 1, 4}}));
}

TEST(ListsOfRings, AreShrunkByWholeRingsAndStayWhole) {
  const Case content = with_three_holes();
  std::set<std::vector<Number>> sizes;
  engine::offer_simpler(*content.target.op, Type::f64, content.in, [&](const Record& simpler) {
    EXPECT_EQ(content.target.op->malformed(simpler), "");
    sizes.emplace(numbers_of(simpler, 3).begin(), numbers_of(simpler, 3).end());
    return false;
  });
  for (const std::vector<Number>& wanted :
       {std::vector<Number>{}, {1, 5}, {3, 5}, {3, 1}, {3, 1, 4}}) {
    EXPECT_TRUE(sizes.contains(wanted)) << wanted.size();
  }
}

TEST(LocationVerdicts, AHoleOutsideItsPolygonIsJudgedOnlyByExact) {
  const std::string in =
      R"("polygon":[[1,0],[0,-2],[0,-1]],"p":[0.1,0.1],"holes":[[[0,0],[0,1],[2,0]]])";
  EXPECT_EQ(verdict("point_in_polygon_2d", in, R"("kind":"outside")"), "skipped");
  EXPECT_EQ(
      said(judge_text("point_in_polygon_2d", "f64", in, R"("kind":"outside")", exact_contract)),
      "kind");
}

TEST(AreaVerdicts, AThinTrianglesCentroidIsStillTheMeanOfItsCorners) {
  const std::string in = R"("polygon":[[0.1,0.1],[1.1,1.1],[2.1,2.1000000000000005]])";
  EXPECT_EQ(judge_text("polygon_area_2d", "f64", in, R"("centroid":[1e30,-1e30])").outcome,
            Outcome::failed);
  EXPECT_EQ(verdict("polygon_area_2d", in, R"("centroid":[1.1,1.1])"), "passed");
}

TEST(HullVerdicts, TwoPointsAnUlpApartExcuseNoLostEdge) {
  const std::string p = "[1.0000000000000002,-0.9999999999999989]";
  const std::string q = "[1.0000000000000004,-0.9999999999999991]";
  const std::string in = R"("points":[[0,0],[4,-3],)" + p + "," + q + "]";
  EXPECT_EQ(verdict("convex_hull_2d", in, R"("hull":[[0,0],)" + q + ",[4,-3]," + q + "," + p + "]"),
            "convex_order");
  EXPECT_EQ(verdict("convex_hull_2d", in, R"("hull":[[0,0],)" + q + ",[4,-3]]"), "passed");
}

}  // namespace
}  // namespace plumbline::testing::polygons
