// Private: a C++ subject's side of the conversation with the tool.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <exception>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <plumbline/sdk/frames.hpp>
#include <plumbline/sdk/fuzzing.hpp>
#include <string>
#include <vector>

/// The priority puts it ahead of the user's static constructors, which may print.
#define PLUMBLINE_CLAIM_CHANNEL \
  static const ::plumbline::sdk::ChannelClaim plumbline_claim __attribute__((init_priority(101)))

namespace plumbline::sdk {

inline std::optional<std::string> declined;

inline std::FILE* cases = nullptr;
inline std::FILE* replies = nullptr;

/// Takes standard input and output for the tool. What the user's code prints goes to standard
/// error, and what it reads is empty.
struct ChannelClaim {
  ChannelClaim() {
    cases = fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "rb");
    replies = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "wb");

    const int nothing = open("/dev/null", O_RDONLY);
    dup2(nothing, STDIN_FILENO);
    close(nothing);
    dup2(STDERR_FILENO, STDOUT_FILENO);
  }
};

/// The product is 1 - 2^-60, which only a fused operation tells from 1. No macro says whether the
/// compiler contracts, so this asks the compiled code.
inline bool fuses_multiply_add() {
  volatile double above = 1 + 0x1p-30;
  volatile double below = 1 - 0x1p-30;
  volatile double one = 1;
  volatile double residue = above * below - one;
  return residue != 0;
}

inline bool flushes_to_zero() {
  volatile float least_normal = std::numeric_limits<float>::min();
  volatile float half = least_normal / 2;
  return half == 0;
}

inline std::string json_flag(bool on) { return on ? "true" : "false"; }

inline std::string json_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    result += c == '"' || c == '\\' ? "\\" : "";
    result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return result + '"';
}

inline std::string build_facts() {
#ifdef __clang__
  const std::string compiler = __VERSION__;
#else
  const std::string compiler = "GCC " __VERSION__;
#endif
#ifdef __FAST_MATH__
  const bool fast_math = true;
#else
  const bool fast_math = false;
#endif
  return "{\"compiler\":" + json_string(compiler) + ",\"fast_math\":" + json_flag(fast_math) +
         ",\"fused_multiply_add\":" + json_flag(fuses_multiply_add()) +
         ",\"flush_to_zero\":" + json_flag(flushes_to_zero()) + "}";
}

class Server {
 public:
  using Function = std::function<ops::Record(const ops::Record&)>;

  explicit Server(std::string name) : name_(std::move(name)) {}

  void add(std::string_view op, const std::string& name, ops::Type type, Function function) {
    const std::string key = std::string(op) + (name.empty() ? "" : "/" + name);
    offers_[key].push_back({type, std::move(function)});
  }

  void assume_unit() { assumes_unit_ = true; }
  void set_version(std::string version) { version_ = std::move(version); }

  /// Answers until the input ends, and returns the exit status.
  int serve() {
#ifdef PLUMBLINE_FUZZED
    if (is_searching()) {
      // The search starts once this server is gone.
      const auto heir = std::make_shared<Server>(std::move(*this));
      search(heir->greeting(), replies,
             [heir](std::uint32_t place, const ops::Record& in, std::string& reply) {
               put_reply(reply, *heir->functions_[place], in);
             });
      return 0;
    }
#endif
    if (cases == nullptr || replies == nullptr || isatty(fileno(cases)) != 0) {
      std::fputs("This is a subject. Run it with: plumbline audit -- PROGRAM\n", stderr);
      return 2;
    }

    std::string reply = greeting();
    std::string payload;
    ops::Record in;
    for (Header header{}; send(reply) && std::fread(&header, sizeof header, 1, cases) == 1;) {
      payload.resize(header.tag < functions_.size() ? header.size : 0);
      if (std::fread(payload.data(), 1, payload.size(), cases) != payload.size() ||
          !take_record(payload, in)) {
        std::fputs("The input is not from this version of plumbline.\n", stderr);
        return 2;
      }
      reply.clear();
      put_reply(reply, *functions_[header.tag], in);
    }
    return 0;
  }

 private:
  struct Offer {
    ops::Type type;
    Function function;
  };

  /// Also numbers the functions, in the order in which it lists them.
  std::string greeting() {
    constexpr const char* type_names[]{"f32", "f64", "i32", "i64"};
    std::string list;
    for (const auto& entry : offers_) {
      std::string types;
      for (const Offer& offer : entry.second) {
        types += (types.empty() ? "" : ",") + json_string(type_names[static_cast<int>(offer.type)]);
        functions_.push_back(&offer.function);
      }
      list += (list.empty() ? "" : ",") + json_string(entry.first) + ":[" + types + "]";
    }
    return "{\"plumbline\":1,\"name\":" + json_string(name_) +
           ",\"version\":" + json_string(version_) + ",\"ops\":{" + list +
           "},\"assumes_unit\":" + json_flag(assumes_unit_) + ",\"build\":" + build_facts() +
           ",\"framing\":" + json_string(framing()) + "}\n";
  }

  static void put_answer(std::string& reply, const Function& function, const ops::Record& in) {
    declined.reset();
    const ops::Record out = function(in);
    if (declined) {
      put_frame(reply, skipped, *declined);
    } else {
      put_frame(reply, answered, out);
    }
  }

  static void put_reply(std::string& reply, const Function& function, const ops::Record& in) {
#ifdef __cpp_exceptions
    try {
      put_answer(reply, function, in);
    } catch (const std::exception& error) {
      put_frame(reply, threw, std::string("threw: ") + error.what());
    }
#else
    put_answer(reply, function, in);
#endif
  }

  /// Each reply goes at once, so that the first one missing names the case that crashed.
  static bool send(const std::string& bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), replies) == bytes.size() &&
           std::fflush(replies) == 0;
  }

  std::string name_, version_;
  bool assumes_unit_ = false;
  std::map<std::string, std::vector<Offer>> offers_;
  std::vector<const Function*> functions_;
};

}  // namespace plumbline::sdk
