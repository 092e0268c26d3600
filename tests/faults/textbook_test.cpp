// The audit finds each known fault of the published formulas from its own regimes.

#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

struct KnownFault {
  const char* name;
  const char* op;
  const char* type;
  ContractKind kind;
  std::string_view input_class;
  FaultClass fault_class;
};

void PrintTo(const KnownFault& fault, std::ostream* out) { *out << fault.name; }

constexpr ContractKind exact = ContractKind::exact;
constexpr ContractKind stable = ContractKind::stable;

// A fault is listed under `exact` if it is within what `stable` allows in the default world.
constexpr auto known_faults = std::to_array<KnownFault>({
    {"ZeroFIsNotAMiss", "segment_test_2d", "f64", stable, "overlap", FaultClass::boundary},
    {"ZeroFIsNotCollinear", "line_intersect_points_2d", "f64", stable, "parallel",
     FaultClass::boundary},
    {"ZeroLengthSegment", "segment_test_2d", "f64", stable, "zero_length", FaultClass::boundary},
    {"SharedEndpoint", "segment_test_2d", "f64", stable, "shared_endpoint", FaultClass::boundary},
    {"DisjointCalledAHit", "segment_test_2d", "f32", stable, "apart", FaultClass::wrong_decision},
    {"RoundedTJunction", "segment_test_2d", "f64", exact, "crossing", FaultClass::wrong_decision},
    {"ProductsUnderflow", "orient_2d", "f64", exact, "turning", FaultClass::wrong_decision},
    {"AreaWraps", "orient_2d", "i32", exact, "turning", FaultClass::wrong_decision},
    {"VolumeWraps", "orient_3d", "i64", exact, "solid", FaultClass::wrong_decision},
    {"AntonioWraps", "segment_test_2d", "i64", exact, "crossing", FaultClass::wrong_decision},
    {"CrossingPointWraps", "segment_intersect_2d", "i32", exact, "crossing",
     FaultClass::inaccurate},
    {"SquaredCrossLeavesTheRange", "line_closest_3d", "f32", exact, "skew", FaultClass::non_finite},
    {"ClampedSeparately", "segment_closest_3d", "f64", stable, "clamped", FaultClass::inaccurate},
    {"PencilCalledEmpty", "three_planes_points", "f64", exact, "pencil",
     FaultClass::wrong_decision},
    {"OppositeNormalsMeet", "three_planes", "f64", exact, "parallel", FaultClass::wrong_decision},
    {"NormalNotOfUnitLength", "three_planes", "f64", stable, "corner", FaultClass::inaccurate},
    {"PlanePointNeedsAUnitNormal", "plane_point", "f32", stable, "other_length",
     FaultClass::inaccurate},
    {"BoxCornersSplit", "kdop_corners", "f32", stable, "crowded_corner", FaultClass::boundary},
    {"EveryAxisIsX", "quat_from_axis_angle", "f64", stable, "ordinary", FaultClass::inaccurate},
    {"CutOffRefusesAPoint", "perspective_divide_2d", "f64", stable, "small_w",
     FaultClass::wrong_decision},
    {"CutOffLetsNanThrough", "perspective_divide_2d", "f64", exact, "non_finite",
     FaultClass::wrong_decision},
    {"ConstantCurveLeavesItsHull", "bezier_cubic", "f64", exact, "constant", FaultClass::invariant},
    {"ChildBeforeParent", "skin_palette", "f32", stable, "child_first", FaultClass::inaccurate},
    {"HalfTwist", "skin_vertex", "f32", stable, "singular_blend", FaultClass::non_finite},
    {"MirroredBitangent", "skin_vertex", "f32", stable, "mirrored", FaultClass::inaccurate},
    {"LooseWeights", "skin_vertex", "f32", exact, "loose_weights", FaultClass::inaccurate},
    {"StraightChainStalls", "fabrik", "f64", stable, "straight", FaultClass::invariant},
    {"TargetOnAJoint", "fabrik", "f64", stable, "target_on_joint", FaultClass::non_finite},
    {"ZeroLengthBone", "fabrik", "f64", stable, "zero_length_bone", FaultClass::non_finite},
    {"SlowNearFullReach", "fabrik", "f64", stable, "nearly_full_reach", FaultClass::invariant},
});

class Textbook : public ::testing::TestWithParam<KnownFault> {};

TEST_P(Textbook, IsFound) {
  const KnownFault& fault = GetParam();
  const std::uint64_t cases = engine::default_cases / 3 / catalog().find(fault.op).cost;
  const Result result =
      run_audit(textbook(), {fault.kind, true, {}, 0}, cases, 1, {fault.op}, {fault.type});

  EXPECT_TRUE(std::any_of(result.findings.begin(), result.findings.end(),
                          [&](const Finding& finding) {
                            return finding.smallest.trial.truth.input.id == fault.input_class &&
                                   finding.fault().fault_class == fault.fault_class;
                          }))
      << report::terminal_report(result);
}

INSTANTIATE_TEST_SUITE_P(Known, Textbook, ::testing::ValuesIn(known_faults),
                         ::testing::PrintToStringParamName());

TEST(TextbookFormulas, ThatAreSoundGetNoFinding) {
  const Result result = run_audit(textbook(), stable_contract, 5000, 1,
                                  {"affine_compose_2d", "transform_2d", "bezier_cubic"});
  EXPECT_TRUE(result.findings.empty()) << report::terminal_report(result);
}

}  // namespace
}  // namespace plumbline::testing
