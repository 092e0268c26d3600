// Any bytes are either refused with a message, or give a model that can be posed and reported on.

#include <cstddef>
#include <cstdint>

#include "check/model/errors.hpp"
#include "rig/cases.hpp"
#include "rig/read.hpp"
#include "rig/report.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plumbline;

  rig::Model model;
  try {
    model = rig::parse_model({reinterpret_cast<const char*>(data), size});
  } catch (const check::InputError&) {
    return 0;
  }

  const rig::Inspection inspection = rig::inspect(model);
  rig::stage_report(model, inspection, true);
  rig::notes_on(model, inspection);
  format::Json result = format::Json::object();
  rig::add_to_result(model, inspection, false, result);
  rig::saved_cases(model, inspection, {});

  rig::VertexSampler sampler(model, inspection, {check::Type::f32}, 8, 1);
  while (sampler.next()) {
  }
  return 0;
}
