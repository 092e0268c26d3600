// The usual mistakes with directions, cameras and joints are found, each from the audit's own
// regimes; and single replies fall on the right side of each line that `stable` draws.

#include <plumbline/math.hpp>

#include "tests/support.hpp"

namespace plumbline::testing::directions {
namespace {

using F3 = Vec3<float>;

/// Whether an audit of `function`, in float, has a finding of this check and class of input.
template <class Op, class Function>
::testing::AssertionResult is_found(Function function, std::string_view check,
                                    std::string_view input_class,
                                    World world = default_stable_world) {
  subjects::InProcess subject("usual", catalog());
  subject.bind<Op, float>([function](const typename Op::template In<float>& in) {
    typename Op::template Out<float> out;
    if constexpr (std::is_same_v<decltype(function(in)), decltype(out)>) {
      out = function(in);
    } else {
      out.main_output() = function(in);
    }
    return out;
  });

  constexpr std::uint64_t cases = 600;
  const Result result = run_audit(subject, {ContractKind::stable, true, world, 0}, cases);
  for (const Finding& finding : result.findings) {
    const std::string_view name =
        finding.fault().fault_class == FaultClass::non_finite ? "nan" : finding.fault().check;
    if (name == check && finding.smallest.trial.truth.input.id == input_class) {
      return ::testing::AssertionSuccess();
    }
  }
  return ::testing::AssertionFailure() << report::terminal_report(result);
}

F3 unit(F3 v) { return v * (1 / std::sqrt(dot(v, v))); }
float cosine_of(F3 a, F3 b) { return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b)); }

TEST(DirectionFaults, ASquaredLengthThatLeavesTheRange) {
  const auto plain = [](auto in) { return unit(in.v); };
  EXPECT_TRUE(is_found<ops::Normalize3d>(plain, "nan", "square_underflows", {}));
  EXPECT_TRUE(is_found<ops::Normalize3d>(plain, "value", "square_overflows", {}));
}

TEST(DirectionFaults, FixedEpsilonsInNormalising) {
  EXPECT_TRUE(is_found<ops::Normalize3d>(
      [](auto in) { return dot(in.v, in.v) < 1e-6F ? F3{} : unit(in.v); }, "value", "short"));
  EXPECT_TRUE(is_found<ops::Normalize3d>(
      [](auto in) { return std::fabs(dot(in.v, in.v) - 1) < 1e-3F ? in.v : unit(in.v); }, "value",
      "nearly_unit"));
}

TEST(DirectionFaults, TheArcCosineOfARoundedCosine) {
  EXPECT_TRUE(is_found<ops::AngleBetween3d>(
      [](auto in) { return std::acos(cosine_of(in.a, in.b)); }, "nan", "nearly_same"));

  const auto clamped = [](auto in) {
    return std::acos(std::clamp(cosine_of(in.a, in.b), -1.0F, 1.0F));
  };
  EXPECT_TRUE(is_found<ops::AngleBetween3d>(clamped, "value", "nearly_same"));
  EXPECT_TRUE(is_found<ops::AngleBetween3d>(clamped, "value", "nearly_opposite"));
}

TEST(DirectionFaults, ABasisWithAPoleAtMinusZ) {
  const auto guarded = [](auto in) {
    const auto [x, y, z] = in.normal;
    return z < -0.9999999F ? F3{0, -1, 0} : F3{1 - x * x / (1 + z), -x * y / (1 + z), -x};
  };
  EXPECT_TRUE(is_found<ops::Basis3d>(guarded, "unit_length", "near_axis"));
}

TEST(DirectionFaults, ABasisFromOneFixedVector) {
  const auto crossed_with = [](F3 v) { return [v](auto in) { return unit(cross(in.normal, v)); }; };
  EXPECT_TRUE(is_found<ops::Basis3d>(crossed_with({0, 1, 0}), "nan", "along_axis"));
  EXPECT_TRUE(is_found<ops::Basis3d>(crossed_with({1, 1, 1}), "nan", "diagonal"));
}

TEST(DirectionFaults, ANormalFromAZeroCrossProduct) {
  EXPECT_TRUE(is_found<ops::TriangleNormal3d>(
      [](auto in) { return unit(cross(in.b - in.a, in.c - in.a)); }, "nan", "nearly_collinear"));
}

TEST(DirectionFaults, ASmallTriangleCalledDegenerate) {
  const auto with_epsilon = [](auto in) {
    const F3 normal = cross(in.b - in.a, in.c - in.a);
    using Out = ops::TriangleNormalOut<float>;
    return dot(normal, normal) < 1e-12F ? Out{Kind::degenerate} : Out{Kind::ok, unit(normal)};
  };
  EXPECT_TRUE(is_found<ops::TriangleNormal3d>(with_epsilon, "kind", "ordinary"));
}

TEST(DirectionFaults, AreasByHeronAndFromTheOrigin) {
  using Out = ops::TriangleNormalOut<float>;
  const auto heron = [](auto in) {
    const float a = length(in.b - in.c);
    const float b = length(in.c - in.a);
    const float c = length(in.a - in.b);
    const float s = (a + b + c) / 2;
    return Out{{}, {}, std::sqrt(std::max(0.0F, s * (s - a) * (s - b) * (s - c)))};
  };
  const auto from_origin = [](auto in) {
    return Out{{}, {}, length(cross(in.a, in.b) + cross(in.b, in.c) + cross(in.c, in.a)) / 2};
  };
  EXPECT_TRUE(is_found<ops::TriangleNormal3d>(heron, "value", "nearly_collinear"));
  EXPECT_TRUE(is_found<ops::TriangleNormal3d>(from_origin, "value", "ordinary"));
}

/// Past the cosine `most`, another axis stands in for `up`.
auto view_with_limit(float most) {
  return [most](auto in) {
    const F3 z = unit(in.eye - in.target);
    const F3 other = std::fabs(z.x) < 0.5F ? F3{1, 0, 0} : F3{0, 1, 0};
    const F3 x = unit(cross(std::fabs(dot(z, in.up)) > most ? other : in.up, z));
    const F3 y = cross(z, x);
    return Mat4<float>{{{x.x, x.y, x.z, -dot(x, in.eye)},
                        {y.x, y.y, y.z, -dot(y, in.eye)},
                        {z.x, z.y, z.z, -dot(z, in.eye)},
                        {0, 0, 0, 1}}};
  };
}

TEST(DirectionFaults, ACameraThatLooksAlongUp) {
  EXPECT_TRUE(is_found<ops::LookAt>(view_with_limit(2), "nan", "parallel"));
  EXPECT_TRUE(is_found<ops::LookAt>(view_with_limit(2), "rigid", "nearly_parallel"));
  EXPECT_TRUE(is_found<ops::LookAt>(view_with_limit(0.9999F), "value", "nearly_parallel"));
}

/// The identity stands in for a twist whose squared length is below `least`.
auto twist_with_limit(float least) {
  return [least](auto in) {
    const F3 v = in.axis * dot(F3{in.q.x, in.q.y, in.q.z}, in.axis);
    const float square = dot(v, v) + in.q.w * in.q.w;
    const float size = std::sqrt(square);
    return square < least ? Quat<float>{0, 0, 0, 1}
                          : Quat<float>{v.x / size, v.y / size, v.z / size, in.q.w / size};
  };
}

TEST(JointFaults, AZeroTwistIsNormalised) {
  EXPECT_TRUE(is_found<ops::QuatSwingTwist>(twist_with_limit(0), "nan", "half_swing"));
  EXPECT_TRUE(is_found<ops::QuatSwingTwist>(twist_with_limit(1e-6F), "value", "nearly_half_swing"));
}

/// By the law of cosines, with the distance kept to the share `most` of full reach.
auto middle_with_limit(float most) {
  return [most](auto in) {
    const F3 aim = unit(in.target - in.root);
    const F3 side = unit((in.pole - in.root) - aim * dot(in.pole - in.root, aim));
    const float a = in.length1;
    const float b = in.length2;
    const float d = std::min(length(in.target - in.root), most * (a + b));
    const float angle = std::acos((a * a + d * d - b * b) / (2 * a * d));
    return in.root + aim * (a * std::cos(angle)) + side * (a * std::sin(angle));
  };
}

TEST(JointFaults, TheLawOfCosinesWithNoSpecialCase) {
  for (const char* input :
       {"too_far", "too_close", "target_on_root", "pole_on_line", "zero_length_bone"}) {
    EXPECT_TRUE(is_found<ops::TwoBoneIk>(middle_with_limit(1), "nan", input)) << input;
  }
}

TEST(JointFaults, ALimbThatNeverStraightens) {
  EXPECT_TRUE(is_found<ops::TwoBoneIk>(middle_with_limit(0.9999F), "value", "too_far"));
}

/// The check that a reply in float fails, or else its outcome.
std::string verdict_of(const std::string& op, const std::string& in, const std::string& out) {
  return said(judge_text(op, "f32", in, out));
}

TEST(DirectionVerdicts, AnyRightHandedFrameIsRight) {
  const auto frame = [](const std::string& out) {
    return verdict_of("basis_3d", R"("normal":[0,0,1])", out);
  };
  EXPECT_EQ(frame(R"("tangent":[0.6,0.8,0],"bitangent":[-0.8,0.6,0])"), "passed");
  EXPECT_EQ(frame(R"("tangent":[0,-1,0])"), "passed");
  EXPECT_EQ(frame(R"("tangent":[0,1,0],"bitangent":[1,0,0])"), "right_handed");
  EXPECT_EQ(frame(R"("tangent":[1,0,0.0001])"), "perpendicular");
  EXPECT_EQ(frame(R"("tangent":[0,0,0])"), "unit_length");
}

TEST(DirectionVerdicts, ANormalMayFlipOnlyWithinRoundingOfALine) {
  const auto with_height = [](const std::string& y, const std::string& out) {
    return verdict_of("triangle_normal_3d", R"("a":[0,0,0],"b":[1,0,0],"c":[0.3,)" + y + ",0]",
                      out);
  };
  EXPECT_EQ(with_height("1e-12", R"("normal":[0,0,-1])"), "excused");
  EXPECT_EQ(with_height("1e-4", R"("normal":[0,0,-1])"), "value");
  EXPECT_EQ(with_height("1e-12", R"("area":0.001)"), "value");
  EXPECT_EQ(with_height("1e-8", R"("kind":"degenerate")"), "excused");
  EXPECT_EQ(with_height("1e-5", R"("kind":"degenerate")"), "kind");
}

TEST(DirectionVerdicts, AViewAlongUpMayHaveAnyRoll) {
  const auto view = [](const std::string& x, const std::string& rows) {
    return verdict_of("look_at", R"("eye":[0,0,2],"target":[0,0,0],"up":[)" + x + ",0,1]",
                      R"("matrix":[)" + rows + ",[0,0,0,1]]");
  };
  const std::string rolled = "[0.6,0.8,0,0],[-0.8,0.6,0,0],[0,0,1,-2]";
  EXPECT_EQ(view("0", rolled), "passed");
  EXPECT_EQ(view("1e-12", rolled), "excused");
  EXPECT_EQ(view("1e-3", rolled), "value");
  EXPECT_EQ(view("0", "[0,0,0,0],[0,0,0,0],[0,0,1,-2]"), "rigid");
  EXPECT_EQ(view("0", "[-1,0,0,0],[0,1,0,0],[0,0,1,-2]"), "rigid");
  EXPECT_EQ(view("0", "[-1,0,0,0],[0,1,0,0],[0,0,-1,2]"), "faces_target");
  EXPECT_EQ(view("0", "[1,0,0,0],[0,1,0,0],[0,0,1,0]"), "at_eye");
}

TEST(JointVerdicts, AHalfTurnAcrossTheAxisMayHaveAnyTwist) {
  const auto parts = [](const std::string& out) {
    return verdict_of("quat_swing_twist", R"("q":[1,0,0,0],"axis":[0,0,1])", out);
  };
  EXPECT_EQ(parts(R"("swing":[0.8,0.6,0,0],"twist":[0,0,0.6,0.8])"), "passed");
  EXPECT_EQ(parts(R"("twist":[0,0,1,0])"), "passed");
  EXPECT_EQ(parts(R"("swing":[1,0,0,0],"twist":[0,0,0.6,0.8])"), "recomposes");
  EXPECT_EQ(parts(R"("swing":[0,0,0,1],"twist":[1,0,0,0])"), "twist_about_axis");
  EXPECT_EQ(parts(R"("twist":[0,0,0,0])"), "unit_length");
}

TEST(JointVerdicts, APoleOnTheLineFreesOnlyTheSide) {
  const auto pose = [](const std::string& y, const std::string& out) {
    return verdict_of(
        "two_bone_ik",
        R"("root":[0,0,0],"length1":5,"length2":5,"target":[6,0,0],"pole":[1,)" + y + ",0]", out);
  };
  EXPECT_EQ(pose("0", R"("middle":[3,0,-4])"), "passed");
  EXPECT_EQ(pose("1e-12", R"("middle":[3,0,-4])"), "excused");
  EXPECT_EQ(pose("0.01", R"("middle":[3,0,-4])"), "value");
  EXPECT_EQ(pose("0", R"("middle":[3,0,0])"), "keeps_lengths");
  EXPECT_EQ(pose("0", R"("middle":[5,0,0])"), "comes_nearest");
  EXPECT_EQ(pose("0", R"("middle":[4,3,0],"tip":[8,0,0])"), "comes_nearest");
}

TEST(JointVerdicts, ALimbAtFullReachMayNotBendVisibly) {
  const auto pose = [](const std::string& out) {
    return verdict_of("two_bone_ik",
                      R"("root":[0,0,0],"length1":1,"length2":1,"target":[2,0,0],"pole":[1,1,0])",
                      out);
  };
  EXPECT_EQ(pose(R"("middle":[0.9999999,0.0005,0])"), "passed");
  EXPECT_EQ(pose(R"("middle":[0.8,0.6,0])"), "value");
  EXPECT_EQ(pose(R"("kind":"too_far")"), "kind");
}

}  // namespace
}  // namespace plumbline::testing::directions
