#include "report/result/replay.hpp"

#include <algorithm>

#include "format/cases.hpp"
#include "os/shell.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

/// `recorded` cannot be asked the further calls that show a leak, so they come with the case.
std::string neighbours_text(const check::Finding& finding) {
  std::string text;
  for (const auto& [asked, got] : finding.fault().related) {
    const check::Target& target = asked.target;
    text += format::write_case(target, asked.in, format::Digits::brief)
                .add("out", format::write_record(got, target.op->outputs, target.type,
                                                 format::Digits::brief))
                .add(format::neighbour_key, format::Json::flag(true))
                .dump() +
            " ";
  }
  return finding.replay.front() == check::recorded_subject ? text : "";
}

}  // namespace

std::string replay_command(const check::Finding& finding) {
  if (finding.replay.empty()) {
    return {};
  }

  const check::Target& target = finding.target;
  format::Json stored =
      format::write_case(target, finding.smallest.trial.in, format::Digits::brief);
  if (const check::Reply& reply = finding.smallest.trial.reply;
      finding.replay.front() == check::recorded_subject &&
      reply.status != check::Reply::Status::answered) {
    stored = format::write_reply(target, reply, std::move(stored));
  } else if (const std::optional<check::Record> out = finding.replayed_out()) {
    stored.add("out",
               format::write_record(*out, target.op->outputs, target.type, format::Digits::brief));
  }

  std::string settings;
  std::string arguments;
  const auto program = std::find(finding.replay.begin(), finding.replay.end(), "--");
  for (auto word = finding.replay.begin(); word != finding.replay.end(); ++word) {
    const std::size_t equals = word->find('=');
    if (word < program && equals != std::string::npos &&
        std::count(os::build_variables.begin(), os::build_variables.end(),
                   word->substr(0, equals)) != 0) {
      settings += word->substr(0, equals + 1) + shell_word(word->substr(equals + 1)) + " ";
    } else {
      arguments += " " + shell_word(*word);
    }
  }

  // Some shells' echo would take a backslash in the case for an escape.
  const std::string line = neighbours_text(finding) + stored.dump();
  return (line.find('\\') == std::string::npos ? "echo " : "printf %s ") + shell_word(line) +
         " | " + settings + "plumbline audit" + arguments;
}

}  // namespace plumbline::report
