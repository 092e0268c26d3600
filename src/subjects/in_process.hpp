// A subject whose functions are our own code, and so can run in the tool's process.
//
// The other kinds of subject are InChild, for a program, and Recorded, for a file of answers.
#pragma once

#include <functional>
#include <plumbline/ops.hpp>
#include <string>
#include <vector>

#include "check/model/grid_sweep.hpp"
#include "check/model/subject.hpp"

namespace plumbline::subjects {

/// Thrown by a bound function that has no answer for a case.
struct Declined {
  std::string why;
};

class InProcess : public check::Subject, public check::Sweepable {
 public:
  using Function = std::function<check::Record(const check::Record&)>;

  InProcess(const std::string& name, check::Catalog catalog, std::string version = {});

  /// `function` takes an Op::In<T> and returns an Op::Out<T>, or its only field. A `name` tells
  /// several functions for one operation apart.
  template <class Op, class T, class Typed>
  void bind(Typed function, const std::string& name = {}) {
    bind(
        Op::name, ops::type_of<T>(),
        [function](const check::Record& in) {
          return check::pack(typename Op::template Out<T>{
              function(check::unpack<typename Op::template In<T>>(in))});
        },
        name);
  }

  /// The same for an operation on points alone, whose grids `equiv` can then sweep without making a
  /// record of each case. `function` must not throw. To decline a case for the reason `why`, it
  /// leaves the first output empty.
  template <class Op, class T, class Typed>
  void bind_swept(Typed function, const char* why = "") {
    using In = typename Op::template In<T>;
    using Out = typename Op::template Out<T>;
    bind<Op, T>([function, why](const In& in) {
      const Out out{function(in)};
      return check::decision_of(out) == check::RowReplies::declined ? throw Declined{why} : out;
    });
    bindings_.back().sweep =
        check::sweep_of<In, T>([function](const In& in) { return Out{function(in)}; });
  }

  /// Like the others, it throws std::logic_error if that function is bound already.
  void bind(std::string_view op, check::Type type, Function function, const std::string& name = {});

  /// Replaces the function without a name. Throws std::logic_error if there is none.
  void rebind(std::string_view op, check::Type type, Function function);

  [[nodiscard]] const check::SubjectInfo& info() const override { return info_; }
  std::vector<check::Reply> run(const check::Target& target,
                                std::span<const check::Record> inputs) final;
  check::Reply run_one(const check::Target& target, const check::Record& in) final;
  [[nodiscard]] check::Sweep sweep(const check::Target& target) const override;

 private:
  struct Binding {
    Function function;
    check::Sweep sweep{};
  };

  [[nodiscard]] std::size_t place_of(const check::Target& target) const;

  check::Catalog catalog_;
  check::SubjectInfo info_;

  /// In the order of the targets in `info_`.
  std::vector<Binding> bindings_;
};

/// Our math library.
InProcess ours(const check::Catalog& catalog);

/// Its batch calls, with a function for each instruction set that this machine can run.
InProcess batch_calls(const check::Catalog& catalog);

/// The published formulas, taken literally.
InProcess textbook(const check::Catalog& catalog);

/// The right answers, rounded. It leaves out what is not unique.
InProcess oracle_subject(const check::Catalog& catalog);

}  // namespace plumbline::subjects
