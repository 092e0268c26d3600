// Makes your C++ code a subject of `plumbline audit`. C++17, header-only, for POSIX and Windows.
//
//     PLUMBLINE_CONVERT(Vec2<float>, Point, x, y);
//
//     PLUMBLINE_SUBJECT(mine) {
//       mine.bind<plumbline::ops::SegmentTest2d, float>([](auto in) {
//         return crosses(native(in.p1), native(in.p2), native(in.q1), native(in.q2));
//       });
//       mine.check("area", area, point("a"), point("b"), point("c"));
//     }
//
// What this file declares is public. The headers in plumbline/sdk/ are not:
//
//     server.hpp    main: greets the tool and answers its cases, in the frames of frames.hpp
//     answer.hpp    calls a function of `bind`, on the structs that records.hpp reads and writes
//     check/        all that `check` needs: roles, signatures, definitions and compile errors
//     types/        finds the numbers in your types, and converts between those and ours
//     offline.hpp   answers a file of cases with no tool present
//     platform.hpp  every system call
//     fuzzing.hpp, exact_build.hpp, proof.hpp   what takes the server's place in those builds
#pragma once

#include <plumbline/ops.hpp>
#include <plumbline/roles.hpp>
#include <plumbline/sdk/answer.hpp>
#include <plumbline/sdk/check/check.hpp>
#include <plumbline/sdk/server.hpp>
#include <plumbline/sdk/types/convert_macros.hpp>
#include <sstream>
#include <string>
#include <utility>

/// Converts between a value type such as plumbline::Mat4<float> and yours, with `static Yours
/// from(Ours)` and `static Ours to(Yours)`. PLUMBLINE_CONVERT writes it.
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

/// An input as a type that PLUMBLINE_CONVERT_ALSO declares: `native<Yours>(in.a)`.
template <class Yours, class Ours>
auto native(const Ours& value) -> decltype(PlumblineAlso<Yours>::from(value)) {
  return PlumblineAlso<Yours>::from(value);
}

#ifndef PLUMBLINE_PROOF

/// Skips the current case. Whatever the bound function then returns is ignored.
inline void decline(std::string why) { sdk::declined = std::move(why); }

class Bindings {
 public:
  explicit Bindings(sdk::Server& server) : server_(server) {}

  /// Under `stable`, asks for directions and normals of unit length, to rounding. A `direction` of
  /// `check` keeps any length, since the role `unit` is there for that.
  void assume_unit() { server_.assume_unit(); }

  /// For roles that are guesses. A case at which a function throws or fails an assertion is
  /// skipped, and one made by `check` is blamed only for a fault that matters under any role.
  void be_lenient() { server_.be_lenient(); }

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

  /// Defines the operation `name`, and binds `function` to it, with one of plumbline::roles for
  /// each input. The result has the methods `reference`, `assume`, `ensure`, `gives` and `without`.
  template <class Function, class... Roles>
  auto check(  // If the function is overloaded or a template, call it from a lambda.
      [[maybe_unused]] sdk::NameFor<Function, Roles...> name, [[maybe_unused]] Function function,
      [[maybe_unused]] const Roles&... roles) {
    if constexpr (sdk::is_checkable<Function, Roles...>) {
      return sdk::Check<sdk::WithRoles<sdk::SignatureOf<Function>, Roles...>>(
          server_, std::move(name), std::move(function), roles...);
    } else {
      return sdk::Ignored{};
    }
  }

  /// `function` takes an Op::In<T>. It returns an Op::Out<T>, or only the main output, in our type
  /// or yours. Where the operation has a kind, an empty std::optional of that output is `none`.
  /// A ray test in space may return a bool, and a determinant will do for a sign. `name` tells
  /// apart several functions for one operation.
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

#endif

}  // namespace plumbline

#ifdef PLUMBLINE_PROOF
#include <plumbline/sdk/proof.hpp>
#else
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
#endif

/// Declares that `Yours` stands for plumbline::`Ours`. Use it at global scope.
///
/// List its members or getters in the order x, y, z, w. If they cannot be assigned to, its
/// constructor gets the numbers. A plane or a quaternion may list a vector and a number instead.
/// For a matrix, write `by_rows` or `by_columns`, as it lies in memory.
#define PLUMBLINE_CONVERT(Ours, Yours, ...)       \
  template <>                                     \
  struct PlumblineNative<::plumbline::Ours> {     \
    PLUMBLINE_CONVERTER(Ours, Yours, __VA_ARGS__) \
  }

/// The same, for each further type that stands for plumbline::`Ours`.
#define PLUMBLINE_CONVERT_ALSO(Ours, Yours, ...)  \
  template <>                                     \
  struct PlumblineAlso<Yours> {                   \
    PLUMBLINE_CONVERTER(Ours, Yours, __VA_ARGS__) \
  }
