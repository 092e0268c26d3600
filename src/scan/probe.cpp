#include "scan/probe.hpp"

#include "scan/probe_build.hpp"

namespace plumbline::scan {

Probe::Probe(std::vector<Function>& functions, Build& build, const Reader& reader)
    : functions_(functions), losses_(functions.size()) {
  if (const std::string path = built_probe(functions, build, reader); !path.empty()) {
    subjects::Program program{{path}};
    program.stopped = reader.stopped();
    program_ = std::make_unique<subjects::InChild>(std::move(program), Words(), check::Catalog());
  }
}

std::size_t Probe::place_of(const Function& function) const {
  return static_cast<std::size_t>(&function - functions_.data());
}

const std::string& Probe::loss_of(const Function& function) const {
  return losses_[place_of(function)];
}

std::vector<Outcome> Probe::call(const Function& function, std::span<const Numbers> inputs) const {
  std::vector<check::Record> records;
  for (const Numbers& numbers : inputs) {
    const auto count = static_cast<std::uint32_t>(numbers.size());
    records.push_back({numbers, {check::Slot{0, count, {count}, true}}});
  }

  const check::Target target{
      &program_->catalog().find(call_name(place_of(function))), check::Type::f64, {}};
  std::string& loss = losses_[place_of(function)];
  std::vector<Outcome> outcomes;
  for (check::Reply& reply :
       loss.empty() ? program_->run_to_first_loss(target, records) : std::vector<check::Reply>()) {
    using Status = check::Reply::Status;
    outcomes.push_back(reply.status == Status::answered ? Outcome(std::move(reply.out.numbers))
                                                        : std::nullopt);
    loss = reply.status == Status::hung      ? "it hangs"
           : reply.status == Status::crashed ? "it crashes"
                                             : "";
  }
  outcomes.resize(inputs.size());
  return outcomes;
}

}  // namespace plumbline::scan
