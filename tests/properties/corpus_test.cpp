// Our math and the oracle both agree with the stored cases of corpus/, and with other projects'
// data.

#include <cstdlib>
#include <filesystem>

#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

Result audit_file(Subject& subject, const std::string& path) {
  format::CaseReader reader(path, catalog());
  return engine::audit(std::array{engine::TestedSubject{&subject, exact_contract}},
                       [&] { return reader.next(); }, {});
}

/// This checks the oracle too: a stored `out` that it disagrees with is a finding.
void expect_clean(const std::string& path) {
  const Result result = audit_file(ours(), path);
  EXPECT_TRUE(result.findings.empty()) << report::terminal_report(result);
  EXPECT_GT(result.total().cases(), 0U) << path;
  EXPECT_EQ(result.total()[Outcome::passed], result.total().cases()) << path;
}

TEST(Corpus, EveryOperationHasCasesAndOurMathPassesThem) {
  const std::filesystem::path folder = PLUMBLINE_SOURCE_DIR "/corpus";
  for (const Operation& op : catalog().operations()) {
    expect_clean(folder / (std::string(op.name) + ".jsonl"));
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}),
            std::ssize(catalog().operations()));
}

TEST(PublicData, OurMathPassesAndTheTextbookDoesNot) {
  const char* folder = std::getenv("PLUMBLINE_PUBLIC_DATA");
  if (folder == nullptr) {
    GTEST_SKIP() << "PLUMBLINE_PUBLIC_DATA is not set";
  }

  for (const std::string name : {"/jts_segments.jsonl", "/geometric_tools_segments.jsonl"}) {
    expect_clean(folder + name);
    EXPECT_FALSE(audit_file(textbook(), folder + name).findings.empty()) << name;
  }
}

}  // namespace
}  // namespace plumbline::testing
