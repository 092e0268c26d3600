// What the whole tool makes of a subject that misbehaves.

#include <csignal>
#include <thread>

#include "tests/subjects/shell.hpp"

namespace plumbline::tests {
namespace {

class BadSubject : public InFolder {
 protected:
  static std::string audit(const std::string& mode, const std::string& options) {
    return "plumbline audit --contract exact " + options + " -- env MODE=" + mode +
           " unruly_subject";
  }

  /// Sends `signal` to an audit once its subject has started a grandchild and hung.
  [[nodiscard]] Ran signalled(const std::string& signal) const {
    return shell(
        audit("forks_and_hangs",
              "--cases 1e12 --timeout 600 --json result --baseline known --update-baseline") +
        " & for i in $(seq 600); do test -s pids && break; sleep 0.05; done; kill -s " + signal +
        " $!; wait $!");
  }

  /// A zombie is dead, though its adopter may be slow to reap it.
  [[nodiscard]] int survivors() const {
    std::istringstream pids(read("pids"));
    int listed = 0;
    int alive = 0;
    for (std::string pid; pids >> pid; ++listed) {
      const std::string status = read("/proc/" + pid + "/status");
      alive += !status.empty() && status.find("zombie") == std::string::npos ? 1 : 0;
    }
    EXPECT_GT(listed, 0);
    return alive;
  }
};

TEST_F(BadSubject, ACrashIsAFindingThatReplays) {
  const Ran ran = shell(audit("aborts", "--cases 400 --json -"));
  ASSERT_EQ(ran.status, 1) << ran.err;

  const format::Json result = ran.json();
  const format::Json& finding = at(result, "findings").items.at(0);
  EXPECT_EQ(at(finding, "class").text, "crash");
  EXPECT_GT(count_of(result, "passed"), 200);
  EXPECT_EQ(count_of(result, "skipped"), 0);

  const Ran replay = shell(at(finding, "replay").text);
  EXPECT_EQ(replay.status, 1);
  EXPECT_THAT(replay.out, HasSubstr(at(finding, "id").text));
  EXPECT_THAT(replay.out, HasSubstr("points are equal"));
  EXPECT_THAT(replay.out, Not(HasSubstr("\x1b")));
}

TEST_F(BadSubject, AHangIsAFindingAndShrinksWithinAFewTimeouts) {
  write("cases", R"({"op":"orient_2d","type":"f64","in":{"a":[0,0],"b":[1,0],"c":[0,1]}}
    {"op":"orient_2d","type":"f64","in":{"a":[0.37,91.3],"b":[0.37,91.3],"c":[7.77,1e-3]}})");
  const Ran ran = shell(audit("forks_and_hangs", "--input cases --timeout 0.3 --json -"));
  ASSERT_EQ(ran.status, 1) << ran.err;

  const format::Json result = ran.json();
  EXPECT_EQ(at(at(result, "findings").items.at(0), "class").text, "hang");
  EXPECT_THAT(ran.out, HasSubstr("--input - --timeout 0.3 -- env"));
  EXPECT_EQ(count_of(result, "passed"), 1);
  EXPECT_LE(std::ranges::count(read("pids"), '\n'), 6);
  EXPECT_EQ(survivors(), 0);
}

TEST_F(BadSubject, GivingUpIsReportedAndTheSameOnAnyNumberOfCores) {
  const Ran one = shell(audit("exits", "--cases 20000 --json - --jobs 1"));
  EXPECT_EQ(one.status, 1);
  EXPECT_GT(count_of(one.json(), "skipped"), 0);
  EXPECT_EQ(count_of(one.json(), "cases"), 20000);
  EXPECT_THAT(one.out, HasSubstr("restarted too often"));
  EXPECT_EQ(shell(audit("exits", "--cases 20000 --json - --jobs 4")).out, one.out);
}

TEST_F(BadSubject, ACrashThatNoCaseExplainsIsNotAPass) {
  const Ran ran = shell(audit("tires", "--cases 100"));
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("then answered in a new process"));
}

TEST_F(BadSubject, OneThatWillNotStartAgainKeepsItsResults) {
  const Ran ran = shell(
      "plumbline audit --contract exact --cases 400 --jobs 1 --json - -- "
      "sh -c 'mkdir once && MODE=exits exec unruly_subject'");
  EXPECT_EQ(ran.status, 3);
  EXPECT_GT(count_of(ran.json(), "skipped"), 0);
  EXPECT_THAT(ran.out, HasSubstr("did not start again"));
}

TEST_F(BadSubject, AGrandchildNeitherHidesACrashNorSurvives) {
  const Ran ran = shell(audit("forks_and_aborts", "--cases 400 --timeout 20"));
  EXPECT_THAT(ran.out, HasSubstr("class crash"));
  EXPECT_EQ(survivors(), 0);
}

TEST_F(BadSubject, AnInterruptWritesThePartialResult) {
  EXPECT_EQ(signalled("INT").status, 3);
  EXPECT_THAT(read("result"), HasSubstr("this result is partial"));
  EXPECT_FALSE(std::filesystem::exists(folder / "known"));
  EXPECT_GT(count_of(Ran{0, read("result"), ""}.json(), "cases"), 0);
  EXPECT_EQ(survivors(), 0);
}

TEST_F(BadSubject, NothingSurvivesEvenIfTheToolIsKilled) {
  EXPECT_EQ(signalled("KILL").status, 128 + SIGKILL);
  for (int i = 0; i < 200 && survivors() != 0; ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
  EXPECT_EQ(survivors(), 0);
}

TEST_F(BadSubject, BadUsageIsToldFromAFailedStart) {
  EXPECT_EQ(shell("plumbline audit --").status, 2);
  EXPECT_EQ(shell("plumbline audit mine.py").status, 2);
  EXPECT_EQ(shell("plumbline audit missing.cpp").status, 2);
  EXPECT_EQ(shell(audit("", "--timeout 0")).status, 2);
  EXPECT_EQ(shell(audit("", "--timeout 1s")).status, 2);
  EXPECT_EQ(shell("plumbline audit -- no-such-program").status, 3);
  EXPECT_EQ(shell("plumbline audit -- true").status, 3);
}

}  // namespace
}  // namespace plumbline::tests
