#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "check/model/errors.hpp"
#include "subjects/process/in_child.hpp"

namespace plumbline::cli {
namespace {

using namespace check;

/// Small enough that no count of a whole run overflows, and that JSON readers keep it exact.
constexpr std::uint64_t most_cases = 1'000'000'000'000;
constexpr std::uint64_t most_jobs = 4096;

template <class T>
std::optional<T> parse(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

World world_of(const std::string& text) {
  if (lower_case(text) == "full") {
    return {};
  }

  const std::size_t colon = std::min(text.find(':'), text.size());
  const auto min = parse<double>(std::string_view(text).substr(0, colon));
  const auto max = parse<double>(std::string_view(text).substr(std::min(colon + 1, text.size())));
  if (!min || !max || !(*min > 0 && *min < *max && std::isfinite(*max))) {
    throw InputError(
        "--world: expected \"full\", or MIN:MAX with 0 < MIN < MAX as in 1e-4:1e5; found " +
        quote(text));
  }
  return {*min, *max};
}

}  // namespace

std::uint64_t whole_number(std::string_view option, const std::string& text, std::uint64_t least,
                           std::uint64_t most) {
  // People write a million as 1e6.
  std::optional<std::uint64_t> value = parse<std::uint64_t>(text);
  if (const auto real = parse<double>(text);
      !value && real && *real >= 0 && *real < 0x1p53 && *real == std::floor(*real)) {
    value = static_cast<std::uint64_t>(*real);
  }

  if (!value || *value < least || *value > most) {
    throw InputError(fmt::format("{}: expected a whole number from {} to {}, found {}", option,
                                 least, most, quote(text)));
  }
  return *value;
}

std::optional<double> real_number(std::string_view text) { return parse<double>(text); }

os::Seconds timeout_of(const Arguments& arguments) {
  if (!arguments.timeout) {
    return subjects::default_timeout;
  }
  const double seconds = real_number(*arguments.timeout).value_or(0);
  if (!(seconds > 0 && std::isfinite(seconds))) {
    throw InputError("--timeout: expected a positive number of seconds, found " +
                     quote(*arguments.timeout));
  }
  return os::Seconds(seconds);
}

engine::Selection selection_of(const Arguments& arguments) {
  return {arguments.catalog, arguments.ops, arguments.types, arguments.regimes};
}

engine::Shard shard_of(const Arguments& arguments) {
  const std::string text = arguments.shard.value_or("1/1");
  const std::size_t slash = std::min(text.find('/'), text.size());
  const engine::Shard shard{
      parse<std::uint64_t>(text.substr(0, slash)).value_or(0),
      parse<std::uint64_t>(text.substr(std::min(slash + 1, text.size()))).value_or(0)};
  if (shard.index == 0 || shard.index > shard.count || shard.count > engine::most_shards) {
    throw InputError(fmt::format("--shard: expected I/N with 1 <= I <= N <= {}, found {}",
                                 engine::most_shards, quote(text)));
  }
  return shard;
}

engine::AuditOptions audit_options_of(const Arguments& arguments) {
  engine::AuditOptions options;
  options.selection = selection_of(arguments);
  if (arguments.cases) {
    options.cases = whole_number("--cases", *arguments.cases, 0, most_cases);
  }
  if (arguments.seed) {
    options.seed = whole_number("--seed", *arguments.seed, 0, UINT64_MAX);
  }
  if (arguments.jobs) {
    options.jobs = static_cast<int>(whole_number("--jobs", *arguments.jobs, 1, most_jobs));
  }
  return options;
}

Contract contract_of(const Arguments& arguments, const SubjectInfo& subject) {
  Contract contract;
  const bool ours = !subject.arguments.empty() && engine::is_our_math(subject.arguments.front());
  contract.kind = ours ? ContractKind::exact : ContractKind::stable;
  if (arguments.contract) {
    contract.kind =
        static_cast<ContractKind>(look_up(*arguments.contract, contract_names(), "contract"));
    contract.chosen = true;
  }
  contract.degenerate = arguments.degenerate;
  contract.strict_expected = arguments.strict_expected;
  contract.as_given = arguments.command == "audit" && arguments.input;
  if (arguments.world) {
    contract.chosen_world = world_of(*arguments.world);
  }
  if (arguments.tolerance) {
    const double tolerance = parse<double>(*arguments.tolerance).value_or(-1);
    if (!(tolerance >= 0 && std::isfinite(tolerance))) {
      throw InputError("--tolerance: expected a number that is not negative, found " +
                       quote(*arguments.tolerance));
    }
    contract.tolerance = tolerance;
  }
  return contract;
}

}  // namespace plumbline::cli
