#include "cli/offline.hpp"

#include <algorithm>

#include "check/judge/relations.hpp"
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

/// `unit` is the input for a subject that assumes unit directions.
std::string line_of(const Target& target, const Record& in, const Record& unit, Json members) {
  Json offline = Json::object().add("signature", subjects::signature_of(*target.op));
  if (unit.numbers != in.numbers) {
    offline.add("unit_in", format::write_record(unit, target.op->inputs, target.type));
  }
  return format::write_case(target, in, format::Digits::exact, std::move(members))
             .add("offline", std::move(offline))
             .dump() +
         "\n";
}

/// The calls that test the case for leaks. The subject's conventions are not known here, but a
/// convention only ever makes some of them unnecessary.
std::string neighbour_lines(Target target, const Record& in, const Record& unit) {
  target.conventions = 0;
  const std::vector<Record> plain = seam_questions(target, in);
  const std::vector<Record> of_unit = seam_questions(target, unit);

  std::string lines;
  for (std::size_t i = 0; i < std::max(plain.size(), of_unit.size()); ++i) {
    lines += line_of(target, i < plain.size() ? plain[i] : of_unit[i],
                     i < of_unit.size() ? of_unit[i] : plain[i],
                     Json::object().add(format::neighbour_key, Json::flag(true)));
  }
  return lines;
}

}  // namespace

std::optional<Record> as_sent(const Case& given, const Contract& contract, bool assumes_unit) {
  Listener listener(assumes_unit);
  std::ignore =
      Judge(listener, given.target, contract.for_type(given.target.type)).try_one(given.in);
  return std::move(listener.heard);
}

std::string offline_lines(const Case& given, const Contract& contract, Json members) {
  const Target& target = given.target;
  const std::optional<Record> in = as_sent(given, contract, false);
  if (!in) {
    return {};
  }

  const Record unit = as_sent({target, *in}, contract, true).value_or(*in);
  return neighbour_lines(target, *in, unit) + line_of(target, *in, unit, std::move(members));
}

}  // namespace plumbline::cli
