#include "subjects/in_process.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <stdexcept>

#include "properties/catalog.hpp"

namespace plumbline::subjects {
namespace {

using check::Type;

InProcess::Function giving_sign(int sign) {
  return [sign](const check::Record&) { return check::pack(ops::Orient2d::Out<double>{sign}); };
}

TEST(InProcess, AFunctionIsReplacedOnlyOnPurpose) {
  InProcess subject("twice", properties::catalog());
  const auto answer = [&] { return subject.run_one(subject.info().targets.at(0), {}).out.numbers; };

  subject.bind("orient_2d", Type::f64, giving_sign(1));
  subject.bind("orient_2d", Type::f64, giving_sign(0), "other");
  EXPECT_THROW(subject.bind("orient_2d", Type::f64, giving_sign(-1)), std::logic_error);
  EXPECT_THAT(answer(), testing::ElementsAre(1));

  subject.rebind("orient_2d", Type::f64, giving_sign(-1));
  EXPECT_THAT(answer(), testing::ElementsAre(-1));
  EXPECT_THROW(subject.rebind("orient_2d", Type::f32, giving_sign(1)), std::logic_error);
}

// Most tests put the oracle in the place of a missing function, and so would not notice one.
TEST(OurMath, IsBoundToEveryOperationThatTheLibraryOffers) {
  const InProcess subject = ours(properties::catalog());
  std::set<std::string_view> unbound;
  for (const check::Operation& op : properties::catalog().operations()) {
    for (const Type type : op.types) {
      if (!subject.offers({&op, type, {}})) {
        unbound.insert(op.name);
      }
    }
  }
  EXPECT_THAT(unbound, testing::ElementsAre("convex_distance_3d", "polygon_boolean_2d",
                                            "triangulate_polygon_2d"))
      << "Bind a new operation in src/subjects/ours/single_calls.cpp, or list it here if it is "
         "only checked.";
}

}  // namespace
}  // namespace plumbline::subjects
