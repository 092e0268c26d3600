// The parts of a search that need no libFuzzer.

#include <cmath>
#include <set>

#include "fuzz/corpus/coverage.hpp"
#include "fuzz/corpus/feedback.hpp"
#include "fuzz/corpus/store.hpp"
#include "fuzz/mutation/bytes.hpp"
#include "fuzz/mutation/mutations.hpp"
#include "fuzz/mutation/mutator.hpp"
#include "fuzz/mutation/world.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

using namespace fuzz;
using Bytes = std::vector<std::uint8_t>;

Target target_of(std::string_view op, Type type = Type::f64) {
  return {&catalog().find(op), type, {}};
}

Case case_of(const std::string& op, const std::string& type, const std::string& in) {
  return parse_case(R"({"op":")" + op + R"(","type":")" + type + R"(","in":)" + in + "}").content;
}

Record after(std::string_view name, const Case& content, std::uint64_t seed) {
  Scene scene(content.target.op->inputs, content.in);
  Draw draw(content.target.type, {}, seed);
  EditedCase edit{content.target, scene, draw};
  for (const Mutation& mutation : mutations()) {
    if (mutation.name == name) {
      mutation.apply(edit);
    }
  }
  return scene.rounded(content.target.type);
}

/// Of 100 tries, those that take the case to this class.
int reaching(std::string_view input_class, std::string_view mutation, const Case& content) {
  int count = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Truth truth =
        content.target.op->truth(content.target.type, after(mutation, content, seed));
    count += truth.input.id == input_class ? 1 : 0;
  }
  return count;
}

TEST(Layout, StoredInputsKeepTheirMeaning) {
  const Bytes stored{0xc7, 0xbd, 0x64, 0x7b, 2, 1, 0, 0, 0, 0xff, 0xff, 0xff, 0xff, 0, 1};
  const Case content = decode(stored, catalog()).value();
  EXPECT_EQ(format::write_case(content.target, content.in).dump(),
            R"({"op":"orient_2d","type":"i32","in":{"a":[1,-1],"b":[256,0],"c":[0,0]}})");
}

TEST(Mutations, MakeExactDegeneracies) {
  const Case triangle = case_of("orient_2d", "f64", R"({"a":[3,1],"b":[17,5],"c":[-2,9]})");
  EXPECT_GT(reaching("collinear", "put_on_line", triangle), 30);
  EXPECT_GT(reaching("equal_points", "copy_tuple", triangle), 30);
  EXPECT_EQ(reaching("collinear", "nudge", triangle), 0);

  const Case solid =
      case_of("orient_3d", "f64", R"({"a":[3,1,4],"b":[17,5,9],"c":[-2,9,6],"d":[5,3,-5]})");
  EXPECT_GT(reaching("coplanar", "put_in_plane", solid), 30);

  const Case line =
      case_of("line_plane_3d", "f64", R"({"o":[3,1,4],"d":[1,0,0],"plane":[0,2,7,1]})");
  EXPECT_EQ(reaching("coincident", "lay_plane_through_point", line), 100);
}

TEST(Mutations, CancelADeterminantToRounding) {
  const Case content =
      case_of("matrix_inverse", "f64", R"({"matrix":[[0.3,0.1,0.4],[0.1,0.5,0.9],[0.2,0.6,0.5]]})");
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Record in = after("cancel", content, seed);
    EXPECT_LT(std::fabs(content.target.op->singularity(in).at(0)), 1e-15L);
  }
}

TEST(Mutations, EachChangesSomeCase) {
  for (const Mutation& mutation : mutations()) {
    const auto changes = [&](const Target& target) {
      const Case content{target, Generator(*target.op, target.type, {}).draw(0, 1, 0)};
      return after(mutation.name, content, 1).numbers != content.in.numbers ||
             after(mutation.name, content, 2).numbers != content.in.numbers;
    };
    const std::vector<Target> targets = all_targets();
    EXPECT_TRUE(std::any_of(targets.begin(), targets.end(), changes)) << mutation.name;
  }
}

TEST(Mutator, GivesNewWellFormedCasesInsideTheWorld) {
  constexpr unsigned steps = 60;
  for (const Target& target : all_targets()) {
    const Mutator mutator(target, default_stable_world);
    std::set<std::string> seen;
    Bytes bytes;
    for (unsigned seed = 0; seed < steps; ++seed) {
      if (Bytes next = mutator.mutated(bytes, seed); !next.empty()) {
        bytes = std::move(next);
        seen.emplace(bytes.begin(), bytes.end());

        const Case content = decode(bytes, catalog()).value();
        ASSERT_EQ(content.target, target);
        ASSERT_TRUE(all_finite(content.in.numbers)) << name_of(target);
        ASSERT_LE(Scene(target.op->inputs, content.in).extent(), default_stable_world.max);
      }
    }
    EXPECT_GT(seen.size(), steps / 2) << name_of(target);
  }
}

TEST(World, ScalesACaseInAndRefusesOneThatCannotFit) {
  const auto admit = [](const std::string& in, const World& world = default_stable_world) {
    const Case content = case_of("orient_2d", "f64", in);
    const std::optional<Record> inside = admitted(content.target, world, content.in);
    return inside ? inside->numbers : std::vector<Number>();
  };
  using Numbers = std::vector<Number>;

  const std::string huge = R"({"a":[0,0],"b":["0x1p100",0],"c":[1,"0x1p100"]})";
  EXPECT_EQ(admit(huge), (Numbers{0, 0, 0x1p15L, 0, 0, 0x1p15L}));
  EXPECT_EQ(admit(huge, {}), (Numbers{0, 0, 0x1p100L, 0, 1, 0x1p100L}));
  EXPECT_EQ(admit(R"({"a":[1,2],"b":[3,4],"c":[5,6]})"), (Numbers{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(admit(R"({"a":[9e4,0],"b":[9e4,1e-7],"c":[9e4,2e-7]})"), Numbers());
  EXPECT_EQ(admit(R"({"a":["nan",2],"b":[3,4],"c":[5,6]})"), Numbers());
}

std::set<Feature> features_in(Subject& subject, const Case& content) {
  const std::vector<Feature> features =
      features_of(content.target, Judge(subject, content.target).try_one(content.in));
  return {features.begin(), features.end()};
}

TEST(Feedback, TellsApartTheBitsCancelled) {
  const auto with_gap = [](const std::string& y) {
    return features_in(ours(),
                       case_of("orient_2d", "f64", R"({"a":[1,1],"b":[2,2],"c":[3,)" + y + "]}"));
  };
  EXPECT_EQ(with_gap("3.00011"), with_gap("3.000111"));
  EXPECT_NE(with_gap("3.0001"), with_gap("3.00001"));
  EXPECT_NE(with_gap("3.00000000001"), with_gap("3.000000000001"));
}

TEST(Feedback, TellsApartErrorsWithinTheirBound) {
  const Case content = case_of("quat_normalize", "f64", R"({"q":[0,0,0,2]})");
  std::set<std::set<Feature>> levels;
  for (const Number ulps : {1, 2, 3}) {
    auto subject =
        spoiled<ops::QuatNormalize>([ulps](const auto&, auto& out) { out.q->x = ulps * 0x1p-54L; });
    levels.insert(features_in(subject, content));
  }
  EXPECT_EQ(levels.size(), 3U);
}

Record with_numbers(std::size_t count, Number value) {
  return {std::vector<Number>(count, value), {}};
}

TEST(Corpus, KeepsOnlyWhatShowsSomethingAlone) {
  Corpus corpus;
  corpus.offer(with_numbers(1, 1), Bytes{1, 0, 0}, {});
  corpus.offer(with_numbers(1, 2), Bytes{1, 0, 0}, {});
  corpus.offer(with_numbers(1, 3), Bytes{1, 1, 0}, {});
  corpus.offer(with_numbers(1, 4), Bytes{0, 1, 0}, std::array<Feature, 1>{7});
  EXPECT_EQ(corpus.size(), 3U);
  EXPECT_EQ(corpus.edges(), 2U);

  std::set<Number> kept;
  for (const Record& in : corpus.minimised(std::array{with_numbers(1, 5)})) {
    kept.insert(in.numbers[0]);
  }
  EXPECT_EQ(kept, (std::set<Number>{3, 4, 5}));
}

TEST(Corpus, StaysWithinItsLimitsAndKeepsEdgesFirst) {
  for (const std::size_t numbers : {1, 100}) {
    Corpus corpus;
    corpus.offer(with_numbers(numbers, -1), Bytes{1}, {});
    for (Feature feature = 0; feature < 3000; ++feature) {
      corpus.offer(with_numbers(numbers, feature), Bytes{0}, {&feature, 1});
    }

    const std::vector<Record> kept = corpus.minimised(std::array{with_numbers(numbers, 0)});
    EXPECT_EQ(kept.size(), std::min(most_inputs, most_numbers / numbers));
    EXPECT_EQ(kept.front().numbers[0], -1);
  }
}

TEST(FunctionStore, ASubjectsNamesStayInsideTheCorpus) {
  Target target = target_of("orient_2d");
  target.function = "../a";
  const std::filesystem::path path =
      FunctionStore::path_of("root", "..", target).lexically_normal();
  EXPECT_EQ(path.parent_path().parent_path(), "root");

  target.function = "/./a";
  EXPECT_NE(FunctionStore::path_of("root", "..", target), path);
}

}  // namespace
}  // namespace plumbline::testing
