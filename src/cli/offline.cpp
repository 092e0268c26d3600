#include "cli/offline.hpp"

#include "check/judge/judge.hpp"
#include "subjects/process/protocol.hpp"

namespace plumbline::cli {
namespace {

using namespace check;
using format::Json;

/// Keeps what the judge sends it.
class Listener : public Subject {
 public:
  explicit Listener(bool assumes_unit) { info_.assumes_unit = assumes_unit; }

  [[nodiscard]] const SubjectInfo& info() const override { return info_; }

  std::vector<Reply> run(const Target&, std::span<const Record> inputs) override {
    heard = inputs.front();
    return {inputs.size(), {Reply::Status::declined, {}, {}}};
  }

  std::optional<Record> heard;

 private:
  SubjectInfo info_;
};

std::optional<Record> as_sent(const Case& given, const Contract& contract, bool assumes_unit) {
  Listener listener(assumes_unit);
  std::ignore =
      Judge(listener, given.target, contract.for_type(given.target.type)).try_one(given.in);
  return std::move(listener.heard);
}

}  // namespace

std::optional<Json> offline_case(const Case& given, const Contract& contract, Json members) {
  const Target& target = given.target;
  const std::optional<Record> in = as_sent(given, contract, false);
  if (!in) {
    return std::nullopt;
  }

  Json offline = Json::object().add("signature", subjects::signature_of(*target.op));
  if (const std::optional<Record> unit = as_sent({target, *in}, contract, true);
      unit && unit->numbers != in->numbers) {
    offline.add("unit_in", format::write_record(*unit, target.op->inputs, target.type));
  }
  return format::write_case(target, *in, format::Digits::exact, std::move(members))
      .add("offline", std::move(offline));
}

}  // namespace plumbline::cli
