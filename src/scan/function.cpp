#include "scan/function.hpp"

#include <algorithm>

namespace plumbline::scan {
namespace {

std::vector<const Part*> parts_with(const std::vector<Part>& parts, bool Part::*flag) {
  std::vector<const Part*> chosen;
  for (const Part& part : parts) {
    if (part.*flag) {
      chosen.push_back(&part);
    }
  }
  return chosen;
}

}  // namespace

void Function::lay_out() {
  number_count = 0;
  for (Part& part : parts) {
    part.at = number_count;
    number_count += part.count;
  }
}

std::vector<const Part*> Function::inputs() const { return parts_with(parts, &Part::is_input); }
std::vector<const Part*> Function::outputs() const { return parts_with(parts, &Part::is_output); }

const Part* Function::verdict() const {
  const auto found = std::find_if(parts.begin(), parts.end(), [this](const Part& part) {
    return part.sort == Sort::flag && values[part.value].use == Value::Use::result;
  });
  return found == parts.end() ? nullptr : &*found;
}

check::Type Function::type() const {
  const auto is_float = [](const Part& part) {
    return part.is_real() && part.real == check::Type::f32;
  };
  return std::any_of(parts.begin(), parts.end(), is_float) ? check::Type::f32 : check::Type::f64;
}

Numbers numbers_of(const Part& part, const Numbers& all) {
  return {all.data() + part.at, all.data() + part.at + part.count};
}

void set_numbers(const Part& part, const Numbers& numbers, Numbers& all) {
  for (std::size_t i = 0; i < part.count; ++i) {
    all[part.at + i] = check::round_to(part.real, numbers[i]);
  }
}

}  // namespace plumbline::scan
