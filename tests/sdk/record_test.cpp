#include <plumbline/record.hpp>

#include "tests/subjects/shell.hpp"

namespace plumbline::tests {
namespace {

class Recorder : public InFolder {
 protected:
  template <class Calls>
  void make_file(const Calls& calls) const {
    std::FILE* file = std::fopen((folder / "calls.jsonl").c_str(), "w");
    calls(file);
    std::fclose(file);
  }
};

TEST_F(Recorder, KeepsEveryNumberAndEveryFormOfResult) {
  using Limits = std::numeric_limits<double>;
  make_file([](std::FILE* file) {
    record<ops::Orient2d, float>(file, {{0.1F, -0.0F}, {1, 0}, {0, 1}}, 0.9F);
    record<ops::SegmentTest2d, std::int64_t>(file, {{INT64_MAX, 0}, {}, {}, {}}, true);
    record<ops::RaySphere3d, double>(file, {{}, {0, 0, -Limits::infinity()}, {}, 1},
                                     std::optional(-Limits::quiet_NaN()));
  });
  EXPECT_EQ(
      read("calls.jsonl"),
      R"({"op":"orient_2d","type":"f32","in":{"a":[0.100000001,"-0"],"b":[1,0],"c":[0,1]},"out":{"sign":1}}
{"op":"segment_test_2d","type":"i64","in":{"p1":["9223372036854775807","0"],"p2":["0","0"],"q1":["0","0"],"q2":["0","0"]},"out":{"hit":true}}
{"op":"ray_sphere_3d","type":"f64","in":{"o":[0,0,0],"d":[0,0,"-inf"],"center":[0,0,0],"radius":1},"out":{"kind":"hit","t":"nan"}}
)");
  EXPECT_EQ(shell("plumbline audit recorded --input calls.jsonl").status, 0);
}

TEST_F(Recorder, TheAuditBlamesAWrongCallAndANanDeterminant) {
  make_file([](std::FILE* file) {
    record<ops::QuatRotate, double>(file, {{0, 0, 0, 1}, {1, 2, 3}}, Vec3<double>{1, 2, 4});
    record<ops::Orient2d, float>(file, {{0, 0}, {1, 1}, {2, 2}},
                                 std::numeric_limits<float>::quiet_NaN());
  });
  const Ran ran = shell("plumbline audit recorded --input calls.jsonl");
  EXPECT_EQ(ran.status, 1) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("is off by 1 unit in its output v"));
  EXPECT_THAT(ran.out, HasSubstr("gives NaN"));
}

TEST_F(Recorder, SaysWhenThereIsNoFile) {
  EXPECT_FALSE((record<ops::Orient2d, float>(nullptr, {}, 0)));
}

}  // namespace
}  // namespace plumbline::tests
