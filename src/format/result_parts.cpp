#include "format/result_parts.hpp"

#include "format/cases.hpp"
#include "format/members.hpp"

namespace plumbline::format {
namespace {

using namespace check;

void add_unless_empty(Json& object, std::string_view key, const std::string& text) {
  if (!text.empty()) {
    object.add(key, Json::of(text));
  }
}

Json write_line(const Cause::Line& line) {
  Json object = Json::object();
  add_unless_empty(object, "file", line.file);
  object.add("line", Json::count(line.line));
  add_unless_empty(object, "text", line.text);
  add_unless_empty(object, "detail", line.detail);
  return object;
}

}  // namespace

Json write_target(const Target& target, Json object) {
  object.add("op", Json::of(target.op->name)).add("type", Json::of(name_of(target.type)));
  if (!target.function.empty()) {
    object.add("function", Json::of(target.function));
  }
  add_conventions(object, target);
  return object;
}

Target read_target(const Json& object, const Catalog& catalog) {
  Target target{&catalog.find(text_at(object, "op")),
                static_cast<Type>(look_up(text_at(object, "type"), type_names(), "type")),
                optional_text(object, "function")};
  if (!target.op->has_type(target.type)) {
    throw InputError("there is no " + name_of(target));
  }
  target.conventions = read_conventions(object, *target.op);
  return target;
}

void add_build(Json& subject, const std::optional<Build>& build) {
  if (build) {
    subject.add("compiler", Json::of(build->compiler))
        .add("fast_math", Json::flag(build->fast_math))
        .add("fused_multiply_add", Json::flag(build->fused_multiply_add))
        .add("flush_to_zero", Json::flag(build->flush_to_zero));
  }
}

void add_device(Json& subject, const std::optional<Device>& device) {
  if (device) {
    subject.add("device", Json::object()
                              .add("name", Json::of(device->name))
                              .add("driver", Json::of(device->driver))
                              .add("gpu", Json::flag(device->is_gpu))
                              .add("flushes_subnormals", Json::flag(device->flushes_subnormals))
                              .add("fuses", Json::flag(device->fuses))
                              .add("reorders", Json::flag(device->reorders)));
  }
}

Json write_cause(const Cause& cause) {
  Json object = Json::object();
  add_unless_empty(object, "kind", cause.kind);
  object.add("lines", array_of(cause.lines, write_line));
  add_unless_empty(object, "cure", cause.cure);
  return object;
}

Json write_skips(const Row& row) {
  Json object = Json::object();
  for (const auto& [reason, count] : row.skips) {
    object.add(skip_names()[static_cast<std::size_t>(reason)], Json::count(count));
  }
  return object;
}

}  // namespace plumbline::format
