#include "scan/probing/probe.hpp"

#include "scan/probing/probe_build.hpp"
#include "scan/writing/probe_source.hpp"

namespace plumbline::scan {

Probe::Probe(std::vector<Function>& functions, Build& build, const Reader& reader)
    : functions_(functions), failures_(functions.size()) {
  if (const std::string path = built_probe(functions, build, reader); !path.empty()) {
    subjects::Program program{{path}};
    program.stopped = reader.stopped();
    program_ = std::make_unique<subjects::InChild>(std::move(program), Words(), check::Catalog());
  }
}

std::size_t Probe::place_of(const Function& function) const {
  return static_cast<std::size_t>(&function - functions_.data());
}

const std::string& Probe::failure_of(const Function& function) const {
  return failures_[place_of(function)];
}

std::vector<CallResult> Probe::call(const Function& function,
                                    std::span<const Numbers> inputs) const {
  std::vector<check::Record> records;
  for (const Numbers& numbers : inputs) {
    const auto count = static_cast<std::uint32_t>(numbers.size());
    records.push_back({numbers, {check::Slot{0, count, {count}, true}}});
  }

  const check::Target target{
      &program_->catalog().find(call_name(place_of(function))), check::Type::f64, {}};
  std::string& failure = failures_[place_of(function)];
  std::vector<CallResult> results;
  for (check::Reply& reply : failure.empty() ? program_->run_to_first_loss(target, records)
                                             : std::vector<check::Reply>()) {
    using Status = check::Reply::Status;
    results.push_back(reply.status == Status::answered ? CallResult(std::move(reply.out.numbers))
                                                       : std::nullopt);
    failure = reply.status == Status::hung      ? "it hangs"
              : reply.status == Status::crashed ? "it crashes"
                                                : "";
  }
  results.resize(inputs.size());
  return results;
}

}  // namespace plumbline::scan
