#include "report/shaders.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "format/members.hpp"
#include "report/harm.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using format::Json;

/// The function pl_OP is in src/shader/include/plumbline/FILE.glsl.
struct ShippedShader {
  std::string_view op, file;
};

constexpr auto shipped_shaders = std::to_array<ShippedShader>({
    {"quat_from_axis_angle", "quaternions"},
    {"quat_slerp", "quaternions"},
    {"quat_between", "quaternions"},
    {"ray_triangle_3d", "rays"},
    {"ray_box_3d", "rays"},
    {"ray_sphere_3d", "rays"},
    {"skin_vertex", "skinning"},
});

std::string effect_text(const Json& remark) {
  using namespace format;
  const std::string harm = harm_text(remark);
  if (text_at(remark, "class") != "inaccurate" || harm.empty()) {
    return "it " + text_at(remark, "symptom") + (harm.empty() ? "" : ", up to " + harm);
  }

  // An angle does not show that a quaternion has lost its length.
  const std::string field = optional_text(remark, "field");
  const Json* got = member(remark, "got").find(field);
  const bool is_turn =
      text_at(member(remark, "harm"), "unit") == "degrees" && got != nullptr && !got->items.empty();
  return fmt::format("{} is off by up to {}{}", field, harm,
                     is_turn ? ", and a component by up to " +
                                   error_size_text(optional_number(remark, "worst_error"))
                             : "");
}

}  // namespace

std::string device_note(const Json& subject) {
  const Json& device = format::object_at(subject, "device");
  const auto either = [&](std::string_view key, const char* yes, const char* no) {
    return format::is_set(device, key) ? yes : no;
  };
  return fmt::format(
      "{} ran on {}, {}, with the driver {}. It {} subnormals, {} a * b + c, and {}.",
      format::text_at(subject, "name"), format::text_at(device, "name"),
      either("gpu", "a GPU", "which is no GPU"), format::text_at(device, "driver"),
      either("flushes_subnormals", "flushes", "keeps"), either("fuses", "fuses", "does not fuse"),
      either("reorders", "reorders sums", "keeps the order of sums"));
}

std::string built_in_remark(const Json& remark) {
  using namespace format;
  const Json& measured = object_at(remark, "measured");
  const std::string function = optional_text(remark, "function");
  const double ulps = optional_number(measured, "ulps");
  return fmt::format(
      "Remark on {} {} {}: the device's {} is off by up to {} ({} ulps, in {}). In {} that would "
      "pass with accurate built-ins, {}.",
      text_at(remark, "subject"), text_at(remark, "op") + (function.empty() ? "" : "/" + function),
      text_at(remark, "type"), text_at(remark, "name"),
      error_size_text(optional_number(measured, "error")),
      ulps > 1e6 ? "over a million" : amount_text(ulps, check::Unit::none),
      text_at(measured, "call"), plural(count_at(remark, "count"), "case"), effect_text(remark));
}

std::string shader_fix(const check::Fault& fault) {
  if (fault.check.starts_with(check::built_in_check)) {
    return fmt::format(
        "The formula passes with an accurate {0}. Avoid the device's {0}, or compute it yourself, "
        "as <plumbline/trigonometry.glsl> does for sin, cos, acos and atan.",
        fault.check.substr(check::built_in_check.size()));
  }
  return fault.fault_class == check::FaultClass::crash
             ? "Look for an index beyond the end of an array, or a kind that is no PLUMBLINE_ "
               "constant. If there is none, try another --device."
             : "";
}

std::string shader_to_copy(const check::Operation& op) {
  const auto shipped = std::ranges::find(shipped_shaders, op.name, &ShippedShader::op);
  return shipped == shipped_shaders.end()
             ? ""
             : fmt::format(" Or copy pl_{} from the tool's src/shader/include/plumbline/{}.glsl.",
                           op.name, shipped->file);
}

}  // namespace plumbline::report
