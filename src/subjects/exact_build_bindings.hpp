// What in_process.hpp offers a built-in subject, on the SDK, so that its files make an exact build.
#pragma once

#include <plumbline/sdk.hpp>
#include <string>

namespace plumbline::subjects {

struct Declined {
  std::string why;
};

class InProcess {
 public:
  explicit InProcess(Bindings& bindings) : bindings_(bindings) {}

  template <class Op, class T, class Typed>
  void bind(Typed function) {
    using Out = typename Op::template Out<T>;
    bindings_.bind<Op, T>([function](const typename Op::template In<T>& in) {
      try {
        return Out{function(in)};
      } catch (const Declined& declined) {
        decline(declined.why);
        return Out{};
      }
    });
  }

  /// A function that declines gives no output, which is all that an exact build or a proof needs to
  /// know.
  template <class Op, class T, class Typed>
  void bind_swept(Typed function, const char* /*why*/ = "") {
    bind<Op, T>(function);
  }

 private:
  Bindings& bindings_;
};

}  // namespace plumbline::subjects
