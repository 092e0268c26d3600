// Lets a test call the functions that a subject binds. The tests that a report prints use it.
//
//     #include <plumbline/testing.hpp>
//     #include "mine.cpp"
//
//     const auto out = plumbline::call_bound<plumbline::ops::SegmentTest2d, float>(in);
//
// After this header, PLUMBLINE_SUBJECT defines no main. A file of tests includes one subject.
#pragma once

#include <cmath>
#include <cstdlib>
#include <plumbline/sdk.hpp>
#include <string>
#include <vector>

/// Tells tests that were pasted into one file that the first has included the subject.
#define PLUMBLINE_TESTING 1

#undef PLUMBLINE_SUBJECT
#define PLUMBLINE_SUBJECT(name) static void plumbline_bind(::plumbline::Bindings& name)

static void plumbline_bind(::plumbline::Bindings&);

namespace plumbline {
namespace sdk {

/// `use` gets the bound function, which lives only as long as its server.
template <class Use>
static void with_bound_function(std::string_view op, const std::string& function, ops::Type type,
                                const Use& use) {
  Server server("test");
  Bindings bindings(server);
  plumbline_bind(bindings);
  declined.reset();
  if (const Server::BoundFunction* bound = server.find(op, function, type)) {
    use(*bound);
  }
}

/// Empty if the function declines the case.
inline std::string reply_of(const Server::BoundFunction& bound, std::string_view record) {
  const std::optional<std::string> reply = bound.parts[function_part](record);
  return reply && !declined ? *reply : std::string();
}

inline void add_numbers(std::string_view json, std::vector<double>& numbers) {
  if (json.substr(0, 1) == "[") {
    for (const std::string_view part : parts_of(json)) {
      add_numbers(part, numbers);
    }
  } else if (!json.empty()) {
    const std::string text(json == "true" ? "1" : without(json, "\""));
    numbers.push_back(std::strtod(text.c_str(), nullptr));
  }
}

}  // namespace sdk

/// What the function that is bound to `Op` under this name gives. No output is set if there is no
/// such function, or if it declines.
template <class Op, class T>
static typename Op::template Out<T> call_bound(typename Op::template In<T> in,
                                               const std::string& function = {}) {
  typename Op::template Out<T> out;
  sdk::with_bound_function(
      Op::name, function, ops::type_of<T>(), [&](const sdk::Server::BoundFunction& bound) {
        sdk::take_struct(sdk::reply_of(bound, sdk::record_of(in, bound.type)), bound.type, out);
      });
  return out;
}

/// The numbers of one output of the function that `check` has under this name. `in` is the JSON of
/// a case's input. True is 1, and false is 0.
template <class T>
static std::vector<double> call_checked(const std::string& name, const std::string& in,
                                        const std::string& output) {
  std::vector<double> numbers;
  sdk::with_bound_function(
      name, {}, ops::type_of<T>(), [&](const sdk::Server::BoundFunction& bound) {
        const std::string reply =
            sdk::reply_of(bound, sdk::record_in(in, bound.layout.inputs, bound.type));
        const std::string out = sdk::object_json(reply, bound.layout.outputs, bound.type);
        sdk::add_numbers(sdk::value_of(out, output), numbers);
      });
  return numbers;
}

}  // namespace plumbline
