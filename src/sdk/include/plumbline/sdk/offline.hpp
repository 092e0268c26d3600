// Private: answers a file of cases with no tool present, for `plumbline audit recorded`.
//
// The answers are JSON Lines: the greeting, a line for each case and each function that fits it,
// and a last line with "end" and the count of cases that had no function. A file without that line
// was cut short. A line with "plumbline_neighbour" is a neighbouring triangle for the check of
// leaks, and is not counted as a case. The Python and JavaScript modules write the same.
#pragma once

#include <cstdio>
#include <functional>
#include <optional>
#include <plumbline/sdk/answers_file.hpp>
#include <plumbline/sdk/json_records.hpp>

namespace plumbline::sdk {

/// What it takes to read a function's cases and write its answers.
struct Layout {
  Fields inputs, outputs;
};

class Offline {
 public:
  struct Function {
    std::string_view op, name;
    ops::Type type;
    const Layout* layout;

    /// From the record of a case to the frame of its reply, or to nothing if it cannot be read.
    std::function<std::string(std::string_view)> reply;
  };

  Offline(std::string greeting, bool assumes_unit, std::vector<Function> functions)
      : greeting_(std::move(greeting)),
        assumes_unit_(assumes_unit),
        functions_(std::move(functions)) {}

  /// Returns what went wrong, or nothing.
  std::string answer(const std::string& cases_path, const std::string& answers_path, bool resume) {
    std::ifstream cases(cases_path, std::ios::binary);
    if (!cases) {
      return cases_path + ": cannot read";
    }

    std::string text;
    for (std::uint64_t number = 1; std::getline(cases, text); ++number) {
      // The last three are a byte-order mark.
      const std::string_view line = without(text, " \t\r\xEF\xBB\xBF");
      if (line.empty()) {
        continue;
      }

      const bool prepared = !value_of(line, "offline").empty();
      if (prepared && !answers_) {
        answers_.emplace(answers_path, resume).add(std::string(without(greeting_, "\n")));
      }
      if (!prepared || !answer_case(line)) {
        return cases_path + ':' + std::to_string(number) +
               ": expected a case as `plumbline generate --offline` writes it, found " +
               message_json(line.substr(0, 60));
      }
      if (!answers_->error.empty()) {
        return answers_->error;
      }
    }

    if (!answers_ || cases.bad()) {
      return cases_path + (cases.bad() ? ": cannot read" : " has no cases");
    }
    answers_->add(R"({"end":true,"unbound":)" + std::to_string(unbound_) + '}');
    return answers_->error;
  }

 private:
  /// An exception's text may be in any encoding, and the file must stay UTF-8.
  static std::string message_json(std::string_view message) {
    std::string ascii(message);
    std::replace_if(
        ascii.begin(), ascii.end(), [](unsigned char c) { return c > '~'; }, '?');
    return json_string(ascii);
  }

  /// The rest of an answer's line, after the input.
  static std::string ending_of(std::string_view frame, const Function& function) {
    Header header{};
    if (!take(frame, header)) {
      return R"("unusable":"the case could not be read"})";
    }
    if (header.tag != answered) {
      return (header.tag == skipped ? "\"skip\":" : "\"crash\":") + message_json(frame) + '}';
    }
    const std::string out = object_json(frame, function.layout->outputs, function.type);
    return out.empty() ? R"("crash":"an output has rows of different lengths"})"
                       : "\"out\":" + out + '}';
  }

  /// Only these members are copied, so that an `out` of the case cannot pass for an answer.
  static std::string head_of(std::string_view line, const Function& function, std::string_view in) {
    std::string head = "{";
    for (const char* key : {"id", "note", "plumbline_neighbour", "op", "type"}) {
      if (const std::string_view value = value_of(line, key); !value.empty()) {
        head.append(json_string(key)).append(":").append(value).append(",");
      }
    }
    if (!function.name.empty()) {
      head.append("\"function\":").append(json_string(function.name)).append(",");
    }
    return head.append("\"in\":").append(in).append(",");
  }

  /// False if the line is not a case.
  bool answer_case(std::string_view line) {
    const auto name_at = [&](std::string_view key) { return without(value_of(line, key), "\""); };
    const std::string_view op = name_at("op");
    const std::string_view type = name_at("type");
    const std::string_view name = name_at("function");
    const std::string_view unit_in = value_of(value_of(line, "offline"), "unit_in");
    const std::string_view in = assumes_unit_ && !unit_in.empty() ? unit_in : value_of(line, "in");

    bool bound = false;
    for (const Function& function : functions_) {
      if (function.op == op && ops::type_names[static_cast<int>(function.type)] == type &&
          (name.empty() || function.name.empty() || function.name == name)) {
        const std::string record = record_in(in, function.layout->inputs, function.type);
        if (record.empty()) {
          return false;
        }
        answers_->add(head_of(line, function, in),
                      [&] { return ending_of(function.reply(record), function); });
        bound = true;
      }
    }
    unbound_ += bound || !value_of(line, "plumbline_neighbour").empty() ? 0 : 1;
    return !op.empty() && !type.empty();
  }

  std::string greeting_;
  bool assumes_unit_;
  std::vector<Function> functions_;
  std::optional<AnswersFile> answers_;
  std::uint64_t unbound_ = 0;
};

}  // namespace plumbline::sdk
