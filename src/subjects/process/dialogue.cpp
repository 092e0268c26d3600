// Writes cases and reads replies, as lines or as frames.

#include <algorithm>
#include <plumbline/sdk/frames.hpp>

#include "check/model/errors.hpp"
#include "check/model/polygon.hpp"
#include "format/cases.hpp"
#include "subjects/process/json_lines.hpp"
#include "subjects/process/protocol.hpp"
#include "subjects/process/records.hpp"

namespace plumbline::subjects {
namespace {

using namespace check;
using format::Json;

Reply without_answer(Reply::Status status, std::string_view message) {
  return {status, {}, std::string(message.substr(0, longest_message))};
}

Reply read_line_reply(std::string_view line, const Target& target, std::uint64_t id) {
  const Json reply = object_in(line);
  const Json* echoed = reply.find("id");
  if (echoed == nullptr || echoed->text != std::to_string(id)) {
    throw InputError(quote(line) + " does not have the id of the case");
  }

  if (const Json* why = reply.find("skip")) {
    return without_answer(Reply::Status::declined, why->text);
  }
  if (const Json* why = reply.find("crash")) {
    return without_answer(Reply::Status::crashed, why->text);
  }
  if (const Json* what_came = reply.find("unusable")) {
    return format::unusable_reply(what_came->text);
  }
  return format::read_answer(required_member(reply, "out", Json::Kind::object, "an object"),
                             target);
}

bool has_shape(const Field& field, const check::Slot& slot) {
  std::uint64_t count = 1;
  for (std::size_t level = 0; level < field.rank && count != 0; ++level) {
    if (slot.sizes[level] < field.sizes[level].min || slot.sizes[level] > field.sizes[level].max) {
      return false;
    }
    count *= slot.sizes[level];
  }
  return count == slot.count;
}

std::optional<Reply> take_frame(std::string_view& bytes, const Target& target, Framing framing) {
  std::string_view rest = bytes;
  sdk::Header header{};
  if (!sdk::take(rest, header)) {
    return std::nullopt;
  }
  if (header.tag > sdk::threw || header.size > format::max_value_bytes) {
    throw InputError("the frame is damaged");
  }
  if (rest.size() < header.size) {
    return std::nullopt;
  }

  const std::string_view payload = rest.substr(0, header.size);
  bytes = rest.substr(header.size);
  if (header.tag != sdk::answered) {
    return without_answer(
        header.tag == sdk::skipped ? Reply::Status::declined : Reply::Status::crashed, payload);
  }

  const RecordCodec codec{target.op->outputs, target.type, framing == Framing::long_double_frames};
  std::optional<Record> out = codec.read(payload);
  if (!out) {
    throw InputError("the frame is damaged");
  }
  check_output(*out, *target.op);
  return Reply{Reply::Status::answered, std::move(*out), {}};
}

}  // namespace

void check_output(const Record& out, const Operation& op) {
  if (!has_whole_rings(op.outputs, out)) {
    throw InputError("out has rings whose sizes do not add up");
  }
  for (std::size_t i = 0; i < op.outputs.size(); ++i) {
    const Field& field = op.outputs[i];
    if (out.slots[i].present && !has_shape(field, out.slots[i])) {
      throw InputError("out." + std::string(field.name) + " has the wrong shape");
    }
    if (out.slots[i].present && field.role == Role::kind) {
      const Number kind = numbers_of(out, i).front();
      if (!(kind >= 0 && kind < static_cast<Number>(kind_names().size()))) {
        throw InputError("out.kind is not a kind");
      }
    }
  }
}

Dialogue::Dialogue(const Greeting& greeting, const Target& target)
    : target_(target), framing_(greeting.framing) {
  const std::vector<Target>& targets = greeting.info.targets;
  place_ = static_cast<std::uint32_t>(std::find(targets.begin(), targets.end(), target) -
                                      targets.begin());
}

void Dialogue::put_case(std::string& bytes, std::uint64_t id, const Record& in) const {
  if (framing_ != Framing::lines) {
    const RecordCodec codec{target_.op->inputs, target_.type,
                            framing_ == Framing::long_double_frames};
    return sdk::put_frame(bytes, place_, codec.write(in));
  }
  bytes += format::write_case(target_, in, format::Digits::exact,
                              Json::object().add("id", Json::count(id)))
               .dump();
  bytes += '\n';
}

std::optional<Reply> Dialogue::take_reply(std::string_view& bytes, std::uint64_t id) const {
  if (framing_ != Framing::lines) {
    return take_frame(bytes, target_, framing_);
  }
  const std::optional<std::string_view> line = take_line(bytes);
  return line ? std::optional(read_line_reply(*line, target_, id)) : std::nullopt;
}

}  // namespace plumbline::subjects
