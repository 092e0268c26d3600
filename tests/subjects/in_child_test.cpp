#include "subjects/process/in_child.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <future>
#include <plumbline/ops.hpp>

#include "check/model/errors.hpp"
#include "format/files.hpp"
#include "properties/catalog.hpp"

namespace plumbline::subjects {
namespace {

using namespace check;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Status = Reply::Status;

InChild start(std::vector<std::string> command, double timeout = 20) {
  return {{std::move(command), Seconds(timeout)}, {"--"}, properties::catalog()};
}

InChild unruly(const std::string& mode, double timeout = 20) {
  return start({"env", "MODE=" + mode, PLUMBLINE_BIN_DIR "/unruly_subject"}, timeout);
}

/// Speaks the line protocol. `reply` is a shell command, run for each case with $id counting them.
InChild scripted(const std::string& reply) {
  return start({"sh", "-c",
                R"(echo '{"plumbline":1,"name":"sh","ops":{"orient_2d":["f64"]}}'
                   id=0; while read -r line; do id=$((id + 1)); )" +
                    reply + "; done"});
}

Record with_sign(int sign) {
  return check::pack(ops::Orient2d::In<double>{{0, 0}, {1, 0}, {0, static_cast<double>(sign)}});
}

Record equal_points() { return check::pack(ops::Orient2d::In<double>{{1, 1}, {1, 1}, {0, 2}}); }

std::vector<Reply> run(Subject& subject, const std::vector<Record>& inputs) {
  return subject.run(subject.info().targets.at(0), inputs);
}

/// The reply to the bad case, once it is checked that the cases around it were answered.
Reply between_good_cases(InChild subject) {
  const auto replies = run(subject, {with_sign(1), equal_points(), with_sign(-1)});
  EXPECT_THAT(replies.at(0).out.numbers, ElementsAre(1));
  EXPECT_THAT(replies.at(2).out.numbers, ElementsAre(-1));
  EXPECT_THAT(subject.troubles(), IsEmpty());
  return replies.at(1);
}

std::string refusal_of(const std::string& script) {
  try {
    const InChild subject({{"sh", "-c", script}, Seconds(0.5), Seconds(0.5)}, {"--"},
                          properties::catalog());
  } catch (const RunError& error) {
    return error.what();
  }
  return "it started";
}

TEST(InChild, BlamesTheCaseThatItDiedOn) {
  for (const auto& [mode, message] : {std::pair{"aborts", "signal 6"},
                                      {"aborts", "points are equal"},
                                      {"exits", "exited with status 0"},
                                      {"throws", "no direction"},
                                      {"scribbles", "broke the protocol"}}) {
    const Reply reply = between_good_cases(unruly(mode));
    EXPECT_EQ(reply.status, Status::crashed) << mode;
    EXPECT_THAT(reply.message, HasSubstr(message));
  }
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a child is left";
}

TEST(InChild, BlamesTheCaseThatItHungOn) {
  EXPECT_EQ(between_good_cases(unruly("hangs", 0.5)).status, Status::hung);
}

TEST(InChild, PrintsAndFloodsDoNoHarm) {
  EXPECT_THAT(between_good_cases(unruly("prints")).out.numbers, ElementsAre(0));
  EXPECT_THAT(between_good_cases(unruly("floods")).out.numbers, ElementsAre(0));
}

TEST(InChild, TheTimeoutIsForOneCaseAndNotForTheBatch) {
  InChild subject = unruly("dawdles", 0.7);
  EXPECT_EQ(run(subject, std::vector(50, with_sign(1))).back().status, Status::answered);
  EXPECT_THAT(subject.troubles(), IsEmpty());
}

TEST(InChild, DoesNotBlameACaseThatPassesAlone) {
  InChild subject = unruly("tires");
  for (const Reply& reply : run(subject, std::vector(120, with_sign(1)))) {
    EXPECT_EQ(reply.status, Status::answered);
  }
  EXPECT_THAT(subject.troubles(), ElementsAre(HasSubstr("then answered in a new process")));
}

TEST(InChild, CapsRestartsAndStillRunsSingleCases) {
  InChild subject = unruly("exits");
  const auto cap = static_cast<std::size_t>(most_losses);
  const auto replies = run(subject, std::vector(cap + 5, equal_points()));

  EXPECT_EQ(replies.at(cap - 1).status, Status::crashed);
  EXPECT_EQ(replies.at(cap).status, Status::declined);
  EXPECT_THAT(subject.troubles(), ElementsAre(HasSubstr("restarted too often")));
  EXPECT_EQ(run(subject, {with_sign(1)}).at(0).status, Status::answered);
}

TEST(InChild, ThreadsGetTheirOwnRepliesToBatchesLargerThanAPipe) {
  InChild subject = unruly("");
  const auto wrong_replies = [&](int sign) {
    const auto replies = run(subject, std::vector(20'000, with_sign(sign)));
    return std::count_if(replies.begin(), replies.end(), [&](const Reply& reply) {
      return reply.out.numbers != std::vector<Number>{static_cast<Number>(sign)};
    });
  };

  auto left = std::async(std::launch::async, wrong_replies, 1);
  auto right = std::async(std::launch::async, wrong_replies, -1);
  EXPECT_EQ(wrong_replies(0) + left.get() + right.get(), 0);
}

TEST(LineProtocol, SendsWholeCases) {
  InChild subject = scripted(R"(echo "$line" >&2; exit 4)");
  EXPECT_EQ(run(subject, {with_sign(-1)}).at(0).message,
            "exited with status 4; its last words: "
            R"({"id":1,"op":"orient_2d","type":"f64","in":{"a":[0,0],"b":[1,0],"c":[0,-1]}})");
}

TEST(LineProtocol, ReadsAnswersAndSkips) {
  InChild answers = scripted(R"(printf '\n{"id":%s,"out":{"sign":-1}}\r\n' $id)");
  EXPECT_THAT(run(answers, {with_sign(1), with_sign(1)}).at(1).out.numbers, ElementsAre(-1));
  EXPECT_TRUE(answers.info().is_external);

  InChild skips = scripted(R"(printf '{"id":%s,"skip":"not today"}\n' $id)");
  const Reply reply = run(skips, {with_sign(1)}).at(0);
  EXPECT_EQ(reply.status, Status::declined);
  EXPECT_EQ(reply.message, "not today");
}

TEST(LineProtocol, SaysWhatIsWrongWithAReply) {
  for (const auto& [reply, message] :
       {std::pair{"echo debugging", R"("debugging" is not one JSON object)"},
        {R"(echo '{"id":9,"out":{}}')", "does not have the id"},
        {R"(echo '{"id":1}')", "out: expected an object"},
        {R"(echo '{"id":1,"out":{"sign":[1]}}')", "out.sign"},
        {"cat /dev/zero", "is not one JSON object"},
        {"printf {; cat /dev/zero", "longer than 16 MiB"}}) {
    InChild subject = scripted(reply);
    const Reply got = run(subject, {with_sign(1)}).at(0);
    EXPECT_EQ(got.status, Status::crashed) << reply;
    EXPECT_THAT(got.message, HasSubstr(message));
  }
}

TEST(LineProtocol, SaysWhatIsWrongWithAGreeting) {
  const auto offering = [](const std::string& ops) {
    return refusal_of(R"(echo '{"plumbline":1,"name":"x","ops":)" + ops + "}'");
  };
  EXPECT_THAT(refusal_of("sleep 60"), HasSubstr("said nothing for 0.5 s"));
  EXPECT_THAT(refusal_of("yes >&2"), HasSubstr("said nothing"));
  EXPECT_THAT(refusal_of("echo oh >&2; exit 7"), HasSubstr("status 7; its last words: oh"));
  EXPECT_THAT(refusal_of("echo hello"), HasSubstr("is not one JSON object"));
  EXPECT_THAT(refusal_of(R"(echo '{"plumbline":2}')"), HasSubstr("version 1 only"));
  EXPECT_THAT(offering(R"({"orient2d":["f64"]})"), HasSubstr("orient_2d"));
  EXPECT_THAT(offering(R"({"quat_slerp":["i32"]})"), HasSubstr("has no i32 version"));
  EXPECT_THAT(offering(R"({"quat_slerp":["f32","f32"]})"), HasSubstr("listed twice"));
  EXPECT_THAT(offering(R"({},"framing":"0")"), HasSubstr("another version of the SDK"));
  EXPECT_THROW(start({"/no/such/program"}), RunError);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a child is left";
}

TEST(LineProtocol, TakesACompilerVersionOfAnyLength) {
  const std::string version = "clang " + std::string(5000, 'x');
  const Greeting greeting = read_greeting(
      R"({"plumbline":1,"name":"x","ops":{},"build":{"compiler":")" + version + R"("}})",
      properties::catalog());
  EXPECT_EQ(greeting.info.build->compiler, version.substr(0, 200));
}

TEST(Frames, HoldEachNumberInItsOwnType) {
  const Greeting greeting = read_greeting(
      R"({"plumbline":1,"name":"x","framing":"2","ops":{"orient_2d":["f32","f64","i32","i64"]}})",
      properties::catalog());
  std::vector<std::size_t> bytes_a_number;
  for (const Target& target : greeting.info.targets) {
    std::string frame;
    Dialogue(greeting, target).put_case(frame, 1, with_sign(1));
    const std::size_t header_and_shapes = 8 + 4 + 3 * 16;
    bytes_a_number.push_back((frame.size() - header_and_shapes) / 6);
  }
  EXPECT_THAT(bytes_a_number, ElementsAre(4, 8, 4, 8));
}

#ifdef __x86_64__
TEST(Frames, OfAProgramBuiltWithTheFirstSdkAreStillRead) {
  const std::string said =
      format::contents_of(PLUMBLINE_SOURCE_DIR "/fuzz/targets/seeds/replies/long_doubles.bin");
  std::string_view bytes = said;
  const Greeting greeting = read_greeting(take_line(bytes).value(), properties::catalog());
  const Dialogue dialogue(greeting, greeting.info.targets.at(0));
  EXPECT_THAT(dialogue.take_reply(bytes, 1).value().out.numbers, ElementsAre(2, 1, 1, 1, 2));

  std::string frame;
  Dialogue(greeting, greeting.info.targets.at(2)).put_case(frame, 1, with_sign(-1));
  Number last = 0;
  std::memcpy(&last, &frame.at(frame.size() - sizeof last), sizeof last);
  EXPECT_EQ(last, -1);
}
#endif

}  // namespace
}  // namespace plumbline::subjects
