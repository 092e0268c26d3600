#include <cfloat>
#include <cmath>

#include "check/model/errors.hpp"
#include "format/numbers.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

const std::string clean =
    R"({"op":"orient_2d","type":"f32","in":{"a":[0,0],"b":[1,0],"c":[0,0.5]}})";

std::string with_x(const std::string& number, const std::string& type) {
  return R"({"op":"orient_2d","type":")" + type + R"(","in":{"a":[)" + number +
         R"(,0],"b":[1,0],"c":[0,1]}})";
}

Number read(const std::string& number, const std::string& type) {
  return parse_case(with_x(number, type)).content.in.numbers[0];
}

/// The cases written out again, or the message.
std::string reread(const std::string& text) {
  std::istringstream input(text);
  format::CaseReader reader(input, "f", catalog());
  std::string result;
  try {
    while (const auto stored = reader.next()) {
      result += format::write_case(stored->content.target, stored->content.in).dump();
    }
  } catch (const InputError& error) {
    return error.what();
  }
  return result;
}

void expect_refused(const std::string& text, const std::string& words) {
  EXPECT_NE(reread(text).find(words), std::string::npos) << reread(text).substr(0, 300);
}

std::string repeated(const std::string& item, std::size_t count) {
  std::string text = item;
  for (std::size_t i = 1; i < count; ++i) {
    text += "," + item;
  }
  return text;
}

TEST(Numbers, AreRoundedOnceStraightToTheType) {
  // Just above the tie between two floats, but exactly on it once rounded to double.
  EXPECT_EQ(read("1.00000005960464477539062500001", "f32"), 1 + FLT_EPSILON);
  EXPECT_EQ(read("1152921573326323713", "f32"), 0x1.000002p60L);
  EXPECT_EQ(read("1e-45", "f32"), 0x1p-149L);
  EXPECT_EQ(read("1e39", "f32"), INFINITY);
  EXPECT_EQ(read("-1e999", "f64"), -INFINITY);
}

TEST(Numbers, MayBeStrings) {
  EXPECT_EQ(read(R"("-0x1.8p+1")", "f64"), -3);
  EXPECT_EQ(read(R"("0.25")", "f64"), 0.25);
  EXPECT_EQ(read(R"("-inf")", "f32"), -INFINITY);
  EXPECT_TRUE(std::isnan(read(R"("nan")", "f32")));
  EXPECT_EQ(read(R"("-9223372036854775808")", "i64"), INT64_MIN);
}

TEST(Numbers, KeepTheSignOfZero) {
  for (const char* zero : {"-0", "-0.0", R"("-0")"}) {
    EXPECT_TRUE(std::signbit(read(zero, "f64"))) << zero;
  }
}

TEST(Numbers, IntegersAreExactOrRefused) {
  EXPECT_EQ(read("9223372036854775807", "i64"), INT64_MAX);
  EXPECT_EQ(read("1e3", "i32"), 1000);
  expect_refused(with_x("2147483648", "i32"), "outside the range of i32");
  expect_refused(with_x("0.5", "i32"), "expected an integer");
  expect_refused(with_x("9007199254740993.00000000001", "i64"), "expected an integer");
  expect_refused(with_x(R"("nan")", "i64"), "expected an integer");
}

TEST(Numbers, AreWrittenExactlyAndAsStringsOnlyWhereJsonHasNone) {
  const auto written = [](Number x, Type type) { return format::write_number(x, type).dump(); };
  EXPECT_EQ(written(0.1F, Type::f32), "0.10000000149011612");
  EXPECT_EQ(written(2, Type::f64), "2");
  EXPECT_EQ(written(-0.0, Type::f64), R"("-0")");
  EXPECT_EQ(written(-NAN, Type::f64), R"("nan")");
  EXPECT_EQ(written(0x1p53L, Type::i64), "9007199254740992");
  EXPECT_EQ(written(0x1p53L + 1, Type::i64), R"("9007199254740993")");
}

TEST(Files, ASyntaxErrorShowsItsTextAndWhatWasExpected) {
  for (const std::string word : {"0.0f", ".5", "+1", "1.", "01", "1e", "-", "0x10", "None"}) {
    expect_refused(with_x(word, "f32"), "in.a: not valid JSON: expected a number such as");
    expect_refused(with_x(word, "f32"), "; found \"" + word + '"');
  }
  expect_refused(with_x("1 2", "f32"), R"(expected a comma or ]; found "2")");
  expect_refused(with_x("1e99999", "f32"), R"(in quotes; found "1e99999")");
  expect_refused("{op:1}", R"(expected a key in double quotes; found "op")");
  expect_refused(R"({"op"=1})", R"(expected a colon after the key; found)");
  expect_refused(R"({"op":1,})", R"(expected a key in double quotes; found "}")");
  expect_refused(R"({"note":"C:\games"})", R"(for a backslash; found "{"note":"C:\g")");
  expect_refused(R"({"op":"orient_2d","in":)", R"("in":"; the file may have been cut short)");
}

TEST(Files, AsPeopleSaveThemReadLikeCleanOnes) {
  for (
      const std::string& text :
      {"\xEF\xBB\xBF" + clean + "\r\n\r\n", "\n \t\n" + clean, "[\n" + clean + "\n]\n",
       clean + ",\n",
       std::string(
           R"({"in":{"c":[0,0.5],"z":1,"b":[1,0],"a":[0,0]},"tag":{"x":[]},"type":"F32","op":"Orient_2D"})"),
       std::string("{\n \"op\": \"orient_2d\",\n \"type\": \"f32\",\n \"out\": null,\n \"in\": "
                   "{\"a\":[0,0],\"b\":[1,0],\"c\":[0,5e-1]}\n}")}) {
    EXPECT_EQ(reread(text), clean) << text;
  }
}

TEST(Files, AMessageNamesTheLineTheFieldAndTheCause) {
  EXPECT_EQ(reread(clean + "\r\n\r\n" + with_x("true", "f32")),
            "f:3: in.a[0]: expected a number, found true");
  EXPECT_EQ(reread("[" + clean + ",\n" + with_x("1,2", "f32") + "]"),
            "f:2: in.a: expected an array of 2, found an array of 3");
  EXPECT_EQ(reread(R"({"op":"orient2d"})"),
            R"(f:1: op: unknown operation "orient2d"; did you mean "orient_2d"?)");
  expect_refused(with_x("1", "float"), "type: unknown type");
  expect_refused(with_x(R"("1,5")", "f64"), R"(expected a number, found "1,5")");
  expect_refused(with_x("null", "f64"), "expected a number, found null");
  expect_refused(with_x("NaN", "f64"), "in quotes");
  expect_refused(R"({"op":"quat_normalize","type":"i32","in":{}})", "has no i32 version");
  expect_refused(R"({"op":"orient_2d","type":"f32","in":{"a":[0,0],"B":[1,0],"c":[0,1]}})",
                 R"(is "B" meant to be "b"?)");
  expect_refused(R"({"op":"orient_2d","op":"orient_3d"})", "appears twice");
  expect_refused(
      R"({"op":"matrix_inverse","type":"f32","in":{"matrix":[[1,0,0],[0,1,0],[0,0,1],[0,0,0]]}})",
      "must be 3x3 or 4x4");
  expect_refused(
      R"({"op":"matrix_inverse","type":"f32","in":{"matrix":[[1,0,0],[0,1,0,0],[0,0,1]]}})",
      "in.matrix[1]");
  expect_refused(clean.substr(0, 40) + "\n" + clean, "f:1:");
  expect_refused("{\n\n\"op\":,}", "seen on line 3");
  expect_refused("[" + clean, "cut short");
  expect_refused(std::string("\xFF\xFE{\0", 4), "UTF-8");
}

TEST(Files, LimitsAreRefused) {
  expect_refused("{\"x\":" + std::string(100'000, '['), "limit of 32 levels");
  expect_refused("{\"x\":\"" + std::string(format::max_value_bytes, 'a'), "limit of 16 MiB");
  expect_refused("{\"x\":[" + repeated("0", 2 * std::size_t{ops::max_list}),
                 "limit of 100000 items");
  expect_refused(R"({"op":"polytope_corners","type":"f64","in":{"planes":[)" +
                     repeated("[1,0,0,0]", 10'001) + "]}}",
                 "at most 10000");
}

TEST(Replies, ANullNumberIsANan) {
  const auto stored = parse_case(
      R"({"op":"line_plane_3d","type":"f64","in":{"o":[0,0,0],"d":[1,0,0],"plane":[1,0,0,0]},"out":{"t":null,"point":[null,0,0]}})");
  EXPECT_TRUE(std::isnan(stored.expected->numbers.at(0)));
  EXPECT_TRUE(std::isnan(stored.expected->numbers.at(1)));
}

}  // namespace
}  // namespace plumbline::testing
