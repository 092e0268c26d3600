// Private: the main loop of a C++ subject. It holds the bound functions, greets the tool, and
// answers each case.
#pragma once

#include <algorithm>
#include <cstdio>
#include <exception>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <plumbline/ops/names.hpp>
#include <plumbline/sdk/build_facts.hpp>
#include <plumbline/sdk/exact_build.hpp>
#include <plumbline/sdk/frames.hpp>
#include <plumbline/sdk/fuzzing.hpp>
#include <plumbline/sdk/offline.hpp>
#include <plumbline/sdk/platform.hpp>
#include <string>
#include <vector>

namespace plumbline::sdk {

/// The reason, once the function has declined the current case.
inline std::optional<std::string> declined;

/// The first call takes standard input and output for the tool.
inline const Channel& channel() {
  static const Channel taken = take_standard_streams();
  return taken;
}

inline void claim_channel() { channel(); }

class Server {
 public:
  /// From the record of a case to that of its answer. Empty if the case cannot be read.
  using Function = std::function<std::optional<std::string>(std::string_view)>;

  struct BoundFunction {
    ops::Type type;

    /// The function, and for `check` its reference and conditions, in the order of Part. One that
    /// it does not have is empty.
    std::vector<Function> parts;
    Layout layout;

    /// Its entry in `defines`. Empty for a built-in operation.
    std::string definition{};
  };

  explicit Server(std::string name) : name_(std::move(name)) {}

  /// The result stays where it is, and may be changed until the server starts.
  BoundFunction& add(std::string_view op, const std::string& name, ops::Type type,
                     Function function, Layout layout = {}) {
    return bound_[key_of(op, name)].emplace_back(
        BoundFunction{type, {std::move(function)}, std::move(layout)});
  }

  void declare(std::string_view op, const std::string& name, const std::string& convention) {
    add_item(conventions_[key_of(op, name)], json_string(convention));
  }

  /// Null if nothing is bound so.
  [[nodiscard]] const BoundFunction* find(std::string_view op, const std::string& name,
                                          ops::Type type) const {
    if (const auto entry = bound_.find(key_of(op, name)); entry != bound_.end()) {
      for (const BoundFunction& bound : entry->second) {
        if (bound.type == type) {
          return &bound;
        }
      }
    }
    return nullptr;
  }

  void assume_unit() { assumes_unit_ = true; }
  void be_lenient() { is_lenient_ = true; }
  void set_version(std::string version) { version_ = std::move(version); }

  /// For a program that has the fuzz runtime, which says whether it was started to search.
  int serve_or_search() {
    if (!is_searching()) {
      return serve();
    }

    // The search starts after main has returned, so it needs a server that outlives this one.
    const auto kept = std::make_shared<Server>(std::move(*this));
    search(kept->greeting(), channel().replies, [kept](std::string_view frame) {
      Header header{};
      take(frame, header);
      return kept->reply_to(header.tag, frame);
    });
    return 0;
  }

  /// For a program whose arithmetic has been replaced by that of the exact run.
  int serve_as_exact_build() {
    const auto call = [](void* server, std::uint32_t place, std::uint32_t part, const char* record,
                         std::size_t* size) {
      static std::string frame;
      frame = static_cast<Server*>(server)->reply_to(place, {record, *size}, part);
      *size = frame.size();
      return frame.c_str();
    };
    const std::string line = greeting();
    const ExactBuildHost host{line.c_str(), channel().cases, channel().replies, call, this};
    return plumbline_serve_exact_build(&host);
  }

  /// The whole of main. Other arguments are the program's own.
  int run(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
      if (const std::string option = argv[i];
          option == "--plumbline-answer" || option == "--plumbline-resume") {
        const std::string error = i + 2 < argc ? offline().answer(argv[i + 1], argv[i + 2],
                                                                  option == "--plumbline-resume")
                                               : "expected " + option + " CASES ANSWERS";
        if (!error.empty()) {
          std::fprintf(stderr, "%s\n", error.c_str());
        }
        return error.empty() ? 0 : 2;
      }
    }
    return serve();
  }

  /// Answers until the input ends, and returns the exit status.
  int serve() {
    std::FILE* cases = channel().cases;
    if (cases == nullptr || channel().replies == nullptr || is_terminal(cases)) {
      std::fputs(
          "This is a subject. Run it with: plumbline audit -- PROGRAM\n"
          "Without the tool: PROGRAM --plumbline-answer CASES ANSWERS\n",
          stderr);
      return 2;
    }

    std::string reply = greeting();
    std::string record;
    for (Header header{}; send(reply) && std::fread(&header, sizeof header, 1, cases) == 1;) {
      const bool known = header.tag < functions_.size();
      record.resize(known ? header.size : 0);
      const bool whole = std::fread(record.data(), 1, record.size(), cases) == record.size();
      reply = known && whole ? reply_to(header.tag, record) : std::string();
      if (reply.empty()) {
        std::fputs("The input is not from this version of plumbline.\n", stderr);
        return 2;
      }
    }
    return 0;
  }

 private:
  static std::string key_of(std::string_view op, const std::string& name) {
    return std::string(op) + (name.empty() ? "" : "/" + name);
  }

  /// The greeting's member `defines`, or nothing. A function's types may share one definition.
  [[nodiscard]] std::string defines() const {
    std::string list;
    for (const auto& entry : bound_) {
      for (const BoundFunction& bound : entry.second) {
        if (list.find(bound.definition) == std::string::npos) {
          add_item(list, bound.definition);
        }
      }
    }
    return list.empty() ? list : ",\"defines\":[" + list + ']';
  }

  /// An integer function that `check` has made and a float one of the same name have different
  /// fields. So the float one becomes the operation NAME_float.
  void name_float_versions() {
    const auto is_own_integer = [](const BoundFunction& bound) {
      return ops::is_integer(bound.type) && !bound.definition.empty();
    };
    for (auto& [name, versions] : bound_) {
      const bool is_shared = std::any_of(versions.begin(), versions.end(), is_own_integer);
      for (auto next = versions.begin(); is_shared && next != versions.end();) {
        if (const auto bound = next++; !ops::is_integer(bound->type)) {
          const std::string renamed = name + float_suffix;
          const std::string old = json_string(name);
          bound->definition.replace(bound->definition.find(':') + 1, old.size(),
                                    json_string(renamed));
          std::list<BoundFunction>& floats = bound_[renamed];
          floats.splice(floats.end(), versions, bound);
        }
      }
    }
  }

  /// Also numbers the functions, in the order in which it lists them.
  std::string greeting() {
    name_float_versions();
    std::string list;
    for (const auto& entry : bound_) {
      std::string types;
      for (const BoundFunction& bound : entry.second) {
        add_item(types, json_string(ops::type_names[static_cast<int>(bound.type)]));
        functions_.push_back(&bound);
      }
      add_item(list, json_string(entry.first) + ":[" + types + "]");
    }
    std::string declared;
    for (const auto& entry : conventions_) {
      add_item(declared, json_string(entry.first) + ":[" + entry.second + "]");
    }
    return "{\"plumbline\":1,\"name\":" + json_string(name_) +
           ",\"version\":" + json_string(version_) + ",\"ops\":{" + list + "},\"conventions\":{" +
           declared + "},\"assumes_unit\":" + member_text(assumes_unit_) +
           (is_lenient_ ? ",\"lenient\":true" : "") + ",\"build\":" + build_facts() +
           ",\"framing\":" + json_string(framing) + defines() + "}\n";
  }

  Offline offline() {
    name_float_versions();
    std::vector<Offline::Function> functions;
    for (const auto& entry : bound_) {
      const std::string_view key = entry.first;
      const std::string_view op = key.substr(0, key.find('/'));
      for (const BoundFunction& bound : entry.second) {
        const auto place = static_cast<std::uint32_t>(functions.size());
        functions.push_back({op, key.substr(op == key ? op.size() : op.size() + 1), bound.type,
                             &bound.layout,
                             [this, place](std::string_view in) { return reply_to(place, in); }});
      }
    }
    return {greeting(), assumes_unit_, std::move(functions)};
  }

  static std::string answer_of(const Function& function, std::string_view record) {
    declined.reset();
    std::string frame;
    if (const std::optional<std::string> out = function(record)) {
      put_frame(frame, declined ? skipped : answered, declined ? *declined : *out);
    }
    return frame;
  }

  /// The frame of the reply, or nothing if the case cannot be read.
  [[nodiscard]] std::string reply_to(std::uint32_t place, std::string_view record,
                                     std::uint32_t part = function_part) const {
    const std::vector<Function>& parts = functions_[place]->parts;
    if (part >= parts.size() || !parts[part]) {
      return {};
    }

    const Function& function = parts[part];
    if (!is_lenient_) {
      return answer_or_exception(function, record);
    }

    std::string frame;
    if (!ends_without_assertion([&] { frame = answer_or_exception(function, record); })) {
      put_frame(frame, skipped, "an assertion rules this input out");
    }
    return frame;
  }

  [[nodiscard]] std::string answer_or_exception(const Function& function,
                                                std::string_view record) const {
#ifdef __cpp_exceptions
    try {
      return answer_of(function, record);
    } catch (const std::exception& error) {
      std::string frame;
      put_frame(frame, is_lenient_ ? skipped : threw, std::string("threw: ") + error.what());
      return frame;
    }
#else
    return answer_of(function, record);
#endif
  }

  /// Each reply goes at once, so that the first one missing names the case that crashed.
  static bool send(const std::string& bytes) {
    std::FILE* replies = channel().replies;
    return std::fwrite(bytes.data(), 1, bytes.size(), replies) == bytes.size() &&
           std::fflush(replies) == 0;
  }

  std::string name_, version_;
  bool assumes_unit_ = false, is_lenient_ = false;
  std::map<std::string, std::list<BoundFunction>> bound_;

  /// For each function, the names as the items of a JSON array.
  std::map<std::string, std::string> conventions_;
  std::vector<const BoundFunction*> functions_;
};

}  // namespace plumbline::sdk
