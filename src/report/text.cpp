#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cfloat>

#include "format/cases.hpp"
#include "format/numbers.hpp"
#include "os/shell.hpp"

namespace plumbline::report {

std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);

    // U+0080 to U+009F are controls as well, and some terminals obey them.
    if (byte == 0xC2 && next >= 0x80 && next <= 0x9F) {
      result += fmt::format("\\u{:04x}", next);
      ++i;
    } else if (byte == 0xEF && next == 0xBF &&
               text.substr(i + 2, 1).find_first_of("\xBE\xBF") == 0) {
      // U+FFFE and U+FFFF are no characters, and XML forbids them.
      result += text[i + 2] == '\xBF' ? "\\uffff" : "\\ufffe";
      i += 2;
    } else if (byte < 0x20 || byte == 0x7F) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += text[i];
    }
  }
  return result;
}

std::string printable_lines(std::string_view text) {
  std::string result;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    result += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return result + printable(text);
}

std::string markup_text(std::string_view text) {
  std::string result;
  for (const char c : printable_lines(text)) {
    constexpr std::array entities{"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
    const std::size_t place = std::string_view("<>&\"'").find(c);
    result += place < entities.size() ? entities[place] : std::string(1, c);
  }
  return result;
}

std::string cut_short(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) {
    return std::string(text);
  }

  // Not in the middle of a character.
  while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0) == 0x80) {
    --bytes;
  }
  return std::string(text.substr(0, bytes)) + " ...";
}

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=:,./@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), plain)) {
    return std::string(text);
  }

  std::string word = "'";
  for (const char c : text) {
    word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  }
  return word + "'";
}

std::string plural(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string percent_text(double percent) {
  return percent < 0.1 ? "<0.1%" : fmt::format("{:.{}f}%", percent, percent < 10 ? 1 : 0);
}

void add_once(std::vector<std::string>& list, const std::string& item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) {
    list.push_back(item);
  }
}

std::string size_text(check::Number size) {
  return fmt::format("{:.3g}", static_cast<double>(std::min<check::Number>(size, DBL_MAX)));
}

std::string error_size_text(check::Number error) {
  return error >= DBL_MAX ? ">1e+308" : size_text(error);
}

format::Json size_json(check::Number size) {
  return format::write_number(std::min<check::Number>(size, DBL_MAX), check::Type::f64);
}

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

std::string_view role_word(const check::Field& field) {
  return field.polygon ? polygon_word : check::name_of(field.role);
}

}  // namespace plumbline::report
