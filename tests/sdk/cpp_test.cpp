#include "tests/sdk/rays.hpp"
#include "tests/subjects/shell.hpp"

namespace plumbline::tests {
namespace {

class CppSdk : public InFolder {
 protected:
  [[nodiscard]] std::string reply_to(const std::string& cases) const {
    write("cases", cases);
    const Ran ran = shell("plumbline eval --input cases -- forms_subject");
    return ran.out.substr(0, ran.out.size() - 1) + ran.err;
  }

  [[nodiscard]] Ran audit_example(const std::string& flags) const {
    return shell("CXX='" PLUMBLINE_CXX "' CXXFLAGS='" + flags +
                 "' plumbline audit \"$SDK/examples/mine.cpp\" --contract exact --cases 500");
  }
};

std::string lines_case(const std::string& function, const std::string& o1) {
  return R"({"op":"line_intersect_2d","type":"f64","function":")" + function + R"(","in":{"o1":)" +
         o1 + R"(,"d1":[1,0],"o2":[3,4],"d2":[0,1]}})";
}

std::string curve_case(const std::string& t) {
  return R"({"op":"bezier_cubic","type":"f64","in":{"p0":[1,2],"p1":[0,0],"p2":[0,0],)"
         R"("p3":[3,4],"t":)" +
         t + "}}";
}

TEST_F(CppSdk, TakesABoolAndKeepsEveryBitOfAnInt64) {
  const auto with_x = [&](const std::string& x) {
    return reply_to(R"({"op":"segment_test_2d","type":"i64","in":{"p1":[")" + x +
                    R"(",0],"p2":[0,0],"q1":[0,0],"q2":[0,0]}})");
  };
  EXPECT_EQ(with_x("9223372036854775806"), R"({"out":{"hit":true}})");
  EXPECT_EQ(with_x("9223372036854775807"), R"({"out":{"hit":false}})");
}

TEST_F(CppSdk, TakesADeterminantForItsSign) {
  EXPECT_EQ(reply_to(R"({"op":"orient_2d","type":"f64","in":{"a":[-0.1,0],"b":[0,0],"c":[0,0]}})"),
            R"({"out":{"sign":-1}})");
}

TEST_F(CppSdk, TellsFunctionsApartAndTakesAPointOrAnOptionalPoint) {
  EXPECT_EQ(reply_to(lines_case("point", R"([5e-324,"-0"])")),
            R"({"out":{"point":[5e-324,"-0"]}})");
  EXPECT_EQ(reply_to(lines_case("maybe", "[1,2]")), R"({"out":{"kind":"point","point":[3,4]}})");
  EXPECT_EQ(reply_to(lines_case("maybe", "[-1,2]")), R"({"out":{"kind":"none"}})");
}

TEST_F(CppSdk, ConvertsAQuaternionByMemberAndNotByLayout) {
  EXPECT_EQ(reply_to(R"({"op":"quat_multiply","type":"f32","in":{"a":[5,6,7,8],"b":[0,0,0,1]}})"),
            R"({"out":{"q":[1,2,3,8]}})");
}

TEST_F(CppSdk, DeclinesOneCaseOnlyAndRefusesAListOfTheWrongLength) {
  EXPECT_EQ(reply_to(curve_case("2") + curve_case("0")),
            "{\"skip\":\"past the end\"}\n"
            R"({"out":{"point":[1,2],"derivative":[3,4]}})");
  EXPECT_THAT(reply_to(curve_case("-1")), HasSubstr("out.point has the wrong shape"));
}

TEST_F(CppSdk, TheResultDescribesTheSubject) {
  const format::Json result =
      shell("plumbline audit --contract exact --cases 2 --op orient_2d --json - -- forms_subject")
          .json();
  const format::Json& subject = at(result, "subjects").items.at(0);
  EXPECT_EQ(at(subject, "name").text, "forms");
  EXPECT_EQ(at(subject, "version").text, "1.2.beta");
  EXPECT_EQ(at(subject, "assumes_unit").text, "true");
  EXPECT_THAT(at(subject, "compiler").text, HasSubstr(__VERSION__));
}

TEST_F(CppSdk, TakesABoolOrAParameterForARay) {
  EXPECT_EQ(reply_to(ray_cases) + "\n", ray_replies);
}

TEST_F(CppSdk, TheExampleShowsItsFault) {
  const Ran ran = audit_example("-O0 -fno-exceptions");
  EXPECT_EQ(ran.status, 1) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("misses a shared endpoint"));
  EXPECT_THAT(ran.out, HasSubstr("fast-math off, fused multiply-add off, flush-to-zero off"));
}

TEST_F(CppSdk, ReportsFlagsThatChangeTheArithmetic) {
#ifdef __x86_64__
  const bool fuses = __builtin_cpu_supports("fma");
  const std::string flags = fuses ? "-ffast-math -mfma" : "-ffast-math";
#else
  const bool fuses = true;
  const std::string flags = "-ffast-math";
#endif
  EXPECT_THAT(audit_example(flags).out, HasSubstr(std::string("fast-math on, fused multiply-add ") +
                                                  (fuses ? "on" : "off") + ", flush-to-zero on"));
}

TEST_F(CppSdk, EveryCompileErrorIsOnTheUsersLine) {
  write("wrong.cpp", R"(#include <plumbline/sdk.hpp>
    using namespace plumbline::ops; struct Undeclared { float x, y; };
    PLUMBLINE_SUBJECT(wrong) {
      wrong.bind<SegmentTest2d, float>([](auto) { return 0.5F; });
      wrong.bind<LineIntersect2d, float>([](auto) { return Undeclared{}; });
      wrong.bind<Orient2d, float>([](float, float) { return 1; });
      wrong.bind<Orient2d, float>([](auto) { return true; });
    })");
  const Ran ran = shell("CXX='" PLUMBLINE_CXX
                        "' plumbline audit wrong.cpp 2>&1 | grep error: | cut -d: -f1,2 | uniq");
  EXPECT_EQ(ran.out, "wrong.cpp:4\nwrong.cpp:5\nwrong.cpp:6\nwrong.cpp:7\n");
}

TEST_F(CppSdk, TheCMakeFunctionRegistersATestThatFailsOnAFinding) {
  const Ran built =
      shell("cmake -S \"$SDK/examples\" -B . -G Ninja -DCMAKE_CXX_COMPILER='" PLUMBLINE_CXX
            "' -DPLUMBLINE_PROGRAM=\"$(command -v plumbline)\" && cmake --build .");
  ASSERT_EQ(built.status, 0) << built.out << built.err;

  const Ran tested = shell("ctest --output-on-failure");
  EXPECT_NE(tested.status, 0);
  EXPECT_THAT(tested.out, HasSubstr("engine_audit"));
  EXPECT_THAT(tested.out, HasSubstr("misses a shared endpoint"));
}

}  // namespace
}  // namespace plumbline::tests
