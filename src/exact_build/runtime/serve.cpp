// The exact build's side of the conversation with the tool.
#include <map>
#include <plumbline/sdk/exact_build.hpp>
#include <plumbline/sdk/frames.hpp>
#include <set>
#include <utility>

#include "exact_build/runtime/arithmetic.hpp"
#include "exact_build/runtime/hooks.hpp"
#include "exact_build/runtime/records.hpp"

// The rewriter defines these.
extern "C" const char plumbline_sites[];
extern "C" const std::uint32_t plumbline_sites_size;

namespace plumbline::exact_build {
namespace {

constexpr long first_bits = Arithmetic::quick_bits;

/// Reports wait for the end of their request, or for this much work, so that silence means a hang.
constexpr std::uint64_t work_between_flushes = 100'000;

class Server {
 public:
  explicit Server(const sdk::ExactBuildHost& host) : host_(host) {}

  void serve() {
    unsent_ = host_.greeting;
    sdk::put(unsent_, plumbline_sites_size);
    unsent_.append(plumbline_sites, plumbline_sites_size);

    while (flush() && read(&request_, 1)) {
      promoted_.resize(request_.promoted);
      read(promoted_.data(), promoted_.size());
      for (std::uint32_t i = 0; i < request_.cases; ++i) {
        std::uint32_t size = 0;
        read(&size, 1);
        bytes_.resize(size);
        if (!read(bytes_.data(), size)) {
          return;
        }
        answer();
      }
    }
  }

 private:
  template <class X>
  bool read(X* items, std::size_t count) {
    return count == 0 || std::fread(items, sizeof(X), count, host_.requests) == count;
  }

  template <class X>
  std::uint32_t put_all(const std::vector<X>& items) {
    unsent_.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(X));
    return static_cast<std::uint32_t>(items.size());
  }

  bool flush() {
    const bool sent =
        std::fwrite(unsent_.data(), 1, unsent_.size(), host_.replies) == unsent_.size();
    unsent_.clear();
    unflushed_work_ = 0;
    return sent && std::fflush(host_.replies) == 0;
  }

  void call_subject() {
    const std::string& record = input_.for_subject();
    std::size_t size = record.size();
    clear_escape_flag();
    const char* bytes =
        host_.call(host_.server, request_.place, request_.part, record.data(), &size);
    check_for_escape();

    std::string_view frame(bytes, size);
    sdk::Header header{sdk::threw, 0};
    sdk::take(frame, header);
    if (header.tag == sdk::answered) {
      shapes_ = read_output(request_.outputs, frame, values_);
    } else {
      arithmetic_.report.status = header.tag == sdk::skipped ? Status::declined : Status::threw;
    }
  }

  /// Returns whether more bits could change the result.
  bool run_once(const Request& request, long bits, bool zeros_are_sure) {
    values_.clear();
    shapes_ = {};
    arithmetic_.start(request, promoted_, bits);
    if (setjmp(arithmetic_.exit) == 0) {
      call_subject();
    }

    const bool unsure = arithmetic_.imprecise || arithmetic_.balls.too_wide() ||
                        (arithmetic_.balls.in_doubt() && !zeros_are_sure);
    work_ += arithmetic_.work * static_cast<std::uint64_t>(bits / first_bits);
    arithmetic_.finish();
    return unsure && request.mode == Mode::exact;
  }

  void run_until_sure() {
    if (request_.mode == Mode::exact && !arithmetic_.boxes_poles &&
        !run_once(request_, first_bits, false)) {
      return;
    }
    for (long bits = input_.enough_bits(); run_once(request_, bits, true);
         bits = std::min(4 * bits, most_bits)) {
      if (arithmetic_.report.status != Status::answered) {
        return;
      }
      if (bits == most_bits) {
        arithmetic_.report.status = Status::imprecise;
        return;
      }
    }
  }

  void answer() {
    input_.read(request_, bytes_);
    watched_branches = nullptr;

    // A table that the code fills on its first call must not hold boxes.
    if (warmed_.insert({request_.place, request_.part}).second) {
      Request rounded;
      rounded.mode = Mode::rounded;
      run_once(rounded, first_bits, true);
    }

    Branches& branches = branches_[request_.place];
    watched_branches = request_.wants_branches ? &branches : nullptr;
    run_until_sure();

    // An integer may look like a box by chance, but not again with other handles.
    if (arithmetic_.report.status == Status::bits_read) {
      run_until_sure();
    }

    // A slab test divides by zero, and may then return an infinity of its own for a miss.
    const auto is_infinite = [](const Value& value) { return std::isinf(value.nearest); };
    if (arithmetic_.report.met_pole && std::any_of(values_.begin(), values_.end(), is_infinite)) {
      arithmetic_.boxes_poles = true;
      run_until_sure();
      arithmetic_.boxes_poles = false;
    }
    send_report(branches);
  }

  void send_report(Branches& branches) {
    const std::size_t head = unsent_.size();
    Report report = arithmetic_.report;
    report.work = std::exchange(work_, 0);
    unflushed_work_ += report.work;
    sdk::put(unsent_, report);

    unsent_ += shapes_;
    report.shapes = static_cast<std::uint32_t>(shapes_.size());
    report.values = put_all(values_);
    report.decisions = put_all(arithmetic_.decisions);
    report.steps = put_all(arithmetic_.steps);
    report.branches = put_all(branches.unreported);
    std::memcpy(&unsent_[head], &report, sizeof report);

    branches.unreported.clear();
    if (request_.one_by_one || unflushed_work_ > work_between_flushes) {
      flush();
    }
  }

  const sdk::ExactBuildHost& host_;
  Arithmetic& arithmetic_ = arithmetic();

  Request request_;
  std::vector<SiteId> promoted_;
  std::string bytes_;
  Input input_;

  std::string_view shapes_;
  std::vector<Value> values_;
  std::string unsent_;
  std::uint64_t work_ = 0;
  std::uint64_t unflushed_work_ = 0;

  std::map<std::uint32_t, Branches> branches_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> warmed_;
};

}  // namespace
}  // namespace plumbline::exact_build

int plumbline_serve_exact_build(const plumbline::sdk::ExactBuildHost* host) {
  plumbline::exact_build::Server(*host).serve();
  return 0;
}
