// The arithmetic of one run of the user's code, in each of the modes.
//
// In an exact run each number is a ball: a value and a bound on its error. The first try uses two
// doubles (quick.hpp). If that leaves a sign or an output in doubt, the case runs again on MPFR
// (balls.hpp), with up to `most_bits`. A difference that is still in doubt then counts as zero, so
// sqrt(2) * sqrt(2) == 2.
//
// `nextafter` changes nothing in an exact run. An approximate reciprocal such as _mm_rsqrt_ps is
// exact, so its error in the ordinary build is a finding unless --tolerance allows it.
#pragma once

#include <csetjmp>
#include <span>
#include <vector>

#include "exact_build/messages.hpp"
#include "exact_build/runtime/balls.hpp"
#include "exact_build/runtime/boxes.hpp"

namespace plumbline::exact_build {

/// T is float, double or long double throughout. Outside a run, the mode is `rounded`, so that
/// constants come out as they do in the ordinary build.
class Arithmetic {
 public:
  Arithmetic();

  /// The bits of an exact run's first try, in which boxes hold QuickBalls.
  static constexpr long quick_bits = 127;

  /// Both must outlive the run.
  void start(const Request& request, std::span<const SiteId> promoted, long bits);
  void finish();

  /// Ends the run by a jump to `exit`. What the user's code has allocated is lost.
  [[noreturn]] void stop(Status status, SiteId site);

  void count_work(SiteId site) {
    if (++work > most_work && request_ != nullptr) {
      stop(Status::too_much_work, site);
    }
  }

  template <class To, class From>
  To operate(SiteId site, Op op, const std::array<From, 3>& x);

  template <class T>
  bool compare(SiteId site, std::uint32_t predicate, const T& a, const T& b);

  /// The value that the run follows, to 60 bits.
  template <class T>
  long double value_of(SiteId site, const T& x);

  /// For an input that is `given` to the ordinary build, and is `exact` in its role.
  template <class T>
  T input(T given, const Ball& exact);

  /// Sets `imprecise` if the number's radius shows in its type.
  template <class T>
  Value output(const T& x);

  /// Whether these are the bits of a box of this run, and not an integer.
  template <class T>
  [[nodiscard]] bool is_live(const T& x) const {
    return BoxBits<T>::handle_of(x) - first_handle_ < box_count_;
  }

  /// Only where `is_quick`.
  template <class T>
  T quickly_stored(SiteId site, const QuickBall& y);

  void decide(const Decision& decision);

  [[nodiscard]] bool is_running() const { return request_ != nullptr; }
  [[nodiscard]] bool is_exact() const { return mode() == Mode::exact; }
  [[nodiscard]] bool is_quick() const { return is_quick_; }

  Balls balls;
  std::jmp_buf exit{};

  Report report;
  std::vector<Decision> decisions;
  std::vector<Step> steps;
  std::uint64_t work = 0;
  bool imprecise = false;

  /// Whether an infinity that finite numbers make is boxed, so that the outputs tell it from one
  /// that is a constant of the code. Not for a quick run.
  bool boxes_poles = false;

  /// How many static variables are being initialised. They outlive the run, so they get no boxes.
  int initialising = 0;

 private:
  struct Box {
    Ball exact;

    /// The box's sign is that of this number. Only a traced run uses its size.
    long double rounded;
    std::uint32_t step;

    static Box of(const Ball& y) { return {y, y.is_negative() ? -1.0L : 1.0L, no_step}; }
  };

  [[nodiscard]] Mode mode() const {
    return request_ == nullptr || initialising != 0 ? Mode::rounded : request_->mode;
  }
  [[nodiscard]] bool is_promoted(SiteId site) const;

  template <class T>
  [[nodiscard]] bool is_stale(const T& x) const {
    return BoxBits<T>::handle_of(x) != 0 && !is_live(x);
  }

  /// False if the number is out of a QuickBall's range, or stale.
  template <class T>
  bool quickly_unboxed(const T& x, QuickBall& ball) const;

  template <class To, class From>
  To slowly(SiteId site, Op op, const std::array<From, 3>& x);
  template <class T>
  bool compare_slowly(SiteId site, std::uint32_t predicate, const T& a, const T& b);
  bool decide_comparison(Decision decision);

  std::uint32_t next_handle(SiteId site);

  template <class T>
  Box unboxed(const T& x);
  template <class T>
  T boxed(SiteId site, const Box& box);

  /// Unboxed if the type holds it. `mark` is from before `y` was made.
  template <class T>
  T stored(SiteId site, const Ball& y, std::size_t mark);

  /// As the ordinary build would see it at this site.
  template <class T>
  Ball rounded_operand(SiteId site, const T& x);

  template <class To, class From>
  To exactly(SiteId site, Op op, const std::array<From, 3>& x);
  template <class To, class From>
  To rounding(SiteId site, Op op, const std::array<From, 3>& x);
  template <class To, class From>
  To tracing(SiteId site, Op op, const std::array<From, 3>& x);

  template <class T>
  Step step_of(SiteId site, Op op, const std::array<T, 3>& x, Operands& exact);
  std::uint32_t record(Step step, const Ball& exact);

  std::uint32_t order_of(const Ball& a, const Ball& b, long double& margin);

  const Request* request_ = nullptr;
  std::span<const SiteId> promoted_;

  /// Each run's handles follow those of the last, so that a box from an earlier run is known.
  std::vector<Box> boxes_;
  std::unique_ptr<QuickBall[]> quick_boxes_{new QuickBall[most_boxes]};
  bool is_quick_ = false;
  std::uint32_t box_count_ = 0;
  std::uint32_t first_handle_ = 1;
  std::uint32_t decision_count_ = 0;
};

/// The user's static constructors may be the first to use it. A second thread ends the process.
Arithmetic& first_use_of_arithmetic();

inline thread_local Arithmetic* thread_arithmetic = nullptr;

inline Arithmetic& arithmetic() {
  return thread_arithmetic != nullptr ? *thread_arithmetic : first_use_of_arithmetic();
}

}  // namespace plumbline::exact_build

#include "exact_build/runtime/arithmetic_inl.hpp"
