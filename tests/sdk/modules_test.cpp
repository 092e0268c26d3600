// The Python and JavaScript modules, held to the same tests.

#include "tests/sdk/rays.hpp"
#include "tests/subjects/shell.hpp"

namespace plumbline::tests {
namespace {

struct Language {
  std::string interpreter, extension;
};

void PrintTo(const Language& language, std::ostream* out) { *out << language.interpreter; }

class Module : public InFolder, public testing::WithParamInterface<Language> {
 protected:
  /// `script` has no extension, and is relative to the SDK's folder.
  [[nodiscard]] Ran run(const std::string& arguments, const std::string& script) const {
    return shell("PYTHONPATH=\"$SDK/python\" plumbline " + arguments + " -- " +
                 GetParam().interpreter + " \"$SDK/" + script + GetParam().extension + "\"");
  }

  [[nodiscard]] std::string replies_to(const std::string& cases) const {
    write("cases", cases);
    const Ran ran = run("eval --input cases", "../../tests/sdk/forms");
    return ran.out + ran.err;
  }
};

TEST_P(Module, TheExampleShowsItsFault) {
  const Ran ran = run("audit --contract exact --cases 1500", "examples/mine");
  EXPECT_EQ(ran.status, 1) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("misses a shared endpoint"));
  EXPECT_THAT(ran.out, Not(HasSubstr("class crash")));
}

TEST_P(Module, CarriesEveryNumberAndEveryFormOfResult) {
  const std::string lines = R"("op":"line_intersect_2d","type":"f64","in":{"d1":[1,0],"o2":[3,4],)"
                            R"("d2":[0,1],"o1":)";
  const std::string segments =
      R"({"op":"segment_test_2d","type":"i64","in":{"p2":[0,0],"q1":[0,0],"q2":[0,0],"p1":)";

  EXPECT_EQ(
      replies_to(R"({"function":"first",)" + lines + R"([5e-324,"-0"]}})" +   //
                 R"({"function":"first",)" + lines + R"(["nan","-inf"]}})" +  //
                 R"({"function":"never",)" + lines + "[0,0]}}" +              //
                 segments + R"(["9223372036854775806",0]}})" +                //
                 segments + R"(["9223372036854775807",0]}})" +
                 R"({"op":"quat_multiply","type":"f32","in":{"a":[0,0,0,1],"b":[0.1,2,3,4]}})"),
      R"({"out":{"kind":"point","point":[5e-324,"-0"]}}
{"out":{"kind":"point","point":["nan","-inf"]}}
{"out":{"kind":"none"}}
{"out":{"hit":true}}
{"out":{"hit":false}}
{"out":{"q":[0.10000000149011612,2,3,4]}}
)");
}

TEST_P(Module, TakesABoolOrAParameterForARay) { EXPECT_EQ(replies_to(ray_cases), ray_replies); }

TEST_P(Module, SurvivesPrintsDeclinesAndExceptions) {
  const std::string curve =
      R"({"op":"bezier_cubic","type":"f64","in":{"p0":[1],"p1":[0],"p2":[0],"p3":[2],"t":)";
  const std::string replies = replies_to(curve + "2}}" + curve + "-1}}" + curve + "0}}");
  EXPECT_THAT(replies, testing::StartsWith("{\"skip\":\"past the end\"}\n{\"crash\":\"threw "));
  EXPECT_THAT(replies, testing::EndsWith("before the start\"}\n"
                                         "{\"out\":{\"point\":[1],\"derivative\":[2]}}\n"));
}

INSTANTIATE_TEST_SUITE_P(Each, Module,
                         testing::Values(Language{"python3", ".py"}, Language{"node", ".mjs"}));

}  // namespace
}  // namespace plumbline::tests
