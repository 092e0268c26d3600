#include "tests/subjects/shell.hpp"

namespace plumbline::tests {
namespace {

class Compile : public InFolder {
 protected:
  /// The subject prints its greeting and ends. Without the SDK it compiles in an instant.
  void SetUp() override {
    write("name.hpp", "#define NAME \"first\"\n");
    write("my subject.cpp", R"(#include <stdio.h>
      #include "name.hpp"
      int main() { puts("{\"plumbline\":1,\"name\":\"" NAME SUFFIX "\",\"ops\":{}}"); })");
    write("counting", R"(case " $* " in *" -o "*) echo >>builds;; esac; exec c++ "$@")");
  }

  /// The name in the subject's greeting.
  [[nodiscard]] std::string name_with(const std::string& variables = "") const {
    const Ran ran = shell(R"(CXX='sh counting' CXXFLAGS="-DSUFFIX='\"\"'" )" + variables +
                          " plumbline audit 'my subject.cpp' --contract exact --json -");
    return ran.out.empty() ? ran.err : at(at(ran.json(), "subjects").items.at(0), "name").text;
  }

  [[nodiscard]] std::size_t builds() const { return read("builds").size(); }
};

TEST_F(Compile, BuildsAgainOnlyAfterAChange) {
  EXPECT_EQ(name_with(), "first");
  EXPECT_EQ(name_with(), "first");
  EXPECT_EQ(builds(), 1U);

  write("name.hpp", "#define NAME \"other\"\n");
  EXPECT_EQ(name_with(), "other");
  EXPECT_EQ(name_with(R"(CXXFLAGS="-DSUFFIX='\" one\"'")"), "other one");
  EXPECT_EQ(name_with("LDFLAGS=-lm"), "other");
  EXPECT_EQ(builds(), 4U);

  write("my subject.cpp", "#define SUFFIX \"s\"\n" + read("my subject.cpp"));
  EXPECT_EQ(name_with("CXXFLAGS="), "others");
}

TEST_F(Compile, BuildsAgainAfterALinkedLibraryChanges) {
  for (const std::string name : {"old", "newer"}) {
    write("part.cpp", R"(#include <stdio.h>
      int greet() { return puts("{\"plumbline\":1,\"ops\":{},\"name\":\")" +
                          name + R"(\"}"); })");
    write("my subject.cpp", "int greet(); int main() { greet(); }");
    ASSERT_EQ(shell("c++ -c part.cpp && ar rc libpart.a part.o").status, 0);
    for (const char* variables : {"LDFLAGS='-L. -lpart'", "LDFLAGS='-L . -l:libpart.a'",
                                  "LDFLAGS=-Wl,libpart.a", "LIBRARY_PATH=. LDFLAGS=-lpart"}) {
      EXPECT_EQ(name_with(variables), name) << variables;
    }
  }
}

TEST_F(Compile, ShowsTheCompilersComplaint) {
  write("name.hpp", "#define NAME \"x\"\nint x = undeclared;\n");
  EXPECT_THAT(name_with(), testing::AllOf(HasSubstr("name.hpp:2"), HasSubstr("did not compile")));
  EXPECT_THAT(name_with("CXX=no-such-compiler"), HasSubstr("no-such-compiler"));
}

TEST_F(Compile, RunsNoCommandInTheFlags) {
  EXPECT_THAT(name_with("CXXFLAGS='$(touch ran)'"), HasSubstr("cannot split $CXXFLAGS"));
  EXPECT_FALSE(std::filesystem::exists(folder / "ran"));
}

}  // namespace
}  // namespace plumbline::tests
