#include "check/judge/finding.hpp"

#include <algorithm>
#include <charconv>
#include <mutex>
#include <set>
#include <tuple>

#include "check/judge/changes.hpp"

namespace plumbline::check {
namespace {

constexpr std::string_view strict_option = "--strict-expected";

std::string id_of(std::string_view subject, const Target& target, std::string_view rest) {
  return check::id_of(std::array<std::string_view, 5>{subject, target.op->name, target.function,
                                                      name_of(target.type), rest});
}

std::string shortest_text(Number x) {
  std::array<char, 32> text{};
  std::to_chars(text.begin(), text.end() - 1, static_cast<double>(x));
  return text.data();
}

}  // namespace

Names standing_names() {
  static constexpr std::array<std::string_view, 3> names{"new", "known", "worse"};
  return names;
}

std::vector<std::string> replay_arguments(const SubjectInfo& subject, const Contract& contract) {
  const std::string standard(contract_names()[static_cast<std::size_t>(contract.kind)]);
  std::vector<std::string> arguments{"--contract", standard, "--input", "-"};
  if (contract.tolerance > 0) {
    arguments.insert(arguments.end(), {"--tolerance", shortest_text(contract.tolerance)});
  }
  Contract plain = contract;
  plain.chosen_world.reset();
  if (const World world = contract.world();
      world.min != plain.world().min || world.max != plain.world().max) {
    const std::string sizes =
        world.is_full() ? "full" : shortest_text(world.min) + ":" + shortest_text(world.max);
    arguments.insert(arguments.end(), {"--world", sizes});
  }
  if (contract.kind == ContractKind::stable && contract.degenerate) {
    arguments.emplace_back("--degenerate");
  }
  if (contract.kind == ContractKind::stable && contract.strict_expected) {
    arguments.emplace_back(strict_option);
  }

  const bool program = std::count(subject.arguments.begin(), subject.arguments.end(), "--") != 0;
  arguments.insert(program ? arguments.end() : arguments.begin(), subject.arguments.begin(),
                   subject.arguments.end());
  return arguments;
}

std::string id_of(std::span<const std::string_view> key) {
  // The leading 1 keeps the zeros, and is dropped.
  std::array<char, 13> digits{};
  const std::uint64_t hash = stable_hash(join(key, "/"));
  std::to_chars(digits.begin(), digits.end(), (hash ^ hash >> 48) % (1ULL << 48) | 1ULL << 48, 16);
  return {digits.begin() + 1, digits.end()};
}

std::string key_of(const Trial& trial) {
  const Fault& fault = *trial.verdict.fault;
  if (fault.check == convention_check) {
    return std::string(convention_check);
  }
  return join(std::array{fault.check, name_of(fault.fault_class), trial.truth.input.id}, "/");
}

std::optional<Record> Finding::replayed_out() const {
  const auto ours = std::span(replay.begin(), std::find(replay.begin(), replay.end(), "--"));
  if (!ours.empty() && ours.front() == recorded_subject) {
    return smallest.trial.reply.out;
  }
  return std::count(ours.begin(), ours.end(), strict_option) != 0
             ? std::optional(smallest.trial.truth.nearest())
             : std::nullopt;
}

std::string Finding::id() const {
  return id_of(subject, target,
               convention.empty() ? key_of(smallest.trial) : std::string(convention_check));
}

std::string BuiltInRemark::key() const {
  const std::string_view fault_class = name_of(cases.fault().fault_class);
  return id_of(cases.subject, cases.target, largest.name + "/" + std::string(fault_class));
}

void BuiltInRemark::note(const BuiltInError& error) {
  if (std::tie(error.absolute, error.call) > std::tie(largest.absolute, largest.call)) {
    largest = error;
  }
}

std::string_view interned(const std::string& name) {
  static std::mutex mutex;
  static std::set<std::string> names;
  const std::lock_guard lock(mutex);
  return *names.insert(name).first;
}

std::string Loss::id() const {
  return id_of(subject, target, join(std::array{check, missing_class}, "/"));
}

}  // namespace plumbline::check
