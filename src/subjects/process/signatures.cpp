// Tells the Python and JavaScript modules what an operation takes and returns, so that they need no
// list of operations. A signature has these members:
//
//     integers   the inputs that are integers in every type of case
//     outputs    the names of all outputs
//     main       the output that a function may return alone, if there is one
//     form       what that is: "sign", "flag", "number" or "array"
//     kind       the kind that it implies, if any
//     optional   the inputs that a case may lack, if any
//     if_true, if_false   the kinds that a bool stands for, where the kind is the whole answer

#include "subjects/process/protocol.hpp"

namespace plumbline::subjects {

using namespace check;
using format::Json;

Json signature_of(const Operation& op) {
  Json integers = Json::array();
  Json optional = Json::array();
  for (const Field& field : op.inputs) {
    if (field.role == Role::integer) {
      integers.items.push_back(Json::of(field.name));
    }
    if (field.optional && field.role != Role::ring_sizes) {
      optional.items.push_back(Json::of(field.name));
    }
  }

  Json outputs = Json::array();
  for (const Field& field : op.outputs) {
    if (field.role != Role::ring_sizes) {
      outputs.items.push_back(Json::of(field.name));
    }
  }

  Json signature = Json::object();
  signature.add("integers", std::move(integers)).add("outputs", std::move(outputs));
  if (op.main_output) {
    const Field& main = op.outputs[op.main_output->field];
    const char* scalar = main.role == Role::sign   ? "sign"
                         : main.role == Role::flag ? "flag"
                                                   : "number";
    signature.add("main", Json::of(main.name))
        .add("form", Json::of(main.rank == 0 ? scalar : "array"));
  }
  if (op.main_output && op.main_output->kind) {
    signature.add("kind", Json::of(name_of(*op.main_output->kind)));
  }
  if (!optional.items.empty()) {
    signature.add("optional", std::move(optional));
  }

  // Where the kind is the whole answer, a bool stands for one of the first two.
  if (op.has_kind() && op.kinds_with_numbers.empty()) {
    signature.add("if_true", Json::of(name_of(op.kinds_without_numbers[0])))
        .add("if_false", Json::of(name_of(op.kinds_without_numbers[1])));
  }
  return signature;
}

std::string signatures_line(const Greeting& greeting) {
  if (!greeting.wants_signatures) {
    return {};
  }

  Json signatures = Json::object();
  for (const Target& target : greeting.info.targets) {
    if (signatures.find(target.op->name) == nullptr) {
      signatures.add(target.op->name, signature_of(*target.op));
    }
  }
  return Json::object().add("signatures", std::move(signatures)).dump() + '\n';
}

}  // namespace plumbline::subjects
