#include "check/judge/contract.hpp"

namespace plumbline::check {

Names contract_names() {
  static constexpr std::array<std::string_view, 2> names{"exact", "stable"};
  return names;
}

World Contract::world() const {
  return chosen_world.value_or(kind == ContractKind::stable ? default_stable_world : World{});
}

Contract Contract::for_type(Type type) const {
  Contract contract = *this;
  contract.kind = is_integer(type) && !chosen ? ContractKind::exact : kind;
  return contract;
}

}  // namespace plumbline::check
