#include "exact_run/running/encoding.hpp"

#include <map>
#include <plumbline/sdk/frames.hpp>
#include <sstream>

#include "check/model/roles.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

/// Which inputs are made exactly of unit length. That holds after each small move of an input too.
exact_build::Unit unit_of(const Operation& op, Role role, bool assumes_unit) {
  if (role == Role::axis || role == Role::rotation || role == Role::quaternion ||
      (role == Role::direction && assumes_unit && !op.defined_as)) {
    return exact_build::Unit::vector;
  }
  if (role == Role::rotation_matrix) {
    return exact_build::Unit::rotation_matrix;
  }
  return role == Role::plane && assumes_unit ? exact_build::Unit::plane : exact_build::Unit::none;
}

exact_build::RecordForm plain_form(std::span<const Field> fields, Type type) {
  exact_build::RecordForm form{};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    form[i].type = type_of(fields[i], type);
  }
  return form;
}

template <class X>
void take_all(std::string_view& bytes, std::uint32_t count, std::vector<X>& items) {
  items.resize(count);
  for (X& item : items) {
    sdk::take(bytes, item);
  }
}

void take_out(std::string_view& bytes, bool traced, Run& run) {
  std::uint32_t present = 0;
  std::uint32_t offset = 0;
  if (run.report.shapes != 0) {
    sdk::take(bytes, present);
  }
  for (std::size_t i = 0; i < ops::max_fields; ++i) {
    sdk::Shape shape{};
    const bool given = (present >> i & 1U) != 0 && sdk::take(bytes, shape);
    run.out.slots[i] = {offset, shape.count, shape.sizes, given};
    offset += shape.count;
  }

  run.out.numbers.reserve(run.report.values);
  for (exact_build::Value value{}; run.out.numbers.size() < run.report.values;) {
    sdk::take(bytes, value);
    run.out.numbers.emplace_back(value.nearest).remainder = value.remainder;
    if (traced) {
      run.steps_of_out.push_back(value.step);
    }
  }
}

}  // namespace

std::vector<Site> sites_in(const std::string& table) {
  std::vector<Site> sites;
  std::map<std::string, std::string> paths;
  std::istringstream stream(table);
  for (std::array<std::string, exact_build::site_fields> entry; stream.peek() != EOF;) {
    for (std::string& field : entry) {
      std::getline(stream, field, '\0');
    }
    const auto number = [&](exact_build::SiteField field) {
      return static_cast<std::uint32_t>(std::stoul(entry[field]));
    };
    const auto path = [&](exact_build::SiteField field) {
      std::string& shown = paths[entry[field]];
      return shown = shown.empty() ? shown_path(entry[field]) : shown;
    };
    sites.push_back({{path(exact_build::file), number(exact_build::line)},
                     {path(exact_build::inner_file), number(exact_build::inner_line)},
                     number(exact_build::inner_column)});
  }
  return sites;
}

exact_build::Request request_for(const Query& query, std::uint32_t place, bool assumes_unit) {
  const auto& [op, type, function, conventions] = query.target;
  exact_build::Request request;
  request.place = place;
  request.part = query.part;
  request.promoted = static_cast<std::uint32_t>(query.promoted.size());
  request.forced = query.forced;
  request.mode = query.mode;
  request.wants_decisions = query.wants_decisions;
  request.wants_branches = query.counts_branches;

  request.inputs = {plain_form(op->inputs, type), plain_form(op->outputs, type)};
  request.outputs = request.inputs[1];
  if (query.part >= sdk::assume_part) {
    request.outputs[0].type = type;
  }

  for (std::size_t i = 0; i < op->inputs.size() && !op->normalises; ++i) {
    const Field& field = op->inputs[i];
    const exact_build::Unit unit = unit_of(*op, field.role, assumes_unit);
    const ops::Sizes last = field.sizes[std::max<std::size_t>(field.rank, 1) - 1];
    if (unit != exact_build::Unit::none && last.min == last.max) {
      const std::uint32_t width = unit == exact_build::Unit::rotation_matrix ? 9 : last.min;
      request.inputs[0][i] = {type, unit, static_cast<std::uint16_t>(width)};
    }
  }
  return request;
}

bool take_run(std::string_view& bytes, bool traced, std::vector<Run>& runs,
              std::vector<std::uint32_t>& sides) {
  std::string_view rest = bytes;
  exact_build::Report report;
  if (!sdk::take(rest, report) ||
      rest.size() < report.shapes + report.values * sizeof(exact_build::Value) +
                        report.decisions * sizeof(exact_build::Decision) +
                        report.steps * sizeof(exact_build::Step) +
                        report.branches * sizeof sides[0]) {
    return false;
  }

  Run& run = runs.emplace_back();
  run.report = report;
  take_out(rest, traced, run);
  take_all(rest, report.decisions, run.decisions);
  take_all(rest, report.steps, run.steps);
  for (std::uint32_t i = 0; i < report.branches; ++i) {
    sdk::take(rest, sides.emplace_back());
  }
  bytes = rest;
  return true;
}

}  // namespace plumbline::exact_run
