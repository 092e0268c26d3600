// Makes your C++ code a subject of `plumbline audit`. C++17, header-only, for POSIX and Windows.
//
//     PLUMBLINE_CONVERT(Vec2<float>, Point, x, y);
//
//     PLUMBLINE_SUBJECT(mine) {
//       mine.bind<plumbline::ops::SegmentTest2d, float>([](auto in) {
//         return crosses(native(in.p1), native(in.p2), native(in.q1), native(in.q2));
//       });
//     }
//
// What this file declares is public. The headers in plumbline/sdk/ are not.
#pragma once

#include <plumbline/ops.hpp>
#include <plumbline/sdk/answer.hpp>
#include <plumbline/sdk/server.hpp>
#include <sstream>
#include <string>
#include <utility>

/// Ties a value type such as plumbline::Mat4<float> to yours, with `static Yours from(Ours)` and
/// `static Ours to(Yours)`. PLUMBLINE_CONVERT writes it for a vector or a quaternion.
///
/// It is global so that, inside it, a name such as Vec3 is yours and not ours.
template <class Ours>
struct PlumblineNative;

namespace plumbline {

/// An input as your own type.
template <class Ours>
auto native(const Ours& value) -> decltype(PlumblineNative<Ours>::from(value)) {
  return PlumblineNative<Ours>::from(value);
}

/// Skips the current case. Whatever the bound function then returns is ignored.
inline void decline(std::string why) { sdk::declined = std::move(why); }

class Bindings {
 public:
  explicit Bindings(sdk::Server& server) : server_(server) {}

  /// Asks for directions and normals of unit length, to rounding.
  void assume_unit() { server_.assume_unit(); }

  /// Declares that the functions for `Op` that have this `name` follow another convention than
  /// ours, such as "one_sided". `plumbline ops` lists them.
  template <class Op>
  void convention(const std::string& convention, const std::string& name = {}) {
    server_.declare(Op::name, name, convention);
  }

  /// The version of the code under test, for the report. Several parts are joined by dots.
  template <class First, class... Rest>
  void version(const First& first, const Rest&... rest) {
    std::ostringstream text;
    ((text << first), ..., (text << '.' << rest));
    server_.set_version(text.str());
  }

  /// `function` takes an Op::In<T>. It returns an Op::Out<T>, or only the main output, in our type
  /// or yours. Where the operation has a kind, an empty std::optional of that output is `none`.
  /// A ray test in space may return a bool. `name` tells apart several functions for one operation.
  template <class Op, class T, class Function, sdk::If<sdk::fits<Op, T, Function>()> = 0>
  void bind(Function function, const std::string& name = {}) {
    server_.add(
        Op::name, name, ops::type_of<T>(),
        [function](std::string_view in) mutable { return sdk::answer<Op, T>(function, in); },
        {sdk::fields_of<typename Op::template In<T>>(),
         sdk::fields_of<typename Op::template Out<T>>()});
  }

  /// Moves the compiler's complaint about a function that does not fit to the caller's line.
  template <class Op, class T, class Function, sdk::If<!sdk::fits<Op, T, Function>()> = 0>
  PLUMBLINE_REFUSED(
      void bind(Function, const std::string& = {}),
      "the function must take Op::In<T>, and return Op::Out<T> or its main output; T is float, "
      "double, int32_t or int64_t; declare your own types with PLUMBLINE_CONVERT")

  private : sdk::Server& server_;
};

}  // namespace plumbline

/// Declares that `Yours` stands for plumbline::`Ours`. List its members in the order x, y, z, w.
/// A member may be anything that can be assigned to, such as `x()`. Use it at global scope.
#define PLUMBLINE_CONVERT(Ours, Yours, ...)                                                        \
  template <>                                                                                      \
  struct PlumblineNative<::plumbline::Ours> {                                                      \
    static Yours from(const ::plumbline::Ours& ours) {                                             \
      Yours yours{};                                                                               \
      ::plumbline::sdk::assign(ours,                                                               \
                               [&](auto next) { PLUMBLINE_EACH(PLUMBLINE_ASSIGN, __VA_ARGS__); }); \
      return yours;                                                                                \
    }                                                                                              \
    /* NOLINTNEXTLINE(performance-unnecessary-value-param): an accessor may not be const. */       \
    static ::plumbline::Ours to(Yours yours) {                                                     \
      return {PLUMBLINE_EACH(PLUMBLINE_READ, __VA_ARGS__)};                                        \
    }                                                                                              \
  }

/// Defines main. In the block that follows, `name` is the subject's plumbline::Bindings.
#define PLUMBLINE_SUBJECT(name)                        \
  static void plumbline_bind(::plumbline::Bindings&);  \
  int PLUMBLINE_MAIN {                                 \
    ::plumbline::sdk::Server server(#name);            \
    ::plumbline::Bindings bindings(server);            \
    plumbline_bind(bindings);                          \
    return server.PLUMBLINE_SERVE;                     \
  }                                                    \
  PLUMBLINE_RUN_FIRST(::plumbline::sdk::claim_channel) \
  static void plumbline_bind(::plumbline::Bindings& name)
